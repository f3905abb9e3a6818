using GasMirror.Editor;
using Mirror;
using StandIns;
using UnityEditor;
using UnityEditor.SceneManagement;
using UnityEngine;

namespace GasMirror.Tests;

/// <summary>A stand-in Unity project on disk, with a Mage prefab, one scene and the arena's rules.</summary>
internal sealed class EditorProject
{
    public const string Main = "Assets/Scenes/Main.unity";

    public EditorProject(bool withGame = true)
    {
        EditorLoop.Open(Directory.CreateDirectory(Path.Combine(Root, "Assets")).FullName);
        new Settings { User = { binary = Repo.Gasmirror } }.Save();
        Player = Prefab("Mage", 4000000001);
        Mover.syncDirection = SyncDirection.ClientToServer;
        Mover.syncInterval = 0.05f;
        SaveScene(Main, () =>
        {
            Manager = new GameObject("Network").AddComponent<NetworkManager>();
            Manager.playerPrefab = Player;
            Configure(Manager);
        });
        if (withGame) CopyArena("game.yaml", "abilities.yaml");
    }

    // Every path has characters that a shell or a command line could trip on.
    public string Root { get; } = Path.Combine(Repo.TempDir(), "Zoë's $game (1)");

    public GameObject Player { get; }

    public NetworkTransformReliable Mover => Player.GetComponent<NetworkTransformReliable>();

    public NetworkManager Manager { get; private set; } = null!;

    /// <summary>Runs whenever the main scene opens. The objects that it makes are part of that scene.</summary>
    public Action<NetworkManager> Configure { get; set; } = _ => { };

    public string Game => Path.Combine(Root, "Game");

    public string ManifestPath => Path.Combine(Game, "manifest.yaml");

    public string ContentPath => Path.Combine(Root, Exporter.ContentAsset);

    public static string Logged(LogType type) => string.Join("\n", UnityLoop.Logs.Where(log => log.Type == type).Select(log => log.Text));

    public static GameObject Prefab(string name, uint assetId)
    {
        GameObject prefab = UnityLoop.Prefab(name);
        MirrorLoop.SetAssetId(prefab.AddComponent<NetworkIdentity>(), assetId);
        prefab.AddComponent<NetworkTransformReliable>();
        prefab.AddComponent<AbilitySystemComponentMirror>();
        return prefab;
    }

    /// <summary>Makes an object with one component.</summary>
    public static T Place<T>(string name, Vector3 at = default, Vector3 euler = default, Component? parent = null) where T : Component
    {
        var made = new GameObject(name);
        made.transform.SetParent(parent?.transform, false);
        (made.transform.localPosition, made.transform.localRotation) = (at, Quaternion.Euler(euler));
        return made.AddComponent<T>();
    }

    public void CopyArena(params string[] files)
    {
        Directory.CreateDirectory(Game);
        foreach (string file in files) File.Copy(Repo.PathOf("examples/arena/" + file), Path.Combine(Game, file));
    }

    public void SaveScene(string path, Action contents, string file = "binary")
    {
        Files.Write(Path.Combine(Root, path), file);
        EditorLoop.SavedScenes[path] = contents;
        EditorBuildSettings.scenes = [.. EditorBuildSettings.scenes, new EditorBuildSettingsScene(path, true)];
    }

    public void OpenMain() => EditorSceneManager.OpenScene(Main, OpenSceneMode.Single);

    /// <summary>Exports, has the real binary check the game, and returns the manifest.</summary>
    public string Export()
    {
        string text = File.ReadAllText(GasMirrorProject.Export());
        var (status, output) = Repo.Run(Repo.Gasmirror, "check", Game);
        Assert.Equal(0, status, $"{output}\n{text}\nexit status");
        Assert.Equal("", Logged(LogType.Error));
        return text;
    }

    public string Refusal() => Assert.Throws<ExportException>(() => GasMirrorProject.Export()).Message;
}
