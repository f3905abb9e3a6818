#nullable disable
using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using UnityEngine;
using Object = UnityEngine.Object;

namespace StandIns
{
    /// <summary>Does for tests what the Unity player does: keeps time and objects, and calls their messages.</summary>
    public static partial class UnityLoop
    {
        internal const BindingFlags Declared = BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.DeclaredOnly;

        internal static readonly List<Object> Doomed = new List<Object>();
        static readonly Dictionary<(Type, string), MethodInfo> Messages = new Dictionary<(Type, string), MethodInfo>();
        static double scaledTime;

        public static List<GameObject> Objects { get; } = new List<GameObject>();
        public static List<(LogType Type, string Text)> Logs { get; } = new List<(LogType, string)>();
        public static Dictionary<string, Object> Resources { get; } = new Dictionary<string, Object>();
        public static bool Playing { get; private set; }
        public static double Now { get; private set; }
        public static float Delta { get; private set; }
        public static double FixedTime { get; private set; }
        public static bool InFixedStep { get; private set; }
        public static int PhysicsSyncs { get; internal set; }

        /// <summary>Enters Play mode with domain reload off. The scene is made between the two last kinds of load method.</summary>
        public static void Play(Action scene, params Assembly[] assemblies)
        {
            Reset();
            Playing = true;
            RunLoadMethods(assemblies, RuntimeInitializeLoadType.SubsystemRegistration);
            RunLoadMethods(assemblies, RuntimeInitializeLoadType.BeforeSceneLoad);
            scene();
            RunLoadMethods(assemblies, RuntimeInitializeLoadType.AfterSceneLoad);
        }

        /// <summary>Leaves Play mode, and forgets every object, resource and log.</summary>
        public static void Reset()
        {
            Objects.ToList().ForEach(Destroy);
            Doomed.Clear();
            Logs.Clear();
            Resources.Clear();
            (Playing, Now, Delta, PhysicsSyncs) = (false, 0, 0, 0);
            (scaledTime, FixedTime, Time.timeScale) = (0, 0, 1);
        }

        /// <summary>Runs a frame. The two actions stand where Mirror puts itself in the player loop.</summary>
        public static void Frame(float delta, Action early, Action late)
        {
            Now += Delta = delta;
            StartNew();
            early();
            MonoBehaviour[] all = StartNew();
            RunFixedSteps(all, delta);
            foreach (MonoBehaviour b in all.Where(b => b.Running)) Send(b, "Update");
            foreach (MonoBehaviour b in all.Where(b => b.Running)) Send(b, "LateUpdate");
            late();
            for (int i = 0; i < Doomed.Count; i++) Destroy(Doomed[i]);
            Doomed.Clear();
        }

        /// <summary>Makes a prefab: an object outside the scene, which gets no messages.</summary>
        public static GameObject Prefab(string name) => new GameObject(name) { Asset = true };

        /// <summary>Destroys what a change of scene does.</summary>
        public static void UnloadScene() =>
            Objects.Where(o => o.transform.parent is null && !o.Persistent && !o.Asset).ToList().ForEach(Destroy);

        internal static void Destroy(Object target)
        {
            if (target == null) return;
            if (target is GameObject o)
            {
                o.SetActive(false);
                foreach (Transform child in o.transform.Children.ToArray()) Destroy(child.gameObject);
                o.transform.SetParent(null);
                foreach (Component part in Enumerable.Reverse(o.Components).ToArray()) Destroy(part);
                Objects.Remove(o);
            }
            if (target is MonoBehaviour { Awoken: true } b)
            {
                b.enabled = false;
                Send(b, "OnDestroy");
            }
            if (target is Component c) c.gameObject.Components.Remove(c);
            target.Destroyed = true;
        }

        internal static void Refresh(GameObject o)
        {
            for (int i = 0; Playing && i < o.Components.Count; i++)
            {
                if (!(o.Components[i] is MonoBehaviour b)) continue;
                if (!b.Awoken && o.activeInHierarchy)
                {
                    b.Awoken = true;
                    Send(b, "Awake");
                }
                if (b.Running == b.isActiveAndEnabled) continue;
                b.Running = !b.Running;
                Send(b, b.Running ? "OnEnable" : "OnDisable");
            }
            foreach (Transform child in o.transform.Children) Refresh(child.gameObject);
        }

        static void RunFixedSteps(MonoBehaviour[] all, float delta)
        {
            const double step = 0.02;
            InFixedStep = true;
            for (scaledTime += delta * Time.timeScale; FixedTime + step <= scaledTime;)
            {
                FixedTime += step;
                foreach (MonoBehaviour b in all.Where(b => b.Running)) Send(b, "FixedUpdate");
            }
            InFixedStep = false;
        }

        static MonoBehaviour[] StartNew()
        {
            MonoBehaviour[] all = Objects.SelectMany(o => o.Components).OfType<MonoBehaviour>().ToArray();
            foreach (MonoBehaviour b in all.Where(b => b.Running && !b.Started))
            {
                b.Started = true;
                Send(b, "Start");
            }
            return all;
        }

        static void Send(MonoBehaviour behaviour, string message)
        {
            if (!Messages.TryGetValue((behaviour.GetType(), message), out MethodInfo method))
            {
                for (Type t = behaviour.GetType(); t != null && method == null; t = t.BaseType)
                    method = t.GetMethod(message, Declared | BindingFlags.Instance, null, Type.EmptyTypes, null);
                Messages[(behaviour.GetType(), message)] = method;
            }
            try
            {
                method?.Invoke(behaviour, null);
            }
            catch (TargetInvocationException e)
            {
                Debug.LogException(e.InnerException);
            }
        }

        static void RunLoadMethods(Assembly[] assemblies, RuntimeInitializeLoadType when)
        {
            foreach (MethodInfo method in assemblies.Distinct().SelectMany(a => a.GetTypes()).SelectMany(t => t.GetMethods(Declared | BindingFlags.Static)))
                if (method.GetCustomAttribute<RuntimeInitializeOnLoadMethodAttribute>()?.loadType == when) method.Invoke(null, null);
        }
    }
}
