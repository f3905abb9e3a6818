#nullable disable
using System;
using System.Collections;
using System.Collections.Generic;
using StandIns;
using UnityEngine;
using UnityEngine.SceneManagement;
using Object = UnityEngine.Object;

namespace StandIns
{
    public static class AssetPaths
    {
        /// <summary>The files that a test has saved objects in.</summary>
        public static Dictionary<Object, string> Of { get; } = new Dictionary<Object, string>();

        /// <summary>The assets that have changed since they were saved.</summary>
        public static HashSet<Object> Dirty { get; } = new HashSet<Object>();
    }
}

namespace UnityEditor
{
    /// <summary>A stand-in's serialized fields are its public ones.</summary>
    public partial class SerializedObject : IDisposable
    {
        readonly SerializedProperty root;

        public SerializedObject(Object obj) => root = new SerializedProperty { Value = obj };

        public SerializedProperty FindProperty(string propertyPath) => root.FindPropertyRelative(propertyPath);
        public void Dispose() { }
    }

    public partial class SerializedProperty
    {
        internal object Value;

        public bool boolValue => (bool)Value;
        public int intValue => Convert.ToInt32(Value);
        public Vector3 vector3Value => (Vector3)Value;
        public Object objectReferenceValue => (Object)Value;
        public int arraySize => ((IList)Value).Count;

        public SerializedProperty GetArrayElementAtIndex(int index) => new SerializedProperty { Value = ((IList)Value)[index] };

        public SerializedProperty FindPropertyRelative(string relativePropertyPath) =>
            Value.GetType().GetField(relativePropertyPath) is { } field ? new SerializedProperty { Value = field.GetValue(Value) } : null;
    }

    public sealed partial class AssetDatabase
    {
        public static string GetAssetPath(Object assetObject) => AssetPaths.Of.GetValueOrDefault(assetObject, "");
    }

    public partial class EditorUtility
    {
        public static bool IsDirty(Object target) => AssetPaths.Dirty.Contains(target);
    }
}

namespace UnityEditor.AI
{
    [Obsolete("As in Unity 6.")]
    public sealed partial class NavMeshBuilder
    {
        public static Object navMeshSettingsObject => OpenScene.Of(SceneManager.GetActiveScene()).Navigation;
    }
}
