#nullable disable
using System;
using System.Collections.Generic;
using System.Linq;
using StandIns;

namespace UnityEngine
{
    public partial class Object
    {
        internal bool Destroyed;
        internal string OwnName = "";

        public string name
        {
            get => this is Component c ? c.gameObject.OwnName : OwnName;
            set => (this is Component c ? c.gameObject : this).OwnName = value;
        }

        public HideFlags hideFlags { get; set; }

        public static implicit operator bool(Object exists) => exists != null;
        public static bool operator ==(Object x, Object y) => ReferenceEquals(Alive(x), Alive(y));
        public static bool operator !=(Object x, Object y) => !(x == y);
        public override bool Equals(object other) => ReferenceEquals(this, other);
        public override int GetHashCode() => base.GetHashCode();
        static Object Alive(Object o) => o is null || o.Destroyed ? null : o;

        public static void Destroy(Object obj) => UnityLoop.Doomed.Add(obj);
        public static void DestroyImmediate(Object obj) => UnityLoop.Destroy(obj);
        public static void DontDestroyOnLoad(Object target) => (target as GameObject ?? ((Component)target).gameObject).Persistent = true;

        public static T Instantiate<T>(T original) where T : Object => Cloner.Clone(original, _ => { });

        public static T Instantiate<T>(T original, Vector3 position, Quaternion rotation) where T : Object =>
            Instantiate(original, position, rotation, null);

        public static T Instantiate<T>(T original, Vector3 position, Quaternion rotation, Transform parent) where T : Object =>
            Cloner.Clone(original, t =>
            {
                t.SetParent(parent);
                t.SetPositionAndRotation(position, rotation);
            });
    }

    [Flags]
    public enum HideFlags { None = 0, HideInHierarchy = 1, DontSaveInEditor = 4, NotEditable = 8, DontSave = 52, HideAndDontSave = 61 }

    public sealed partial class GameObject : Object
    {
        internal readonly List<Component> Components = new List<Component>();
        internal bool Persistent, Asset;

        public GameObject() : this("New Game Object") { }

        public GameObject(string name)
        {
            OwnName = name;
            transform = Attach((Transform)Activator.CreateInstance(typeof(Transform), true));
            UnityLoop.Objects.Add(this);
        }

        public Transform transform { get; }
        public GameObject gameObject => this;
        public bool activeSelf { get; private set; } = true;
        public bool activeInHierarchy => activeSelf && !Asset && (transform.parent is null || transform.parent.gameObject.activeInHierarchy);

        public void SetActive(bool value)
        {
            activeSelf = value;
            UnityLoop.Refresh(this);
        }

        public T AddComponent<T>() where T : Component => (T)AddComponent(typeof(T));

        public Component AddComponent(Type componentType)
        {
            Component component = Attach((Component)Activator.CreateInstance(componentType, true));
            UnityLoop.Refresh(this);
            return component;
        }

        internal T Attach<T>(T component) where T : Component
        {
            component.gameObject = this;
            Components.Add(component);
            return component;
        }

        public T GetComponent<T>() => TryGetComponent(out T component) ? component : default;
        public T[] GetComponents<T>() => Components.OfType<T>().ToArray();

        public bool TryGetComponent<T>(out T component)
        {
            foreach (Component c in Components)
            {
                if (c is T found)
                {
                    component = found;
                    return true;
                }
            }
            component = default;
            return false;
        }

        public T GetComponentInChildren<T>() => GetComponentsInChildren<T>().FirstOrDefault();
        public T GetComponentInParent<T>() => GetComponentInParent<T>(false);

        public T GetComponentInParent<T>(bool includeInactive)
        {
            if ((includeInactive || activeInHierarchy) && TryGetComponent(out T found)) return found;
            return transform.parent is null ? default : transform.parent.gameObject.GetComponentInParent<T>(includeInactive);
        }

        public T[] GetComponentsInChildren<T>() => GetComponentsInChildren<T>(false);

        public T[] GetComponentsInChildren<T>(bool includeInactive)
        {
            var results = new List<T>();
            Collect(includeInactive, results);
            return results.ToArray();
        }

        public void GetComponentsInChildren<T>(bool includeInactive, List<T> results)
        {
            results.Clear();
            Collect(includeInactive, results);
        }

        void Collect<T>(bool includeInactive, List<T> results)
        {
            foreach (Component c in Components)
                if (c is T found) results.Add(found);
            foreach (Transform child in transform.Children)
                if (includeInactive || child.gameObject.activeSelf) child.gameObject.Collect(includeInactive, results);
        }
    }

    public partial class Component : Object
    {
        public GameObject gameObject { get; internal set; }
        public Transform transform => Destroyed ? throw new InvalidOperationException("The object has been destroyed.") : gameObject.transform;

        public T GetComponent<T>() => gameObject.GetComponent<T>();
        public T[] GetComponents<T>() => gameObject.GetComponents<T>();
        public bool TryGetComponent<T>(out T component) => gameObject.TryGetComponent(out component);
        public T GetComponentInChildren<T>() => gameObject.GetComponentInChildren<T>();
        public T GetComponentInParent<T>() => gameObject.GetComponentInParent<T>();
        public T GetComponentInParent<T>(bool includeInactive) => gameObject.GetComponentInParent<T>(includeInactive);
        public T[] GetComponentsInChildren<T>() => gameObject.GetComponentsInChildren<T>();
        public T[] GetComponentsInChildren<T>(bool includeInactive) => gameObject.GetComponentsInChildren<T>(includeInactive);
        public void GetComponentsInChildren<T>(bool includeInactive, List<T> result) => gameObject.GetComponentsInChildren(includeInactive, result);
    }

    public partial class Behaviour : Component
    {
        internal bool Enabled = true;

        public bool enabled
        {
            get => Enabled;
            set
            {
                Enabled = value;
                UnityLoop.Refresh(gameObject);
            }
        }

        public bool isActiveAndEnabled => Enabled && !Destroyed && gameObject.activeInHierarchy;
    }

    public partial class MonoBehaviour : Behaviour
    {
        internal bool Awoken, Started, Running;
    }

    public partial class ScriptableObject : Object { }

    public partial class TextAsset : Object
    {
        public TextAsset(string text) => this.text = text;
        public string text { get; }
    }
}
