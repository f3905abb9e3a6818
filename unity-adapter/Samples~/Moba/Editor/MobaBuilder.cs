#nullable enable
using System.Collections.Generic;
using System.IO;
using kcp2k;
using Mirror;
using UnityEditor;
using UnityEditor.SceneManagement;
using UnityEngine;
using UnityEngine.SceneManagement;

namespace GasMirror.Moba.Editor
{
    /// <summary>Builds the sample's scene. It overwrites nothing, so your changes stay.</summary>
    public static class MobaBuilder
    {
        const string Menu = "Tools/gasmirror/Build Moba Sample";
        const string ScenePath = MobaAssets.Folder + "/Moba.unity";

        static readonly Color Fire = new Color(1, 0.5f, 0), Stone = new Color(0.5f, 0.5f, 0.5f);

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
            MobaAssets.CreateFolder();
            Camera.main.transform.SetPositionAndRotation(new Vector3(0, 16, -9), Quaternion.Euler(60, 0, 0));
            AddField();
            AddNetwork();
            AddLooks();
            new GameObject("HUD").AddComponent<MobaHud>();
            EditorSceneManager.SaveScene(scene, ScenePath);
        }

        [MenuItem(Menu, true)]
        static bool CanBuild() => !EditorApplication.isPlayingOrWillChangePlaymode;

        // These only show the walls of the moba's map.yaml, which clients get with the rules. The fence is drawn low, to see over.
        static void AddField()
        {
            MobaAssets.Shape("Floor", PrimitiveType.Cube, new Color(0.15f, 0.25f, 0.15f), new Vector3(0, -0.1f, 0), new Vector3(32, 0.2f, 32));
            Wall(PrimitiveType.Cube, 0, -15.5f, new Vector3(32, 2, 1));
            Wall(PrimitiveType.Cube, 0, 15.5f, new Vector3(32, 2, 1));
            Wall(PrimitiveType.Cube, -15.5f, 0, new Vector3(1, 2, 32));
            Wall(PrimitiveType.Cube, 15.5f, 0, new Vector3(1, 2, 32));
            Wall(PrimitiveType.Cube, 7, 0, new Vector3(4, 4, 0.5f)).rotation = Quaternion.Euler(0, 30, 0);
            Wall(PrimitiveType.Sphere, -8, 7, Vector3.one * 3);
            Wall(PrimitiveType.Capsule, -3, 0, new Vector3(1.4f, 2.5f, 1.4f));
        }

        static Transform Wall(PrimitiveType type, float x, float z, Vector3 scale) => MobaAssets.Shape("Wall", type, Stone, new Vector3(x, 0, z), scale);

        static void AddNetwork()
        {
            var network = new GameObject("Network");
            var transport = network.AddComponent<KcpTransport>();
            var manager = network.AddComponent<NetworkManager>();
            manager.transport = transport;
            manager.sendRate = 30; // the moba's tick rate
            manager.playerPrefab = UnitPrefabs.Hero<NetworkTransformReliable>("Warden", 2001, new Color(0.4f, 0.4f, 0.9f));
            manager.spawnPrefabs.Add(UnitPrefabs.Hero<NetworkTransformReliable>("Pyromancer", 2002, Fire));
            manager.spawnPrefabs.Add(UnitPrefabs.Hero<NetworkTransformReliable>("Reaver", 2003, new Color(0.6f, 0.1f, 0.1f)));
            manager.spawnPrefabs.Add(UnitPrefabs.Hero<NetworkTransformUnreliable>("Oracle", 2004, new Color(0.3f, 0.8f, 0.8f)));
            manager.spawnPrefabs.Add(UnitPrefabs.Npc("Turret", 2005, Stone, width: 2));
            manager.spawnPrefabs.Add(UnitPrefabs.Npc("Dummy", 2006, Color.yellow, width: 1));
            manager.spawnPrefabs.Add(UnitPrefabs.Npc("Minion", 2007, new Color(0.7f, 0.6f, 0.4f), width: 0.8f));
            network.AddComponent<MobaConnection>();
        }

        static void AddLooks()
        {
            var looks = new GameObject("Looks");
            List<GameplayObject> objects = looks.AddComponent<GameplayObjects>().Objects;
            objects.Add(Look("Spear", Color.white, height: 1, new Vector3(0.2f, 0.2f, 1.5f)));
            objects.Add(Look("Flame", Fire, height: 1, Vector3.one));
            objects.Add(Look("Wisp", new Color(0.3f, 0.8f, 0.8f), height: 1, Vector3.one * 0.6f));
            objects.Add(Look("Shell", Color.black, height: 1, Vector3.one * 0.4f));
            objects.Add(Look("HallowedGround", Color.yellow, height: 0, new Vector3(7, 0.1f, 7)));
            objects.Add(Look("Embers", Color.red, height: 0, new Vector3(6, 0.1f, 6)));

            List<GameplayCue> cues = looks.AddComponent<GameplayCues>().Cues;
            cues.Add(Cue("Cue.Hit.Physical", Color.white, Vector3.up, Vector3.one * 1.6f));
            cues.Add(Cue("Cue.Hit.Magic", Fire, Vector3.up, Vector3.one * 1.6f));
            cues.Add(Cue("Cue.Stars", Color.white, Vector3.up * 2.2f, new Vector3(1.2f, 0.1f, 1.2f)));
            cues.Add(Cue("Cue.Warden.WindUp", Color.white, Vector3.up * 2.2f, Vector3.one * 0.5f));
            cues.Add(Cue("Cue.Pyromancer.Summon", Fire, Vector3.up * 2.2f, Vector3.one * 0.5f));
        }

        static GameplayObject Look(string name, Color color, float height, Vector3 scale) =>
            new GameplayObject { Name = name, Prefab = MobaAssets.Ball(name, color, scale), Offset = Vector3.up * height };

        // The lifetime is that of a burst. A loop lasts as long as its effect.
        static GameplayCue Cue(string name, Color color, Vector3 offset, Vector3 scale) =>
            new GameplayCue { Name = name, Prefab = MobaAssets.Ball(name, color, scale), Offset = offset, Lifetime = 0.12f };
    }
}
