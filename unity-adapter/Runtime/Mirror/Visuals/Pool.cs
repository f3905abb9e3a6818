#nullable enable
using System.Collections.Generic;
using Mirror;
using UnityEngine;

namespace GasMirror
{
    /// <summary>An instance of a prefab that the pool has lent. Game code may have destroyed it since.</summary>
    internal readonly struct Visual
    {
        public Visual(GameObject prefab, GameObject instance)
        {
            Prefab = prefab;
            Instance = instance;
        }

        public GameObject? Prefab { get; }

        public GameObject? Instance { get; }

        /// <summary>The prefab's own rotation applies on top, as particle systems expect.</summary>
        public void Put(Vector3 position, Quaternion rotation)
        {
            if (Instance != null && Prefab != null) Instance.transform.SetPositionAndRotation(position, rotation * Prefab.transform.localRotation);
        }
    }

    /// <summary>Lends out instances of prefabs. They belong to no entity or scene, so a cue can outlast its entity.</summary>
    internal sealed class Pool
    {
        readonly Hub hub;
        readonly Dictionary<GameObject, Stack<GameObject>> idle = new Dictionary<GameObject, Stack<GameObject>>();
        readonly List<(double Due, Visual Visual)> lingering = new List<(double, Visual)>();
        readonly List<IGameplayVisual> scripts = new List<IGameplayVisual>();
        readonly List<TrailRenderer> trails = new List<TrailRenderer>();
        GameObject? root;

        public Pool(Hub hub) => this.hub = hub;

        public Visual Take(GameObject? prefab, Vector3 position, Quaternion rotation, in AbilitySystemEvent cause)
        {
            if (prefab == null) return default;
            GameObject? instance = null;
            while (instance == null && idle.TryGetValue(prefab, out Stack<GameObject> spare) && spare.Count > 0) instance = spare.Pop();
            if (instance == null) instance = Object.Instantiate(prefab, position, rotation * prefab.transform.localRotation, Root());
            var visual = new Visual(prefab, instance);
            visual.Put(position, rotation);
            instance.SetActive(true);
            // A trail would otherwise draw a line from where it was last used.
            instance.GetComponentsInChildren(true, trails);
            foreach (TrailRenderer trail in trails) trail.Clear();
            instance.GetComponentsInChildren(true, scripts);
            foreach (IGameplayVisual script in scripts) GameCode.Call(script, cause, static (s, e) => s.OnShown(e));
            return visual;
        }

        public void Return(in Visual visual)
        {
            if (visual.Instance == null) return;
            visual.Instance.SetActive(false);
            if (!idle.TryGetValue(visual.Prefab!, out Stack<GameObject> spare)) idle.Add(visual.Prefab!, spare = new Stack<GameObject>());
            spare.Push(visual.Instance);
        }

        public void Return(in Visual visual, float after)
        {
            if (after > 0) lingering.Add((NetworkTime.localTime + after, visual));
            else Return(visual);
        }

        public void Update()
        {
            for (int i = lingering.Count - 1; i >= 0; i--)
            {
                if (lingering[i].Due > NetworkTime.localTime) continue;
                Return(lingering[i].Visual);
                lingering.RemoveAt(i);
            }
        }

        public void Clear()
        {
            if (root != null) Object.Destroy(root);
            root = null;
            idle.Clear();
            lingering.Clear();
        }

        Transform Root()
        {
            if (root == null)
            {
                root = new GameObject("Visuals");
                root.transform.SetParent(hub.Client.transform, false);
            }
            return root.transform;
        }
    }
}
