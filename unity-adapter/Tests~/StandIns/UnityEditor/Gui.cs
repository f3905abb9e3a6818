#nullable disable
using System;
using System.Collections.Generic;
using StandIns;
using UnityEngine;

namespace UnityEditor
{
    public enum MessageType { None, Info, Warning, Error }
    public enum SettingsScope { User, Project }

    public partial class Editor : ScriptableObject
    {
        public UnityEngine.Object target { get; set; }

        public bool DrawDefaultInspector() => false;
        public virtual void OnInspectorGUI() => DrawDefaultInspector();
        public virtual bool RequiresConstantRepaint() => false;
    }

    public partial class CustomEditor : Attribute
    {
        public CustomEditor(Type inspectedType) { }
    }

    public sealed partial class EditorStyles
    {
        public static GUIStyle boldLabel { get; } = new GUIStyle();
    }

    public sealed partial class EditorGUI
    {
        internal static bool Changed;

        public static void BeginChangeCheck() => Changed = false;
        public static bool EndChangeCheck() => Changed;
    }

    public sealed partial class EditorGUILayout
    {
        public static void Space() { }
        public static void HelpBox(string message, MessageType type) => EditorLoop.Drawn.Add(message);
        public static void LabelField(string label, GUIStyle style, params GUILayoutOption[] options) => EditorLoop.Drawn.Add(label);
        public static void LabelField(string label, string label2, params GUILayoutOption[] options) => EditorLoop.Drawn.Add($"{label}: {label2}");
        public static bool Toggle(string label, bool value, params GUILayoutOption[] options) => value;

        public static string DelayedTextField(string label, string text, params GUILayoutOption[] options)
        {
            if (!EditorLoop.Typed.Remove(label, out string typed)) return text;
            EditorGUI.Changed = true;
            return typed;
        }
    }

    [AttributeUsage(AttributeTargets.Method)]
    public sealed partial class SettingsProviderAttribute : Attribute { }

    public partial class SettingsProvider
    {
        public SettingsProvider(string path, SettingsScope scopes, IEnumerable<string> keywords = null) { }

        public Action<string> guiHandler { get; set; }
    }

    public partial class EditorWindow : ScriptableObject { }

    public static partial class SettingsService
    {
        public static EditorWindow OpenProjectSettings(string settingsPath = null) => new EditorWindow();
    }
}
