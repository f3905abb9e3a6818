using System.Text.RegularExpressions;
using GasMirror.Editor;
using Mirror;
using StandIns;
using UnityEditor;
using UnityEditor.SceneManagement;
using UnityEngine;
using UnityEngine.SceneManagement;
using static GasMirror.Tests.EditorProject;

namespace GasMirror.Tests;

/// <summary>Projects with several scenes, and with prefabs that only their scripts know of.</summary>
internal static class SceneExportTests
{
    private const string Lobby = "Assets/Scenes/Lobby.unity", Cave = "Assets/Scenes/Cave.unity";

    private sealed class Catalog : ScriptableObject
    {
        public List<Row> rows = [];
        public Catalog? next;
    }

    [Serializable]
    private struct Row
    {
        public NetworkIdentity[] prefabs;
    }

    private abstract class Spawner : MonoBehaviour
    {
        [SerializeField] private GameObject? prefab;

        public GameObject? Prefab { get => prefab; set => prefab = value; }
    }

    private sealed class Gun : Spawner
    {
        public Catalog? catalog;
        public Transform? muzzle;
        [SerializeReference] public object? ammunition;
        [NonSerialized] public GameObject? lastShot;
    }

    [Serializable]
    private sealed class Ammunition
    {
        public GameObject? shell;
    }

    [Test]
    private static void WritesEverySceneButTheMenu()
    {
        var project = new EditorProject { Configure = manager => (manager.offlineScene, manager.onlineScene) = (Main, Lobby) };
        project.SaveScene(Cave, () =>
        {
            Place<NetworkIdentity>("Door").sceneId = 2;
            Place<NetworkStartPosition>("Start", new(0, 0, 5));
            Place<SphereCollider>("Rock", new(5, 1, 0));
        });
        project.SaveScene(Lobby, () =>
        {
            Place<NetworkIdentity>("Door").sceneId = 1;
            Place<NetworkStartPosition>("Start");
        });
        project.SaveScene("Assets/Sky.unity", () => { });
        project.SaveScene("Assets/Draft.unity", () => Place<GasMirrorUnit>("Unfinished"));
        EditorBuildSettings.scenes[^1].enabled = false;
        File.WriteAllText(Path.Combine(project.Game, "cave.yaml"), "scenes: {Cave: {customHandling: true, npcs: [{unit: Mage}]}}");

        string text = project.Export();
        Assert.Contains($"sendRate: 60\nonlineScene: {Lobby}\n\nprefabs:", text);
        Assert.Equal($$"""
            scenes:
              Lobby:
                path: Assets/Scenes/Lobby.unity
                sceneObjects:
                  Door:
                    sceneId: 0x{{PathHash(Lobby)}}00000001
                    at: [0, 0, 0]
                starts:
                  - {at: [0, 0, 0], yaw: 0} # Start
              Cave:
                path: Assets/Scenes/Cave.unity
                sceneObjects:
                  Cave.Door:
                    sceneId: 0x{{PathHash(Cave)}}00000002
                    at: [0, 0, 0]
                starts:
                  - {at: [0, 0, 5], yaw: 0} # Start
                walls:
                  - {sphere: 0.5, at: [5, 1, 0]} # Rock
              Sky:
                path: Assets/Sky.unity

            """, text[text.IndexOf("scenes:", StringComparison.Ordinal)..]);
        Assert.Equal(0, SceneManager.sceneCount);

        EditorBuildSettings.scenes = [.. Enumerable.Reverse(EditorBuildSettings.scenes)];
        Assert.Equal(text, project.Export());

        static string PathHash(string path) => path.ToLowerInvariant().Aggregate(2166136261u, (hash, c) => unchecked((hash ^ c) * 16777619)).ToString("x8");
    }

    [Test]
    private static void TheManagersSceneIsARoomsIfItHasStarts()
    {
        var project = new EditorProject { Configure = _ => Place<NetworkStartPosition>("Start") };
        project.SaveScene(Cave, () => { });
        Assert.Contains("firstScene: Main\n", project.Export());

        project.Configure += manager => manager.onlineScene = "Cave";
        Assert.SequenceEqual(["Cave", "Main"], SceneNames(project.Export()));

        project.Configure += manager => manager.offlineScene = Main;
        Assert.False(project.Export().Contains("scenes:"));
    }

    [Test]
    private static void ARoomManagerGivesItsScenesAndItsRoomPlayer()
    {
        var project = new EditorProject();
        NetworkRoomPlayer seat = Prefab("Seat", 7).AddComponent<NetworkRoomPlayer>();
        string gameplay = Cave;
        project.Configure = plain =>
        {
            NetworkRoomManager manager = Place<NetworkRoomManager>("Rooms");
            (manager.playerPrefab, manager.roomPlayerPrefab, manager.RoomScene, manager.GameplayScene) = (project.Player, seat, Lobby, gameplay);
            plain.gameObject.SetActive(false);
        };
        project.SaveScene(Lobby, () => { });
        project.SaveScene(Cave, () => { });
        string text = project.Export();
        Assert.Contains($"onlineScene: {Lobby}\n", text);
        Assert.Contains("\n  Seat:\n    assetId: 7\n", text);
        Assert.SequenceEqual(["Lobby", "Cave"], SceneNames(text));

        gameplay = "Assets/Gone.unity";
        Assert.Contains("Gameplay Scene, Assets/Gone.unity, is not among", project.Refusal());
    }

    [Test]
    private static void CopiesOfASceneKeepTheirIdsAndGetNamesOfTheirOwn()
    {
        const string Saved = "%YAML 1.1\n  - propertyPath: sceneId\n    value: 77\n";
        var project = new EditorProject { Configure = _ => Place<NetworkIdentity>("Ice-Arena.Door").sceneId = 1 };
        string[] paths = ["Assets/Ice/Arena.unity", "Assets/Old/Sand/Arena.unity", "Assets/Sand/arena.unity"];
        foreach (string path in paths) project.SaveScene(path, () => Place<NetworkIdentity>("Door").sceneId = 77, Saved);
        string text = project.Export();
        Assert.SequenceEqual(["Main", "Ice-Arena", "Sand-Arena", "Sand-arena-2"], SceneNames(text));
        Assert.Contains("Ice-Arena.Door-0000004d:", text);
        Assert.Equal(3, Regex.Count(text, "sceneId: 0x.{8}0000004d"));

        // Beside its original, Mirror gives a copy ids that no build would have.
        EditorSceneManager.OpenScene(paths[0], OpenSceneMode.Single);
        Assert.Contains($"Open {paths[1]} beside", project.Refusal());
    }

    [Test]
    private static void AFloorAboveAnotherScenesGroundIsAWall()
    {
        var project = new EditorProject { Configure = _ => Level(10) };
        project.SaveScene("Assets/Annex.unity", () => Place<BoxCollider>("Annex floor", new(20, 9.5f, 0)));
        string text = project.Export();
        Assert.False(text.Contains("walls:"));
        Assert.Contains("path: Assets/Annex.unity\n    ground: 10\n", text);

        project.SaveScene(Cave, () => Level(0));
        Assert.SequenceEqual(["Floor at 10", "Annex floor"], Regex.Matches(project.Export(), "box:.*# (.*)").Select(match => match.Groups[1].Value));
        Assert.Equal("", Logged(LogType.Warning));

        static void Level(int height)
        {
            Place<NetworkStartPosition>("Start", new(0, height, 0));
            Place<BoxCollider>($"Floor at {height}", new(0, height - 0.5f, 0));
        }
    }

    [Test]
    private static void FindsThePrefabsThatScriptsCouldRegister()
    {
        var project = new EditorProject();
        GameObject shell = Prefab("Shell", 2), turret = UnityLoop.Prefab("Turret"), spark = Prefab("Spark", 3);
        project.Player.AddComponent<Gun>().ammunition = new Ammunition { shell = shell };
        shell.transform.localScale = new(0.5f, 2, 1);
        turret.AddComponent<Gun>().muzzle = Place<GasMirrorStart>("Muzzle", parent: spark.transform).transform;
        var catalog = new Catalog { rows = [new Row { prefabs = [Prefab("Knight", 4).GetComponent<NetworkIdentity>(), null!] }] };
        catalog.next = catalog;
        GameObject unsaved = Prefab("Unsaved", 5), namesake = Prefab("Shell", 6);
        Assets.Add(Prefab("Loot", 8), "Assets/Resources/Drops/Loot.prefab");
        Assets.Add(Prefab("Gizmo", 9), "Assets/Editor/Resources/Gizmo.prefab");
        Assets.Add(Prefab("Unused", 10), "Assets/Unused.prefab");
        project.Configure = _ =>
        {
            Gun gun = Place<Gun>("Selector");
            (gun.catalog, gun.Prefab, gun.lastShot) = (catalog, turret, unsaved);
            gun.muzzle = Place<NetworkIdentity>("Door").transform;
            gun.muzzle.GetComponent<NetworkIdentity>().sceneId = 1;
            gun.gameObject.SetActive(false);
        };
        project.SaveScene(Cave, () => Place<Gun>("Trap").Prefab = namesake);

        string text = project.Export();
        Assert.SequenceEqual(["Knight", "Loot", "Mage", "Shell", "Shell-00000006", "Spark"],
            Regex.Matches(text, @"  (\S+):\n    assetId").Select(match => match.Groups[1].Value));
        Assert.Contains("Shell:\n    assetId: 2\n    scale: [0.5, 2, 1]\n", text);
    }

    [Test]
    private static void AManagerNeedsNoPlayerPrefab()
    {
        var project = new EditorProject();
        project.Player.AddComponent<CharacterController>().center = Vector3.up;
        project.Configure = manager =>
        {
            (Place<Gun>("Selector").Prefab, manager.playerPrefab) = (project.Player, null);
            Place<NetworkStartPosition>("Start", new(0, 2, 0));
            Place<BoxCollider>("Floor", new(0, -0.5f, 0));
        };
        Assert.Contains("ground: 0.08\n\nprefabs:\n  Mage:\n", project.Export());

        project.Configure = manager => manager.playerPrefab = null;
        Assert.False(File.ReadAllText(GasMirrorProject.Export()).Contains("prefabs"));
    }

    [Test]
    private static void AChangeInAnySceneIsNamed()
    {
        Action more = () => { };
        var project = new EditorProject();
        float height = 1;
        project.SaveScene(Cave, () =>
        {
            Place<NetworkIdentity>("Door", new(0, height, 0)).sceneId = 1;
            Place<SphereCollider>("Rock", new(5, height, 0));
            more();
        });
        project.Export();
        string content = File.ReadAllText(project.ContentPath);
        Assert.Null(Exporter.Staleness(new Settings()));

        (height, more) = (2, () => Place<NetworkStartPosition>("Start"));
        project.SaveScene(Lobby, () => Place<NetworkIdentity>("Desk").sceneId = 2);
        Assert.SequenceEqual(
            [
                "scene Cave, scene object Cave.Door, at: exported as [0, 1, 0], but is now [0, 2, 0]",
                "scene Cave, start 1, {at: [0, 0, 0], yaw: 0}: not in the export",
                "scene Cave, wall Rock: exported as {sphere: 0.5, at: [5, 1, 0]}, but is now {sphere: 0.5, at: [5, 2, 0]}",
                "scene Lobby: not in the export",
            ],
            Exporter.Staleness(new Settings())!.Split('\n').Skip(1));
        project.Export();
        Assert.NotEqual(content, File.ReadAllText(project.ContentPath));
    }

    private static IEnumerable<string> SceneNames(string manifest) => Regex.Matches(manifest, @"  (\S+):\n    path:").Select(match => match.Groups[1].Value);
}
