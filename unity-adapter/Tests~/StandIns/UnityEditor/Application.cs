#nullable disable
using System;
using StandIns;

namespace UnityEditor
{
    public enum PlayModeStateChange { EnteredEditMode, ExitingEditMode, EnteredPlayMode, ExitingPlayMode }

    public sealed partial class EditorApplication
    {
        public delegate void CallbackFunction();

        public static CallbackFunction update;

        public static event Action<PlayModeStateChange> playModeStateChanged;
        public static event Action quitting;

        public static bool isPlaying { get => EditorLoop.Playing; set => EditorLoop.WillPlay = value; }
        public static bool isPlayingOrWillChangePlaymode => EditorLoop.WillPlay;
        public static double timeSinceStartup => EditorLoop.Now;

        public static void Exit(int returnValue) => EditorLoop.ExitStatus = returnValue;

        internal static void Raise(PlayModeStateChange change) => playModeStateChanged?.Invoke(change);
        internal static void RaiseQuitting() => quitting?.Invoke();
        internal static void Forget() => (update, playModeStateChanged, quitting) = (null, null, null);
    }

    public partial class SessionState
    {
        public static int GetInt(string key, int defaultValue) => EditorLoop.Session.TryGetValue(key, out int value) ? value : defaultValue;
        public static void SetInt(string key, int value) => EditorLoop.Session[key] = value;
        public static void EraseInt(string key) => EditorLoop.Session.Remove(key);
    }

    public sealed partial class AssetDatabase
    {
        public static void ImportAsset(string path)
        {
            if (path.EndsWith(".prefab")) Assets.Import(path);
        }

        public static void Refresh() { }
        public static bool IsAssetImportWorkerProcess() => false;
    }

    public partial class EditorUtility
    {
        public static bool DisplayDialog(string title, string message, string ok, string cancel) => EditorLoop.DialogAnswer;
        public static bool DisplayCancelableProgressBar(string title, string info, float progress) => false;
        public static void ClearProgressBar() { }
    }

    [AttributeUsage(AttributeTargets.Method)]
    public partial class InitializeOnLoadMethodAttribute : Attribute { }

    [AttributeUsage(AttributeTargets.Method, AllowMultiple = true)]
    public sealed partial class MenuItem : Attribute
    {
        public MenuItem(string itemName) { }
    }
}
