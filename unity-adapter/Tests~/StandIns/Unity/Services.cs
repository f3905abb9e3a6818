#nullable disable
using System;
using System.Linq;
using StandIns;

namespace UnityEngine
{
    public partial class Application
    {
        public static bool isPlaying => UnityLoop.Playing;
    }

    public partial class Time
    {
        public static double unscaledTimeAsDouble => UnityLoop.Now;
        public static float time => (float)UnityLoop.Now;
        public static float timeScale { get; set; } = 1;
        public static double fixedTimeAsDouble => UnityLoop.FixedTime;
        public static bool inFixedTimeStep => UnityLoop.InFixedStep;
        public static float deltaTime => UnityLoop.Delta;
        public static float unscaledDeltaTime => UnityLoop.Delta;
    }

    public enum LogType { Error, Assert, Warning, Log, Exception }

    public partial class Debug
    {
        public static void Log(object message) => UnityLoop.Logs.Add((LogType.Log, message.ToString()));
        public static void LogWarning(object message) => UnityLoop.Logs.Add((LogType.Warning, message.ToString()));
        public static void LogError(object message) => UnityLoop.Logs.Add((LogType.Error, message.ToString()));
        public static void LogException(Exception exception) => UnityLoop.Logs.Add((LogType.Exception, exception.ToString()));
        public static void Log(object message, Object context) => Log(message);
        public static void LogWarning(object message, Object context) => LogWarning(message);
        public static void LogError(object message, Object context) => LogError(message);
        public static void LogException(Exception exception, Object context) => LogException(exception);
    }

    public sealed partial class Resources
    {
        public static T Load<T>(string path) where T : Object => UnityLoop.Resources.TryGetValue(path, out Object found) ? found as T : null;
        public static T[] FindObjectsOfTypeAll<T>() where T : Object => UnityLoop.Objects.SelectMany(o => o.Components).OfType<T>().ToArray();
    }

    // Unused, but its name clashes with one of the core's, as in Unity.
    public partial class Motion : Object { }

    public partial class Physics
    {
        public static void SyncTransforms() => UnityLoop.PhysicsSyncs++;
    }

    public enum RigidbodyInterpolation { None, Interpolate, Extrapolate }

    public partial class Rigidbody
    {
        public RigidbodyInterpolation interpolation { get; set; }
    }

    public sealed partial class TrailRenderer : Renderer
    {
        public int positionCount { get; private set; }

        public void AddPosition(Vector3 position) => positionCount++;
        public void Clear() => positionCount = 0;
    }
}

namespace UnityEngine.Events
{
    public delegate void UnityAction();
    public delegate void UnityAction<T0>(T0 arg0);

    [Serializable]
    public partial class UnityEvent
    {
        UnityAction calls;

        public void AddListener(UnityAction call) => calls += call;
        public void RemoveListener(UnityAction call) => calls -= call;
        public void Invoke() => calls?.Invoke();
    }

    [Serializable]
    public partial class UnityEvent<T0>
    {
        UnityAction<T0> calls;

        public void AddListener(UnityAction<T0> call) => calls += call;
        public void RemoveListener(UnityAction<T0> call) => calls -= call;
        public void Invoke(T0 arg0) => calls?.Invoke(arg0);
    }
}
