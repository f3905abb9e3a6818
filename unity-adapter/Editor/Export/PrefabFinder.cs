#nullable enable
using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using System.Runtime.CompilerServices;
using Mirror;
using UnityEditor;
using UnityEngine;
using Object = UnityEngine.Object;

namespace GasMirror.Editor
{
    /// <summary>
    /// Finds the networked prefabs that a client's code could register: those that scripts refer to, by way of any
    /// other prefabs and ScriptableObjects. Unlike a scene's dependencies, that leaves out the prefabs that it only holds instances of.
    /// </summary>
    internal sealed class PrefabFinder
    {
        private readonly HashSet<object> seen = new HashSet<object>(new ByReference());
        private readonly Dictionary<Type, FieldInfo[]> fields = new Dictionary<Type, FieldInfo[]>();

        /// <summary>The prefabs that Resources.Load can give in a build.</summary>
        public static IEnumerable<GameObject> InResources() => AssetDatabase.GetAllAssetPaths()
            .Where(path => path.EndsWith(".prefab", StringComparison.Ordinal))
            .Where(path => path.Contains("/Resources/", StringComparison.Ordinal) && !path.Contains("/Editor/", StringComparison.Ordinal))
            .Select(AssetDatabase.LoadAssetAtPath<GameObject>);

        /// <summary>Returns the networked prefabs that these scripts and prefabs lead to, and that no earlier call has returned.</summary>
        public List<NetworkIdentity> From(IEnumerable<Object> starts)
        {
            var found = new List<NetworkIdentity>();
            var pending = new Stack<object?>(starts);
            while (pending.Count > 0)
            {
                object? value = pending.Pop();
                bool missing = value == null || value is Object unityObject && unityObject == null;
                if (missing || !(value is ValueType || seen.Add(value!))) continue;
                if (value is GameObject prefab && IsPrefabRoot(prefab) && prefab.TryGetComponent(out NetworkIdentity identity)) found.Add(identity);
                foreach (object? next in Referents(value!)) pending.Push(next);
            }
            return found;
        }

        private static bool IsPrefabRoot(GameObject node) => node.transform.parent == null && EditorUtility.IsPersistent(node);

        private IEnumerable Referents(object value) => value switch
        {
            GameObject node when IsPrefabRoot(node) => node.GetComponentsInChildren<MonoBehaviour>(true),
            GameObject node => new[] { node.transform.root.gameObject },
            MonoBehaviour script => FieldValues(script).Append(script.gameObject),
            Component component => new[] { component.gameObject },
            ScriptableObject asset => FieldValues(asset),
            Object _ => Array.Empty<object>(),
            IList list when IsList(value.GetType()) => list,
            _ => FieldValues(value),
        };

        private IEnumerable<object?> FieldValues(object owner)
        {
            Type type = owner.GetType();
            if (!fields.TryGetValue(type, out FieldInfo[] saved))
            {
                fields[type] = saved = Reflect.Lineage(type).SelectMany(part => part.GetFields(Reflect.Declared)).Where(MayHoldReference).ToArray();
            }
            return saved.Select(field => field.GetValue(owner));
        }

        /// <summary>Whether Unity saves the field, and it could lead to an asset.</summary>
        private static bool MayHoldReference(FieldInfo field)
        {
            if (field.IsStatic || field.IsInitOnly || field.IsNotSerialized) return false;
            if (field.IsDefined(typeof(SerializeReference))) return true;
            if (!field.IsPublic && !field.IsDefined(typeof(SerializeField))) return false;
            Type type = field.FieldType;
            if (IsList(type)) type = type.GetElementType() ?? type.GetGenericArguments()[0];
            bool builtIn = type.IsEnum || type.Namespace?.Split('.')[0] == "System";
            return typeof(Object).IsAssignableFrom(type) || type.IsSerializable && !builtIn;
        }

        private static bool IsList(Type type) => type.IsArray || type.IsGenericType && type.GetGenericTypeDefinition() == typeof(List<>);

        private sealed class ByReference : IEqualityComparer<object>
        {
            bool IEqualityComparer<object>.Equals(object a, object b) => ReferenceEquals(a, b);

            int IEqualityComparer<object>.GetHashCode(object value) => RuntimeHelpers.GetHashCode(value);
        }
    }
}
