#nullable enable
using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Text.RegularExpressions;
using Mirror;
using UnityEditor;
using UnityEditor.SceneManagement;
using UnityEngine.SceneManagement;

namespace GasMirror.Editor
{
    /// <summary>
    /// The enabled scenes of Build Settings. An open scene is used as it is, and never saved or closed. Any other is
    /// opened beside it until the next is opened: Mirror gives new ids to the objects of a copied scene that it meets beside the original.
    /// </summary>
    internal sealed class BuildScenes : IDisposable
    {
        /// <summary>A field of a component, or an override of a prefab's.</summary>
        private static readonly Regex SavedId = new Regex(@"[sS]ceneId(?::|\s+value:) ([0-9]+)");

        public readonly string[] Paths = EditorBuildSettings.scenes
            .Where(scene => scene.enabled && File.Exists(Files.Resolve(scene.path))).Select(scene => scene.path).Distinct().ToArray();

        private (Scene Scene, bool WasListed)? opened;

        public static NetworkManager? ManagerIn(Scene scene) =>
            scene.GetRootGameObjects().SelectMany(root => root.GetComponentsInChildren<NetworkManager>(true))
                .FirstOrDefault(manager => manager.gameObject.activeInHierarchy);

        public NetworkManager? FindManager() => Paths.Select(path => ManagerIn(Open(path))).FirstOrDefault(manager => manager != null);

        /// <summary>Returns the path of a scene that is given by its path or its name, as Mirror takes either. It is null if there is none.</summary>
        public string? Find(string name) => Paths.FirstOrDefault(path => path == name || Path.GetFileNameWithoutExtension(path) == name);

        public Scene Open(string path)
        {
            Scene scene = SceneManager.GetSceneByPath(path);
            bool listed = scene.IsValid();
            if (listed && scene.isLoaded) return scene;
            Dispose();
            scene = EditorSceneManager.OpenScene(path, OpenSceneMode.Additive);
            opened = (scene, listed);
            return scene;
        }

        /// <summary>
        /// Tells the scene ids that a build will have too. Mirror invents a missing or duplicate one on opening, and
        /// closing the scene would lose it. That shows only in a scene that was opened here and is stored as text.
        /// </summary>
        public Predicate<ulong> LastingIds(Scene scene)
        {
            string? text = opened?.Scene.path == scene.path ? Files.Read(Files.Resolve(scene.path)) : null;
            if (text == null || !text.StartsWith("%YAML", StringComparison.Ordinal)) return id => id != 0;
            var saved = new HashSet<string>(SavedId.Matches(text).Select(match => match.Groups[1].Value));
            return id => id != 0 && saved.Contains(id.ToString(CultureInfo.InvariantCulture));
        }

        public void Dispose()
        {
            if (opened is var (scene, wasListed)) EditorSceneManager.CloseScene(scene, removeScene: !wasListed);
            opened = null;
        }
    }
}
