#nullable disable
using System;
using System.Collections;
using System.Collections.Generic;
using UnityEngine;

// What a game marks for Mirror's Weaver. No weaver runs here, so these send nothing.
namespace Mirror
{
    [AttributeUsage(AttributeTargets.Field)]
    public class SyncVarAttribute : PropertyAttribute
    {
        public string hook;
    }

    [AttributeUsage(AttributeTargets.Method)]
    public class CommandAttribute : Attribute
    {
        public int channel = Channels.Reliable;
        public bool requiresAuthority = true;
    }

    [AttributeUsage(AttributeTargets.Method)]
    public class ClientRpcAttribute : Attribute
    {
        public int channel = Channels.Reliable;
        public bool includeOwner = true;
    }

    [AttributeUsage(AttributeTargets.Method)]
    public class TargetRpcAttribute : Attribute
    {
        public int channel = Channels.Reliable;
    }

    [AttributeUsage(AttributeTargets.Method)]
    public class WeaverPriorityAttribute : Attribute { }

    public abstract partial class NetworkConnectionToClient : NetworkConnection { }

    public abstract partial class NetworkBehaviour
    {
        public virtual void OnSerialize(NetworkWriter writer, bool initialState) { }
        public virtual void OnDeserialize(NetworkReader reader, bool initialState) { }
        protected virtual void SerializeSyncVars(NetworkWriter writer, bool initialState) { }
    }

    public abstract class SyncObject
    {
        public abstract void OnSerializeAll(NetworkWriter writer);
    }

    public class SyncList<T> : SyncObject, IEnumerable<T>
    {
        readonly List<T> items = new List<T>();

        public void Add(T item) => items.Add(item);
        public override void OnSerializeAll(NetworkWriter writer) => throw new NotSupportedException();
        public IEnumerator<T> GetEnumerator() => items.GetEnumerator();
        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();
    }

    public class SyncSet<T> : SyncObject, IEnumerable<T>
    {
        readonly HashSet<T> items = new HashSet<T>();

        public bool Add(T item) => items.Add(item);
        public override void OnSerializeAll(NetworkWriter writer) => throw new NotSupportedException();
        public IEnumerator<T> GetEnumerator() => items.GetEnumerator();
        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();
    }

    public class SyncHashSet<T> : SyncSet<T> { }

    public class SyncIDictionary<TKey, TValue> : SyncObject, IEnumerable<KeyValuePair<TKey, TValue>>
    {
        readonly Dictionary<TKey, TValue> items = new Dictionary<TKey, TValue>();

        public void Add(TKey key, TValue value) => items.Add(key, value);
        public override void OnSerializeAll(NetworkWriter writer) => throw new NotSupportedException();
        public IEnumerator<KeyValuePair<TKey, TValue>> GetEnumerator() => items.GetEnumerator();
        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();
    }

    public class SyncDictionary<TKey, TValue> : SyncIDictionary<TKey, TValue> { }
}
