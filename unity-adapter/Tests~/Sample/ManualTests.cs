using System.Reflection;
using System.Text.RegularExpressions;
using GasMirror.Editor;
using Mirror;
using StandIns;
using UnityEditor;
using UnityEditor.SceneManagement;
using UnityEngine;

namespace GasMirror.Tests;

internal static class ManualTests
{
    [Test]
    static void AGameOfYourOwnCastsAFireball()
    {
        const string scene = "Assets/Main.unity";
        using var project = new SampleProject();
        new Settings { User = { binary = Repo.Gasmirror } }.Save();
        Menus.NewGame();

        var player = new GameObject();
        player.AddComponent<NetworkIdentity>();
        player.AddComponent<NetworkTransformReliable>().syncDirection = SyncDirection.ClientToServer;
        player.AddComponent<AbilitySystemComponentMirror>();
        player.AddComponent<Docs.Wizard>();
        GameObject prefab = Save(player, "Player"), sphere = Save(GameObject.CreatePrimitive(PrimitiveType.Sphere), "Sphere");

        var main = EditorSceneManager.NewScene(NewSceneSetup.DefaultGameObjects);
        new GameObject().AddComponent<NetworkManager>().playerPrefab = prefab;
        new GameObject().AddComponent<NetworkStartPosition>();
        new GameObject().AddComponent<GameplayObjects>().Objects.Add(new GameplayObject { Name = "Fireball", Prefab = sphere });
        EditorSceneManager.SaveScene(main, scene);
        EditorBuildSettings.scenes = [new EditorBuildSettingsScene(scene, true)];
        Menus.Export();
        Assert.SequenceEqual([], UnityLoop.Logs.Where(log => log.Type != LogType.Log));

        using var game = new RunningGame(Path.GetFullPath("Game"), scene);
        SampleProject.All<NetworkManager>().Single().StartClient();
        game.AwaitJoin();
        game.Press(KeyCode.Space);
        game.Until(() => SampleProject.All<Renderer>().Length == 1);
        Assert.Contains("Mana: ", string.Join('\n', UnityLoop.Logs));
    }

    [Test]
    static void EveryScriptInTheManualWasCompiled()
    {
        string pages = File.ReadAllText(Repo.PathOf("docs/unity.md")) + File.ReadAllText(Repo.PathOf("docs/unity-api.md"));
        Assert.SequenceEqual(
            Regex.Matches(pages, @"(?m)^public class (\w+)").Select(match => match.Groups[1].Value).Order(),
            typeof(Docs.Wizard).Assembly.GetExportedTypes().Select(type => type.Name).Order());
    }

    [Test]
    static void TheReferenceNamesEveryEventOfTheComponents()
    {
        string page = File.ReadAllText(Repo.PathOf("docs/unity-api.md"));
        foreach (EventInfo e in typeof(AbilitySystemComponentMirror).GetEvents().Concat(typeof(GasMirrorClient).GetEvents()))
            Assert.True(page.Contains($"`{e.Name}`"), e.Name);
    }

    private static GameObject Save(GameObject made, string name)
    {
        GameObject prefab = PrefabUtility.SaveAsPrefabAsset(made, $"Assets/{name}.prefab");
        UnityEngine.Object.DestroyImmediate(made);
        return prefab;
    }
}
