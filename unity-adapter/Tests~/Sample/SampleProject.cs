using GasMirror.Arena.Editor;
using Mirror;
using StandIns;
using UnityEditor;
using UnityEngine;

namespace GasMirror.Tests;

/// <summary>An empty Unity project, which like a real one is the current directory.</summary>
internal sealed class SampleProject : IDisposable
{
    public const string Scene = "Assets/GasMirrorArena/Arena.unity", MagePath = "Assets/GasMirrorArena/Mage.prefab";

    private readonly string before = Environment.CurrentDirectory;

    public SampleProject()
    {
        Environment.CurrentDirectory = Repo.TempDir();
        EditorLoop.Open(Directory.CreateDirectory("Assets").FullName);
        EditorLoop.DialogAnswer = true;
        Assets.Imported = (asset, guid) =>
        {
            if (asset is GameObject prefab && prefab.TryGetComponent(out NetworkIdentity identity))
                MirrorLoop.SetAssetId(identity, NetworkIdentity.AssetGuidToUint(new Guid(guid)));
        };
    }

    public static GameObject Mage => AssetDatabase.LoadAssetAtPath<GameObject>(MagePath);

    public static SampleProject Built()
    {
        var project = new SampleProject();
        ArenaBuilder.Build();
        return project;
    }

    /// <summary>The active components of a type in the scene.</summary>
    public static T[] All<T>() where T : Component => [.. Resources.FindObjectsOfTypeAll<T>().Where(c => c.gameObject.activeInHierarchy)];

    public void Dispose()
    {
        UnityLoop.Reset();
        UnityLoop.Pipeline = null;
        Assets.Imported = null;
        Hands.Held.Clear();
        Hands.Pressed = KeyCode.None;
        Environment.CurrentDirectory = before;
    }
}
