using System.Globalization;
using GasMirror.Editor;
using Mirror;
using StandIns;
using UnityEditor;
using UnityEditor.SceneManagement;
using UnityEngine;
using UnityEngine.SceneManagement;
using static GasMirror.Tests.EditorProject;

namespace GasMirror.Tests;

internal static class ExportTests
{
    private enum SyncMethod { Reliable, Hybrid }

    private sealed class Profile : NetworkBehaviour;

    private sealed class Glider : NetworkTransformUnreliable;

    private sealed class Aim : NetworkBehaviour
    {
        public SyncMethod syncMethod = SyncMethod.Hybrid;
    }

    [Test]
    private static void WritesEverythingWhateverTheCulture()
    {
        var project = new EditorProject();
        File.WriteAllText(Path.Combine(project.Game, "teams.yaml"), "teams: [Red Team]");
        (project.Mover.positionPrecision, project.Mover.syncScale) = (0.001f, true);
        project.Player.AddComponent<GasMirrorAllowTeleport>();
        Place<NetworkTransformReliable>("Turret", parent: project.Mover).gameObject.SetActive(false);
        project.Player.AddComponent<Profile>().syncMode = SyncMode.Owner;
        GameObject kite = UnityLoop.Prefab("Kite");
        MirrorLoop.SetAssetId(kite.AddComponent<NetworkIdentity>(), 7);
        Glider glider = kite.AddComponent<Glider>();
        (glider.syncRotation, glider.compressRotation, glider.syncInterval) = (false, false, 1f / 30);
        kite.AddComponent<Aim>();
        project.Configure = manager =>
        {
            manager.spawnPrefabs = [kite, null, project.Player];
            Place<NetworkStartPosition>("South", new(-1.5f, 0, -8), new(0, -90, 0)).gameObject.AddComponent<GasMirrorStart>().team = "Red Team";
            Place<NetworkStartPosition>("North", new(0, 0, 8), new(0, 180, 0));
            Place<BoxCollider>("Wall", new(4, 1, 0), new(0, 45, 0)).size = new(0.5f, 2, 6);
            NetworkIdentity dummy = Place<NetworkIdentity>("Dummy", new(1, 0, 2.25f), new(0, 90, 0));
            (dummy.sceneId, dummy.transform.localScale) = (0xabc, new(2, 2, 2));
            dummy.gameObject.AddComponent<NetworkTransformReliable>();
            GasMirrorUnit unit = dummy.gameObject.AddComponent<GasMirrorUnit>();
            (unit.unit, unit.team) = ("Mage", "Red Team");
        };
        var culture = (CultureInfo)CultureInfo.InvariantCulture.Clone();
        (culture.NumberFormat.NumberDecimalSeparator, culture.NumberFormat.NegativeSign) = (",", "\u2212");
        CultureInfo.CurrentCulture = culture;
        string text;
        try
        {
            text = project.Export();
        }
        finally
        {
            CultureInfo.CurrentCulture = CultureInfo.InvariantCulture;
        }

        // 0x6fdefa0f is the FNV-1a hash of "assets/scenes/main.unity".
        Assert.Equal($$"""
            # Exported from Unity by Tools > gasmirror > Export Manifest. Do not edit: put your own keys in another file.
            content: "{{File.ReadAllText(project.ContentPath)}}"
            sendRate: 60

            prefabs:
              Kite:
                assetId: 7
                components:
                  - {type: GasMirror.Tests.ExportTests+Glider, syncDirection: serverToClient, transform: unreliable, syncRotation: false, compressRotation: false, syncInterval: 33.333ms}
                  - {type: GasMirror.Tests.ExportTests+Aim, syncMethod: hybrid}
              Mage:
                assetId: 4000000001
                components:
                  - {type: Mirror.NetworkTransformReliable, syncDirection: clientToServer, syncScale: true, positionPrecision: 0.001, syncInterval: 50ms, allowTeleport: true}
                  - GasMirror.AbilitySystemComponentMirror
                  - {type: GasMirror.Tests.ExportTests+Profile, syncMode: owner}
                  - {type: Mirror.NetworkTransformReliable, syncDirection: serverToClient, child: true, target: Turret, syncInterval: 0ms, allowTeleport: true}

            sceneObjects:
              Dummy:
                sceneId: 0x6fdefa0f00000abc
                at: [1, 0, 2.25]
                rotation: [0, 90, 0]
                scale: [2, 2, 2]
                unit: Mage
                team: "Red Team"
                components:
                  - {type: Mirror.NetworkTransformReliable, syncDirection: serverToClient, syncInterval: 0ms}

            starts:
              - {at: [-1.5, 0, -8], yaw: 270, team: "Red Team"} # South
              - {at: [0, 0, 8], yaw: 180} # North

            walls:
              - {box: [0.5, 2, 6], at: [4, 1, 0], rotation: [0, 45, 0]} # Wall

            behaviours:
              GasMirror.Tests.ExportTests+Aim: {}
              GasMirror.Tests.ExportTests+Glider: {}
              GasMirror.Tests.ExportTests+Profile: {}

            """, text);
        Assert.Equal(text, project.Export());
        Assert.Equal($"Assets/GasMirror/Resources/{Session.ContentResource}.txt", Exporter.ContentAsset);
    }

    [Test]
    private static void MapsNamesThatTheGameFilesCannotHold()
    {
        string[] names = ["Crate (1)", "Crate (1)", "crate_1", "mage", "true", "12", "1e3", "-", "..a..b.", "#: \"x\"\n", "Tür", "🙂", "", new string('語', 300)];
        var project = new EditorProject
        {
            Configure = manager =>
            {
                manager.spawnPrefabs.Add(Prefab("Fire Mage [big]", 5));
                for (int i = 0; i < names.Length; i++)
                {
                    Place<NetworkIdentity>(names[i]).sceneId = (ulong)i + 1;
                    Place<SphereCollider>(names[i], new(i, 5, 0));
                }
            },
        };
        string text = project.Export();
        foreach (string name in (string[])["Fire_Mage_big", "Crate_1-00000002", "mage-00000004", "\"true\"", "a.b", "\"Tür\""]) Assert.Contains($"\n  {name}:\n", text);
        Assert.Contains("\"Fire Mage [big]\" is called Fire_Mage_big", Logged(LogType.Log));
        Assert.Null(Exporter.Staleness(new Settings()));
    }

    [Test]
    private static void ReadsTheOnlineSceneAndLeavesOpenScenesAsTheyWere()
    {
        const string Level = "Assets/Scenes/Level #2.unity";
        var project = new EditorProject { Configure = manager => manager.onlineScene = Level };
        project.SaveScene(Level, () => Place<NetworkIdentity>("Door").sceneId = 5);
        project.OpenMain();
        project.Manager.sendRate = 20;

        string text = project.Export();
        Assert.Contains("sendRate: 20\nonlineScene: \"Assets/Scenes/Level \\u00232.unity\"\n", text);
        Assert.Contains("Door:", text);
        Assert.Equal(1, SceneManager.sceneCount);
        Assert.True(project.Manager != null);

        Scene listed = EditorSceneManager.OpenScene(Level, OpenSceneMode.AdditiveWithoutLoading);
        project.Export();
        Assert.True(listed.IsValid() && !listed.isLoaded);

        EditorSceneManager.OpenScene(Level, OpenSceneMode.Additive);
        project.Export();
        Assert.Equal(5ul, listed.GetRootGameObjects()[0].GetComponent<NetworkIdentity>().sceneId);

        project.Manager.onlineScene = Main;
        Assert.False(project.Export().Contains("onlineScene"));
    }

    [Test]
    private static void RefusesWhatTheServerCouldNotServe()
    {
        (string Want, Action<NetworkManager> Spoil)[] cases =
        [
            ("has an active NetworkManager", m => m.gameObject.SetActive(false)),
            ("Gone.unity, is not among", m => m.onlineScene = "Assets/Gone.unity"),
            ("Bare, which the NetworkManager spawns", m => m.spawnPrefabs.Add(UnityLoop.Prefab("Bare"))),
            ("would be called", m => m.spawnPrefabs.Add(Prefab("MAGE", 2))),
            ("Mage: the positionPrecision of Mirror.NetworkTransformReliable is 0.03125", m => m.playerPrefab.GetComponent<NetworkTransformReliable>().positionPrecision = 1f / 32),
            ("both Mirror.NetworkTransformReliable and Mirror.NetworkTransformHybrid move the object itself", m => m.playerPrefab.AddComponent<NetworkTransformHybrid>()),
            ("Door has no scene id", _ => Place<NetworkIdentity>("Door")),
            ("Ogre names no unit", _ => Place<GasMirrorUnit>("Ogre").gameObject.AddComponent<NetworkIdentity>().sceneId = 1),
            ("Cave/Ogre has a parent that moves it", _ =>
                Place<GasMirrorUnit>("Ogre", parent: Place<GasMirrorNotAWall>("Cave", new(9, 0, 0))).gameObject.AddComponent<NetworkIdentity>().sceneId = 1),
        ];
        foreach (var (want, spoil) in cases)
        {
            var project = new EditorProject { Configure = spoil };
            project.CopyArena("manifest.yaml");
            File.WriteAllText(Path.Combine(project.Root, Main), "%YAML 1.1\n  sceneId: 1\n");
            Assert.Contains(want, Assert.Throws<ExportException>(() => GasMirrorProject.Export(replaceHandWritten: true)).Message);
            Assert.Equal(File.ReadAllText(Repo.PathOf("examples/arena/manifest.yaml")), File.ReadAllText(project.ManifestPath));
            Assert.False(File.Exists(project.ContentPath));
            Assert.Equal(0, SceneManager.sceneCount);
        }
        Assert.Contains("New Game", new EditorProject(withGame: false).Refusal());
    }

    [Test]
    private static void RefusesASceneIdThatIsNotOnDisk()
    {
        ulong id = 123456789;
        var project = new EditorProject { Configure = manager => manager.onlineScene = "Level" };
        project.SaveScene("Assets/Level.unity", () => Place<NetworkIdentity>("Door").sceneId = id, "%YAML 1.1\n  sceneId: 123456789\n");
        project.Export();
        id = 987654321;
        Assert.Contains("Open Assets/Level.unity", project.Refusal());
    }

    [Test]
    private static void KeepsHandWrittenManifests()
    {
        var project = new EditorProject();
        project.CopyArena("manifest.yaml");
        string original = File.ReadAllText(project.ManifestPath);
        Assert.Contains("written or edited by hand", project.Refusal());
        Menus.Export();
        Assert.Equal(original, File.ReadAllText(project.ManifestPath));

        EditorLoop.DialogAnswer = true;
        Menus.Export();
        Assert.Equal(original, File.ReadAllText(project.ManifestPath + ".bak"));
        Assert.Contains("The export has no starts", Logged(LogType.Warning));

        string edited = project.Export() + "bandwidth: 8000\n";
        File.WriteAllText(project.ManifestPath, edited);
        Assert.Contains("written or edited by hand", project.Refusal());
        Menus.Export();
        Assert.Equal(original, File.ReadAllText(project.ManifestPath + ".bak"));
        Assert.Equal(edited, File.ReadAllText(project.ManifestPath + ".2.bak"));
    }

    [Test]
    private static void ANewGameExportsWithAPrefabCalledPlayer()
    {
        var project = new EditorProject(withGame: false);
        project.Player.name = "Player";
        EditorLoop.DialogAnswer = true;
        Menus.NewGame();
        Menus.Export();
        Assert.Contains("Player:", project.Export());
        Menus.NewGame();
        Assert.Contains("nothing was written", Logged(LogType.Error));
    }

    [Test]
    private static void BatchModeGivesAnExitStatus()
    {
        var project = new EditorProject();
        UnityLoop.BatchMode = true;
        Assert.Equal(1, Status(Batch.Verify));
        Assert.Equal(0, Status(Batch.Export));
        Assert.Equal(0, Status(Batch.Verify));
        Assert.Equal(0, Status(Batch.GenerateConstants));
        project.Player.name = "Witch";
        Assert.Equal(1, Status(Batch.Verify));
        Assert.Equal(1, Status(Batch.Export));
        Assert.Contains("the game has faults", Logged(LogType.Error));
        EditorBuildSettings.scenes[0].enabled = false;
        Assert.Equal(1, Status(Batch.Export));
        Assert.Contains("Build Settings", Logged(LogType.Error));

        static int? Status(Action method)
        {
            method();
            return EditorLoop.ExitStatus;
        }
    }

    [Test]
    private static void MachinePathsStayOutOfTheTeamsSettings()
    {
        var project = new EditorProject();
        string team = Path.Combine(project.Root, "ProjectSettings/GasMirror.json"), elsewhere = Repo.TempDir();
        GasMirrorProject.GameFolder = @"..\rules";
        GasMirrorProject.StartServerWithPlay = false;
        EditorLoop.Typed["Game Folder"] = elsewhere;
        EditorLoop.Typed["Binary (this user)"] = $"\"{elsewhere}/none\"";
        SettingsPage.Create().guiHandler("");

        Assert.Equal(elsewhere, GasMirrorProject.GameFolder);
        Assert.False(GasMirrorProject.StartServerWithPlay);
        Assert.False(File.ReadAllText(team).Contains(elsewhere));
        Assert.True(EditorLoop.Drawn.Contains(Cli.NotFound));
        GasMirrorProject.Export();
        Assert.Contains("was not checked", Logged(LogType.Warning));
        File.Delete(Path.Combine(project.Root, "UserSettings/GasMirror.json"));
        Assert.Equal("../rules", GasMirrorProject.GameFolder);
        File.WriteAllText(team, "<<<<<<< HEAD");
        Assert.Contains("ProjectSettings/GasMirror.json is not valid JSON", project.Refusal());
    }
}
