#nullable disable
using System;
using StandIns;
using UnityEngine.SceneManagement;

namespace UnityEditor
{
    public partial class EditorBuildSettingsScene
    {
        public EditorBuildSettingsScene(string path, bool enabled) => (this.path, this.enabled) = (path, enabled);

        public string path { get; set; }
        public bool enabled { get; set; }
    }

    public partial class EditorBuildSettings : UnityEngine.Object
    {
        public static EditorBuildSettingsScene[] scenes { get; set; } = Array.Empty<EditorBuildSettingsScene>();
    }
}

namespace UnityEditor.Build
{
    public interface IOrderedCallback
    {
        int callbackOrder { get; }
    }

    public interface IPreprocessBuildWithReport : IOrderedCallback
    {
        void OnPreprocessBuild(Reporting.BuildReport report);
    }

    public partial class BuildFailedException : Exception
    {
        public BuildFailedException(string message) : base(message) { }
    }
}

namespace UnityEditor.Build.Reporting
{
    public sealed partial class BuildReport : UnityEngine.Object { }
}

namespace UnityEditor.SceneManagement
{
    public enum OpenSceneMode { Single, Additive, AdditiveWithoutLoading }

    public sealed partial class EditorSceneManager : SceneManager
    {
        public static Scene OpenScene(string scenePath, OpenSceneMode mode)
        {
            if (EditorLoop.Playing) throw new InvalidOperationException("This cannot be used during play mode.");
            while (mode == OpenSceneMode.Single && sceneCount > 0) CloseScene(GetSceneAt(0), true);
            if (!GetSceneByPath(scenePath).IsValid()) StandIns.OpenScene.All.Add(new OpenScene { Path = scenePath });
            Scene scene = GetSceneByPath(scenePath);
            if (mode == OpenSceneMode.AdditiveWithoutLoading || scene.isLoaded) return scene;
            StandIns.OpenScene.Of(scene).Fill(EditorLoop.SavedScenes[scenePath]);
            UnityLoop.Validate(scene);
            return scene;
        }

        public static bool CloseScene(Scene scene, bool removeScene)
        {
            if (scene.isLoaded) StandIns.OpenScene.Of(scene).Unload();
            if (removeScene) StandIns.OpenScene.All.Remove(StandIns.OpenScene.Of(scene));
            return true;
        }
    }
}
