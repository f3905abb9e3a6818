using System.Text.RegularExpressions;
using GasMirror.Editor;
using Mirror;
using StandIns;
using UnityEngine;
using static GasMirror.Tests.EditorProject;

namespace GasMirror.Tests;

/// <summary>Whatever the exporter writes, the real loader takes. What it would not take is refused by name.</summary>
internal static class LargeExportTests
{
    private sealed class Profile : NetworkBehaviour
    {
        [SyncVar] public int[]? scores;
    }

    [Test]
    private static void TwentyThousandRotatedCollidersLoad()
    {
        float lift = 0;
        var project = new EditorProject { Configure = _ => Crates(20_000, lift) };
        project.Export();
        Assert.Equal(20_000, Regex.Count(AllText(project), "box:"));

        lift = 0.001f;
        Assert.Null(Exporter.Staleness(new Settings()));
    }

    [Test]
    private static void ThousandsOfObjectsAndStartsLoadInEachScene()
    {
        var project = new EditorProject { Configure = _ => Crowd() };
        project.SaveScene("Assets/Cave.unity", Crowd);
        project.Export();
        string text = AllText(project);
        Assert.Equal(8400, Regex.Count(text, "sceneId:"));
        Assert.SequenceEqual(Enumerable.Range(0, 4000).Select(i => (i % 2000).ToString()), Regex.Matches(text, @"- \{at: \[(\d+)").Select(match => match.Groups[1].Value));
        Assert.Null(Exporter.Staleness(new Settings()));

        static void Crowd()
        {
            for (int i = 0; i < 2000; i++) Place<NetworkStartPosition>(new string('語', 200), new(i, 0, 0));
            for (int i = 0; i < 4200; i++)
            {
                NetworkIdentity coin = Place<NetworkIdentity>("Coin");
                (coin.sceneId, coin.gameObject.AddComponent<Profile>().scores) = ((ulong)i + 1, [i]);
            }
        }
    }

    [Test]
    private static void FurtherFilesComeAndGoAndADesignersStay()
    {
        int count = 1600;
        var project = new EditorProject { Configure = _ => Crates(count, 0) };
        string own = Path.Combine(project.Game, "manifest_002.yaml"), part = Path.Combine(project.Game, "manifest_003.yaml");
        File.WriteAllText(own, "bandwidth: 8000\n");
        Assert.Contains("continuedIn: [manifest_003.yaml]\n", project.Export());
        string written = File.ReadAllText(part);

        File.WriteAllText(part, written.ReplaceLineEndings("\r\n"));
        Assert.Null(Exporter.Staleness(new Settings()));

        File.Delete(part);
        Assert.Contains("manifest_003.yaml is missing", Exporter.Staleness(new Settings())!);
        Assert.Contains("manifest_003.yaml, which is missing", Repo.Run(Repo.Gasmirror, "check", project.Game).Output);
        project.Export();

        File.AppendAllText(part, "  - {sphere: 1}\n");
        Assert.Contains("manifest_003.yaml was written or edited by hand", project.Refusal());
        GasMirrorProject.Export(replaceHandWritten: true);
        Assert.Contains("{sphere: 1}", File.ReadAllText(part + ".bak"));
        Assert.Equal(written, File.ReadAllText(part));

        count = 1599;
        Assert.Contains("wall Crate 1599, ", Exporter.Staleness(new Settings())!.Split('\n').Skip(1).Single());
        count = 10;
        Assert.False(project.Export().Contains("continuedIn"));
        Assert.False(File.Exists(part));
        Assert.Equal("bandwidth: 8000\n", File.ReadAllText(own));
    }

    [Test]
    private static void ExtremeValuesAndOddNamesLoad()
    {
        string[] names = ["İtem", "item", "default", "a: # continued", "Rock (", "“Rock”", "\ud800", "\u00a0", "1,5", "- x", "*a", "{[", "\\", new string('é', 5000)];
        var project = new EditorProject();
        for (int i = 0; i < names.Length; i++)
        {
            string name = names[i];
            project.SaveScene($"Assets/{i}/{(name.Length > 99 || name is "\ud800" or "\\" or "*a" or "a: # continued" ? "x" : name)}.unity", () =>
            {
                Place<SphereCollider>(name, new(0, 5, 0));
                Scenery.Rock(name, new(0, 5, 0));
                Place<BoxCollider2D>(name);
                Place<NetworkIdentity>(name).sceneId = uint.MaxValue;
            });
        }
        project.Configure = manager =>
        {
            manager.sendRate = 1000;
            for (int i = 0; i < names.Length; i++) Place<NetworkIdentity>(names[i]).sceneId = (ulong)i + 1;
            Place<NetworkStartPosition>("Far", new(50_000, -50_000, 1e-30f), new(0, 359.9999f, 0));
            Place<BoxCollider>("Vast", new(0, 50_000, 0)).size = new(50_000, 0, -50_000);
            Place<BoxCollider>("Flat", new(0, 5, 0)).transform.localScale = Vector3.zero;
            Place<SphereCollider>("Speck", new(0, 5, 0)).radius = 0;
            CapsuleCollider tube = Place<CapsuleCollider>("Tube", new(0, 30_000, 0));
            (tube.radius, tube.height) = (20_000.002f, 40_000.008f);
        };
        project.Export();
        Assert.Null(Exporter.Staleness(new Settings()));
    }

    [Test]
    private static void WhatIsPastALimitIsRefusedByName()
    {
        (string Want, Action<NetworkManager> Spoil)[] cases =
        [
            ($"The position of Far in {Main} comes to 50001, and", _ => Place<BoxCollider>("Far", new(50_001, 5, 0))),
            ($"The position of Lost in {Main} comes to NaN", _ => Place<NetworkStartPosition>("Lost", new(float.NaN, 0, 0))),
            ($"The rotation of Spun in {Main} is not a number", _ => Place<NetworkIdentity>("Spun", default, new(float.NaN, 0, 0))),
            ($"The collider's size of Sky in {Main} comes to 100000", _ => Place<BoxCollider>("Sky", new(0, 5, 0)).size = new(1e5f, 1, 1)),
            ("The scale of the prefab Mage comes to Infinity", m => m.playerPrefab.transform.localScale = new(1, float.PositiveInfinity, 1)),
            ("Send Rate is 0. Use 1 to 1000", m => m.sendRate = 0),
            ($"The team of Start in {Main}, \"Red!\", is not a name", _ => Place<NetworkStartPosition>("Start").gameObject.AddComponent<GasMirrorStart>().team = "Red!"),
            ($"The unit of Ogre in {Main}, \"Big Ogre\", is not a name", _ => Place<NetworkIdentity>("Ogre").gameObject.AddComponent<GasMirrorUnit>().unit = "Big Ogre"),
            ("The prefab Copy has no asset id of its own", m => m.spawnPrefabs = [m.playerPrefab, Prefab("Copy", 4000000001)]),
            ("too large for one of the game's files: initialValues: Mage:", m => m.playerPrefab.AddComponent<Profile>().scores = new int[30_000]),
            ("Mage has 65 NetworkBehaviours, and the limit is 64", m => Array.ForEach(new int[63], _ => m.playerPrefab.AddComponent<Profile>())),
        ];
        foreach (var (want, spoil) in cases)
        {
            var project = new EditorProject { Configure = spoil };
            Assert.Contains(want, project.Refusal());
            Assert.False(File.Exists(project.ManifestPath));
        }

        var crowded = new EditorProject { Configure = _ => Array.ForEach(new int[257], _ => Stack(Place<BoxCollider>("Stack", new(0, 5, 0)).gameObject)) };
        Assert.Contains($"With {Main}, the game has 65792 colliders that would be walls, and the limit is 65536", crowded.Refusal());

        static void Stack(GameObject node) => Array.ForEach(new int[255], _ => node.AddComponent<BoxCollider>());
    }

    private static void Crates(int count, float lift)
    {
        var random = new System.Random(1);
        for (int i = 0; i < count; i++)
        {
            Place<BoxCollider>($"Crate {i}", Point(1000) + new Vector3(0, 10 + lift, 0), Point(360)).size = Point(3);
        }

        Vector3 Point(float most) => new Vector3(random.NextSingle(), random.NextSingle(), random.NextSingle()) * most;
    }

    /// <summary>In the order in which the server reads them.</summary>
    private static string AllText(EditorProject project) =>
        string.Concat(Directory.GetFiles(project.Game, "manifest*.yaml").Order(StringComparer.Ordinal).Select(File.ReadAllText));
}
