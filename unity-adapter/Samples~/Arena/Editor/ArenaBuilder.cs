#nullable enable
using System.IO;
using kcp2k;
using Mirror;
using UnityEditor;
using UnityEditor.SceneManagement;
using UnityEngine;
using UnityEngine.SceneManagement;

namespace GasMirror.Arena.Editor
{
    /// <summary>Builds the sample's scene. It overwrites nothing, so your changes stay.</summary>
    public static class ArenaBuilder
    {
        const string Menu = "Tools/gasmirror/Build Arena Sample";
        const string ScenePath = ArenaAssets.Folder + "/Arena.unity";

        /// <summary>Builds the scene if there is none, and opens it. It first offers to save the open scenes.</summary>
        [MenuItem(Menu)]
        public static void Build()
        {
            if (!EditorSceneManager.SaveCurrentModifiedScenesIfUserWantsTo()) return;
            if (File.Exists(ScenePath))
            {
                EditorSceneManager.OpenScene(ScenePath);
                return;
            }

            // A camera and a light that suit the project's render pipeline come with it.
            Scene scene = EditorSceneManager.NewScene(NewSceneSetup.DefaultGameObjects);
            ArenaAssets.CreateFolder();
            Camera.main.transform.SetPositionAndRotation(new Vector3(0, 18, -17), Quaternion.Euler(50, 0, 0));
            float width = 2 * MageControls.RingRadius + 1;
            ArenaAssets.Shape("Floor", PrimitiveType.Cylinder, new Color(0.2f, 0.2f, 0.25f), new Vector3(0, -0.1f, 0), new Vector3(width, 0.1f, width));
            AddNetwork();
            AddCues();
            new GameObject("HUD").AddComponent<ArenaHud>();
            EditorSceneManager.SaveScene(scene, ScenePath);
        }

        [MenuItem(Menu, true)]
        static bool CanBuild() => !EditorApplication.isPlayingOrWillChangePlaymode;

        static void AddNetwork()
        {
            var network = new GameObject("Network");
            var transport = network.AddComponent<KcpTransport>();
            var manager = network.AddComponent<NetworkManager>();
            manager.transport = transport;
            manager.sendRate = 30; // the arena's tick rate
            manager.playerPrefab = MagePrefab.LoadOrCreate();
            network.AddComponent<ArenaConnection>();
        }

        static void AddCues()
        {
            var cues = new GameObject("Cues").AddComponent<GameplayCues>().Cues;
            cues.Add(Cue("Cue.Firebolt", new Color(1, 0.5f, 0), height: 2.2f, Vector3.one * 0.5f));
            cues.Add(Cue("Cue.Impact", Color.yellow, height: 1, Vector3.one * 1.6f));
            cues.Add(Cue("Cue.Burning", Color.red, height: 0.1f, new Vector3(2, 0.3f, 2)));
            cues.Add(Cue("Cue.Stars", Color.white, height: 2.2f, new Vector3(1.2f, 0.1f, 1.2f)));
        }

        // The lifetime is that of a burst. A loop lasts as long as its effect.
        static GameplayCue Cue(string name, Color color, float height, Vector3 scale) => new GameplayCue
        {
            Name = name,
            Prefab = ArenaAssets.Ball(name, color, scale),
            Offset = Vector3.up * height,
            Lifetime = 0.12f,
        };
    }
}
