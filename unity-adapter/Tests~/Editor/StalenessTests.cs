using GasMirror.Editor;
using Mirror;
using StandIns;
using UnityEditor.Build;
using UnityEditor.Build.Reporting;
using UnityEngine;
using static GasMirror.Tests.EditorProject;

namespace GasMirror.Tests;

internal static class StalenessTests
{
    private sealed class Profile : NetworkBehaviour
    {
        [SyncVar] public int level;
    }

    [Test]
    private static void ABuildFailsNamingWhatDiffers()
    {
        (string Want, Action<EditorProject> Change)[] cases =
        [
            ("prefab Mage, component 3, GasMirror.Tests.StalenessTests+Profile: not in the export", p => p.Player.AddComponent<Profile>()),
            ("prefab Mage, component 2, GasMirror.AbilitySystemComponentMirror: no longer in the project",
                p => UnityEngine.Object.DestroyImmediate(p.Player.GetComponent<AbilitySystemComponentMirror>())),
            ("prefab Mage, component 1: exported as {type: Mirror.NetworkTransformReliable, syncDirection: clientToServer, syncInterval: 50ms}, " +
                "but is now {type: Mirror.NetworkTransformReliable, syncDirection: clientToServer, positionPrecision: 0.0101, syncInterval: 50ms}",
                p => p.Mover.positionPrecision = 0.0101f),
            ("prefab Mage, assetId: exported as 4000000001, but is now 9", p => MirrorLoop.SetAssetId(p.Player.GetComponent<NetworkIdentity>(), 9)),
            ("prefab Imp: not in the export", p => p.Manager.spawnPrefabs.Add(Prefab("Imp", 3))),
            ("sendRate: exported as 60, but is now 30", p => p.Manager.sendRate = 30),
            ("scene object Door: no longer in the project", _ => UnityEngine.Object.DestroyImmediate(Find("Door"))),
            ("scene object Door, at: exported as [0, 0, 0], but is now [0, 1, 0]", _ => Find("Door").transform.position = Vector3.up),
            ("initial values of Statue: changed", _ => Find("Statue").GetComponent<Profile>().level = 2),
            ("class GasMirror.Tests.StalenessTests+Profile has gained \"syncVar level int\"", p =>
                File.WriteAllText(Path.Combine(p.Root, ClassExport.Asset), "behaviour GasMirror.Tests.StalenessTests+Profile\n")),
            ("wall Ball: exported as {sphere: 0.5, at: [5, 1, 0]}, but is now {sphere: 0.5, at: [5.01, 1, 0]}", _ => Find("Ball").transform.position = new(5.01f, 1, 0)),
            ("start 1, {at: [0, 0, 9], yaw: 0}: no longer in the project", _ => Find("Start").SetActive(false)),
            ($"{Exporter.ContentAsset} is missing, or is from another export", p => File.WriteAllText(p.ContentPath, "0123456789abcdef")),
            ("manifest.yaml is missing", p => File.Delete(p.ManifestPath)),
            ("manifest.yaml was written or edited by hand", p => File.AppendAllText(p.ManifestPath, "bandwidth: 9\n")),
            ("add it there.", p => p.Manager.gameObject.SetActive(false)),
        ];
        foreach (var (want, change) in cases)
        {
            EditorProject project = Exported();
            Build();
            change(project);
            string message = Assert.Throws<BuildFailedException>(Build).Message;
            Assert.True(message.EndsWith(want) && message.Count(c => c == '\n') <= 1, $"\"{message}\" gives only \"{want}\"");
        }
    }

    [Test]
    private static void ABuildPassesWhenNothingThatMattersDiffers()
    {
        new EditorProject().CopyArena("manifest.yaml");
        Build();

        EditorProject project = Exported();
        string content = File.ReadAllText(project.ContentPath);
        Find("Ball").name = "Boulder";
        project.Export();
        Assert.Equal(content, File.ReadAllText(project.ContentPath));

        File.WriteAllText(project.ManifestPath, File.ReadAllText(project.ManifestPath).ReplaceLineEndings("\r\n"));
        Find("Boulder").transform.position = new(5.0002f, 1, 0);
        Build();

        project.Export();
        Assert.NotEqual(content, File.ReadAllText(project.ContentPath));
        Directory.Delete(project.Game, recursive: true);
        Build();
        project.Manager.sendRate++;
        Assert.Throws<BuildFailedException>(Build);
    }

    [Test]
    private static void PlayExportsAgainOrWarns()
    {
        EditorProject project = Exported();
        new Settings { Team = { startServerWithPlay = false } }.Save();
        PlayMode.Install();
        project.Manager.sendRate = 30;
        Assert.True(EditorLoop.EnterPlay());
        Assert.Contains("sendRate: 30", File.ReadAllText(project.ManifestPath));
        Assert.Contains("Leave Play mode", project.Refusal());
        EditorLoop.ExitPlay();

        new Settings { Team = { exportOnPlay = false } }.Save();
        project.Manager.sendRate = 20;
        Assert.True(EditorLoop.EnterPlay());
        Assert.Contains("sendRate: exported as 30, but is now 20", Logged(LogType.Warning));
    }

    private static EditorProject Exported()
    {
        var project = new EditorProject
        {
            Configure = _ =>
            {
                Place<NetworkIdentity>("Door").sceneId = 1;
                Place<NetworkIdentity>("Statue").gameObject.AddComponent<Profile>().level = 1;
                Place<NetworkStartPosition>("Start", new(0, 0, 9));
                Place<SphereCollider>("Ball", new(5, 1, 0));
                Place<BoxCollider>("Crate", new(-5, 1, 0));
            },
        };
        project.OpenMain();
        GasMirrorProject.Export();
        return project;
    }

    private static GameObject Find(string name) => UnityLoop.Objects.Single(o => o.name == name);

    private static void Build() => new BuildGuard().OnPreprocessBuild(new BuildReport());
}
