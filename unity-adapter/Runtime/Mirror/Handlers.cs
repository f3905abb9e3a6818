#nullable enable
using System;
using UnityEngine;
using UnityEngine.Events;

namespace GasMirror
{
    /// <summary>The subscribers of an event. Unlike a multicast delegate's, they can be called one by one without allocating.</summary>
    internal struct Handlers<T> where T : Delegate
    {
        T? combined;
        Delegate[]? all;

        public readonly Delegate[] All => all ?? Array.Empty<Delegate>();

        public void Add(T? handler) => Set(Delegate.Combine(combined, handler));

        public void Remove(T? handler) => Set(Delegate.Remove(combined, handler));

        void Set(Delegate? handlers)
        {
            combined = (T?)handlers;
            all = handlers?.GetInvocationList();
        }
    }

    /// <summary>Calls game code so that an exception is logged and stops nothing else.</summary>
    internal static class GameCode
    {
        public static void Raise(this Handlers<Action> handlers)
        {
            foreach (Delegate handler in handlers.All) Call((Action)handler, 0, static (call, _) => call());
        }

        public static void Raise<T>(this Handlers<Action<T>> handlers, T argument)
        {
            foreach (Delegate handler in handlers.All) Call((Action<T>)handler, argument, static (call, a) => call(a));
        }

        public static void Raise<T>(this UnityEvent<T> listeners, T argument) => Call(listeners, argument, static (call, a) => call.Invoke(a));

        public static void Call<TTarget, T>(TTarget target, T argument, Action<TTarget, T> call)
        {
            try
            {
                call(target, argument);
            }
            catch (Exception e)
            {
                Debug.LogException(e);
            }
        }
    }
}
