#nullable enable
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using Mirror;
using UnityEditor;
using UnityEditor.SceneManagement;
using UnityEngine.SceneManagement;

namespace GasMirror.Editor
{
    /// <summary>
    /// The enabled scenes of Build Settings. An open scene is used as it is, and never saved or closed. Any other is
    /// opened beside it until Dispose.
    /// </summary>
    internal sealed class BuildScenes : IDisposable
    {
        private readonly string[] paths = EditorBuildSettings.scenes
            .Where(scene => scene.enabled && File.Exists(Files.Resolve(scene.path))).Select(scene => scene.path).ToArray();

        private readonly List<(Scene Scene, bool WasListed)> opened = new List<(Scene, bool)>();

        public static NetworkManager? ManagerIn(Scene scene) =>
            scene.GetRootGameObjects().SelectMany(root => root.GetComponentsInChildren<NetworkManager>(true))
                .FirstOrDefault(manager => manager.gameObject.activeInHierarchy);

        public NetworkManager? FindManager() => paths.Select(path => ManagerIn(Open(path))).FirstOrDefault(manager => manager != null);

        /// <summary>Opens a scene by its path or its name, as Mirror would.</summary>
        public Scene OpenOnline(string name) =>
            Open(paths.FirstOrDefault(path => path == name || Path.GetFileNameWithoutExtension(path) == name) ??
                throw new ExportException($"The NetworkManager's online scene, {name}, is not among the enabled scenes of Build Settings."));

        /// <summary>
        /// Returns the file's text if the scene was opened here and is stored as text. Mirror invents a missing or
        /// duplicate scene id on opening, and closing the scene would lose it.
        /// </summary>
        public string? TextOnDisk(Scene scene)
        {
            string? text = opened.Any(entry => entry.Scene.path == scene.path) ? Files.Read(Files.Resolve(scene.path)) : null;
            return text != null && text.StartsWith("%YAML", StringComparison.Ordinal) ? text : null;
        }

        public void Dispose()
        {
            foreach ((Scene scene, bool wasListed) in opened) EditorSceneManager.CloseScene(scene, removeScene: !wasListed);
            opened.Clear();
        }

        private Scene Open(string path)
        {
            Scene scene = SceneManager.GetSceneByPath(path);
            bool listed = scene.IsValid();
            if (listed && scene.isLoaded) return scene;
            scene = EditorSceneManager.OpenScene(path, OpenSceneMode.Additive);
            opened.Add((scene, listed));
            return scene;
        }
    }
}
