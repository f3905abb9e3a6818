#nullable disable
using System;
using System.Collections.Generic;
using UnityEditor;

namespace StandIns
{
    /// <summary>Does for tests what the Unity editor does: keeps saved scenes, enters Play mode and answers dialogs.</summary>
    public static partial class EditorLoop
    {
        internal static readonly Dictionary<string, int> Session = new Dictionary<string, int>();
        internal static bool Playing, WillPlay;
        internal static double Now;

        /// <summary>What opening each scene file makes, by its path.</summary>
        public static Dictionary<string, Action> SavedScenes { get; } = new Dictionary<string, Action>();

        /// <summary>What windows have drawn, a line for each control.</summary>
        public static List<string> Drawn { get; } = new List<string>();

        /// <summary>What the user types into the text field of each label.</summary>
        public static Dictionary<string, string> Typed { get; } = new Dictionary<string, string>();

        public static bool DialogAnswer { get; set; }
        public static int? ExitStatus { get; internal set; }

        /// <summary>Starts a new editor on the project whose Assets folder is given.</summary>
        public static void Open(string assets)
        {
            UnityLoop.Reset();
            OpenScene.All.Clear();
            SavedScenes.Clear();
            Session.Clear();
            Drawn.Clear();
            Typed.Clear();
            ReloadDomain();
            EditorBuildSettings.scenes = Array.Empty<EditorBuildSettingsScene>();
            (UnityLoop.DataPath, UnityLoop.BatchMode, Playing, WillPlay, DialogAnswer, ExitStatus) = (assets, false, false, false, false, null);
        }

        /// <summary>Forgets every subscription. The test then calls the load methods again.</summary>
        public static void ReloadDomain() => EditorApplication.Forget();

        /// <summary>Returns false if a listener called Play off.</summary>
        public static bool EnterPlay()
        {
            WillPlay = true;
            EditorApplication.Raise(PlayModeStateChange.ExitingEditMode);
            Playing = WillPlay;
            EditorApplication.Raise(Playing ? PlayModeStateChange.EnteredPlayMode : PlayModeStateChange.EnteredEditMode);
            return Playing;
        }

        public static void ExitPlay()
        {
            EditorApplication.Raise(PlayModeStateChange.ExitingPlayMode);
            Playing = WillPlay = false;
            EditorApplication.Raise(PlayModeStateChange.EnteredEditMode);
        }

        /// <summary>Lets a second pass.</summary>
        public static void Update()
        {
            Now++;
            EditorApplication.update?.Invoke();
        }

        public static void Quit() => EditorApplication.RaiseQuitting();

        public static void Inspect(Editor editor, UnityEngine.Object target)
        {
            Drawn.Clear();
            editor.target = target;
            editor.OnInspectorGUI();
        }
    }
}
