#nullable disable
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using StandIns;
using UnityEngine;
using UnityEngine.SceneManagement;
using Object = UnityEngine.Object;

namespace StandIns
{
    /// <summary>The assets under the current directory. A file holds its object's number, and a .meta its GUID.</summary>
    public static class Assets
    {
        internal static readonly List<Object> Contents = new List<Object>();

        /// <summary>Stands for OnValidate: it is given each imported asset and its GUID.</summary>
        public static Action<Object, string> Imported { get; set; }

        internal static string GuidOf(string path) => File.ReadAllLines(path + ".meta").Single(line => line.StartsWith("guid: ")).Substring(6);

        internal static Object Read(string path) => File.Exists(OnDisk(path)) ? Parse(path, File.ReadAllText(OnDisk(path))) : null;

        /// <summary>Puts an object in the project as it is, with its folders.</summary>
        public static void Add(Object asset, string path)
        {
            Directory.CreateDirectory(Path.GetDirectoryName(OnDisk(path)));
            File.WriteAllText(OnDisk(path), Contents.Count.ToString());
            Contents.Add(asset);
        }

        static string OnDisk(string path) => Path.Combine(UnityLoop.DataPath, "..", path);

        static Object Parse(string path, string text) => path.EndsWith(".txt") ? new TextAsset(text) : Contents[int.Parse(text)];

        internal static void Write(Object asset, string path)
        {
            File.WriteAllText(path, Contents.Count.ToString());
            Contents.Add(asset);
            Import(path);
        }

        internal static void Import(string path)
        {
            if (!File.Exists(path + ".meta")) File.WriteAllText(path + ".meta", $"guid: {Guid.NewGuid():N}\n");
            Read(path).name = Path.GetFileNameWithoutExtension(path);
            Imported?.Invoke(Read(path), GuidOf(path));
        }
    }
}

namespace UnityEditor
{
    public sealed partial class AssetDatabase
    {
        public static bool IsValidFolder(string path) => Directory.Exists(path);
        public static void CreateAsset(Object asset, string path) => Assets.Write(asset, path);
        public static T LoadAssetAtPath<T>(string assetPath) where T : Object => Assets.Read(assetPath) as T;

        public static string[] GetAllAssetPaths() => Directory.GetFileSystemEntries(UnityLoop.DataPath, "*", SearchOption.AllDirectories)
            .Where(path => !path.EndsWith(".meta")).Select(path => "Assets" + path[UnityLoop.DataPath.Length..].Replace('\\', '/')).ToArray();

        public static string CreateFolder(string parentFolder, string newFolderName)
        {
            Directory.CreateDirectory(Path.Combine(parentFolder, newFolderName));
            return Guid.NewGuid().ToString("N");
        }

        public static string GenerateUniqueAssetPath(string path) =>
            File.Exists(path) ? GenerateUniqueAssetPath(path.Insert(path.LastIndexOf('.'), " 1")) : path;

        public static string GUIDToAssetPath(string guid) =>
            Directory.GetFiles("Assets", "*.meta", SearchOption.AllDirectories).Select(meta => meta[..^5]).FirstOrDefault(path => Assets.GuidOf(path) == guid) ?? "";

        public static bool DeleteAsset(string path)
        {
            File.Delete(path);
            File.Delete(path + ".meta");
            return true;
        }
    }

    public partial class EditorUtility
    {
        public static void SetDirty(Object target) { }
        public static bool IsPersistent(Object target) => UnityLoop.IsAsset(target);
    }

    public sealed partial class PrefabUtility
    {
        public static GameObject SavePrefabAsset(GameObject asset) => asset;

        public static GameObject SaveAsPrefabAsset(GameObject instanceRoot, string assetPath)
        {
            Assets.Write(UnityLoop.CopyAsAsset(instanceRoot), assetPath);
            return AssetDatabase.LoadAssetAtPath<GameObject>(assetPath);
        }
    }

    public sealed partial class MenuItem
    {
        public MenuItem(string itemName, bool isValidateFunction) { }
    }
}

namespace UnityEditor.SceneManagement
{
    public enum NewSceneSetup { EmptyScene, DefaultGameObjects }

    public sealed partial class EditorSceneManager
    {
        public static bool SaveCurrentModifiedScenesIfUserWantsTo() => EditorLoop.DialogAnswer;
        public static Scene OpenScene(string scenePath) => OpenScene(scenePath, OpenSceneMode.Single);

        public static Scene NewScene(NewSceneSetup setup)
        {
            while (sceneCount > 0) CloseScene(GetSceneAt(0), true);
            var scene = new OpenScene { Loaded = true };
            StandIns.OpenScene.All.Add(scene);
            if (setup == NewSceneSetup.DefaultGameObjects) new GameObject("Main Camera").AddComponent<Camera>();
            return scene.Scene;
        }

        public static bool SaveScene(Scene scene, string dstScenePath)
        {
            UnityLoop.Adopt(StandIns.OpenScene.Of(scene));
            StandIns.OpenScene.Of(scene).Path = dstScenePath;
            GameObject[] saved = scene.GetRootGameObjects().Select(UnityLoop.CopyAsAsset).ToArray();
            EditorLoop.SavedScenes[dstScenePath] = () => Array.ForEach(saved, root => Object.Instantiate(root).name = root.name);
            File.WriteAllText(dstScenePath, "");
            return true;
        }
    }
}
