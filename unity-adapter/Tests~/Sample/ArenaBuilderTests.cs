using System.Text.RegularExpressions;
using GasMirror.Arena.Editor;
using Mirror;
using StandIns;
using UnityEditor;
using UnityEditor.SceneManagement;
using UnityEngine;
using UnityEngine.Rendering;
using static GasMirror.Tests.SampleProject;

namespace GasMirror.Tests;

internal static class ArenaBuilderTests
{
    [Test]
    static void TheMageHasTheManifestsAssetIdOnEveryRuntime()
    {
        using var project = Built();
        uint want = uint.Parse(ArenaValues("manifest.yaml", "assetId").Single());
        Assert.Equal(want, Mage.GetComponent<NetworkIdentity>().assetId);
        Assert.Equal(Mage, All<NetworkManager>().Single().playerPrefab);

        // The hash code of the .NET Framework and of older Mono takes only two of the last eight bytes.
        byte[] b = new Guid(File.ReadAllLines(MagePath + ".meta").Single(line => line.StartsWith("guid: "))[6..]).ToByteArray();
        int classic = BitConverter.ToInt32(b, 0) ^ (BitConverter.ToInt16(b, 4) << 16 | BitConverter.ToUInt16(b, 6)) ^ (b[10] << 24 | b[15]);
        Assert.Equal(want, (uint)classic);
    }

    [Test]
    static void TheSceneHasTheArenasCuesAndRate()
    {
        using var project = Built();
        var cues = All<GameplayCues>().Single().Cues;
        Assert.SequenceEqual(ArenaValues("abilities.yaml", "(?:cue|loopCue)").Order(), cues.Where(c => c.Prefab != null).Select(c => c.Name).Order());
        Assert.Equal(int.Parse(ArenaValues("game.yaml", "tickRate").Single()), All<NetworkManager>().Single().sendRate);
        Assert.True(All<NetworkManager>().Single().transport is kcp2k.KcpTransport);
        Assert.Equal(0, All<NetworkIdentity>().Length, "networked objects left in the scene");
        Assert.Equal(0, Directory.GetFiles("Assets", "Draft*", SearchOption.AllDirectories).Length, "drafts");
    }

    [Test]
    static void ASecondRunOnlyOpensTheScene()
    {
        using var project = Built();
        string[] files = Files();
        EditorSceneManager.NewScene(NewSceneSetup.EmptyScene);
        ArenaBuilder.Build();
        Assert.SequenceEqual(files, Files());
        Assert.Equal(Scene, All<NetworkManager>().Single().gameObject.scene.path);
    }

    [Test]
    static void ADeletedSceneIsBuiltFromTheAssetsThatAreLeft()
    {
        using var project = Built();
        GameObject mage = Mage;
        File.Move(MagePath, "Assets/Mine.prefab");
        File.Move(MagePath + ".meta", "Assets/Mine.prefab.meta");
        string[] files = Files();
        File.Delete(Scene);
        ArenaBuilder.Build();
        Assert.SequenceEqual(files, Files());
        Assert.Equal(mage, All<NetworkManager>().Single().playerPrefab);
    }

    [Test]
    static void AnotherPrefabOfTheSameNameIsKept()
    {
        using var project = new SampleProject();
        Directory.CreateDirectory(Path.GetDirectoryName(MagePath)!);
        GameObject mine = PrefabUtility.SaveAsPrefabAsset(new GameObject(), MagePath);
        ArenaBuilder.Build();
        Assert.Equal(mine, Mage);
        Assert.Equal("Mage 1", All<NetworkManager>().Single().playerPrefab.name);
    }

    [Test]
    static void CancellingTheQuestionToSaveChangesNothing()
    {
        using var project = new SampleProject();
        var unsaved = EditorSceneManager.NewScene(NewSceneSetup.EmptyScene);
        EditorLoop.DialogAnswer = false;
        ArenaBuilder.Build();
        Assert.True(unsaved.isLoaded);
        Assert.Equal(0, Files().Length);
    }

    [Test]
    static void MaterialsSuitTheRenderPipeline()
    {
        foreach (var (pipeline, shader) in new[] { (null, "Standard"), (new Pipeline(), "Lit") })
        {
            using var project = new SampleProject();
            UnityLoop.Pipeline = pipeline;
            ArenaBuilder.Build();
            var materials = Directory.GetFiles("Assets", "*.mat", SearchOption.AllDirectories).Select(AssetDatabase.LoadAssetAtPath<Material>);
            Assert.SequenceEqual([shader], materials.Select(m => m.shader.name).Distinct());
        }
    }

    private static IEnumerable<string> ArenaValues(string file, string key) =>
        Regex.Matches(File.ReadAllText(Repo.PathOf("examples/arena/" + file)), $@"\b{key}: (\S+)").Select(match => match.Groups[1].Value);

    private static string[] Files() =>
        [.. Directory.GetFiles("Assets", "*", SearchOption.AllDirectories).Order().Select(path => $"{path}: {File.ReadAllText(path)}")];

    private sealed class Pipeline : RenderPipelineAsset
    {
        public override Shader defaultShader => Shader.Find("Lit");
    }
}
