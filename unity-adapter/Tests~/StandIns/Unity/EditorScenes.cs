#nullable disable
using System;
using System.Collections.Generic;
using System.Linq;
using StandIns;
using UnityEngine;
using UnityEngine.SceneManagement;

namespace StandIns
{
    /// <summary>A scene in the hierarchy.</summary>
    public sealed class OpenScene
    {
        public string Path = "";
        public bool Loaded;

        /// <summary>It holds what the Navigation window baked into the scene.</summary>
        public UnityEngine.AI.NavMeshSettings Navigation { get; private set; } = new UnityEngine.AI.NavMeshSettings();

        public static List<OpenScene> All { get; } = new List<OpenScene>();

        public Scene Scene => new Scene { State = this };

        public static OpenScene Of(Scene scene) => scene.State;

        /// <summary>Takes in the objects that the action makes.</summary>
        public void Fill(Action build)
        {
            var before = new HashSet<GameObject>(UnityLoop.Objects);
            build();
            foreach (GameObject made in UnityLoop.Objects.Where(o => !o.Asset && !before.Contains(o))) made.Home = this;
            Loaded = true;
        }

        public void Unload()
        {
            foreach (GameObject root in Scene.GetRootGameObjects()) UnityLoop.Destroy(root);
            Navigation = new UnityEngine.AI.NavMeshSettings();
            Loaded = false;
        }
    }

    public static partial class UnityLoop
    {
        public static string DataPath { get; set; }
        public static bool BatchMode { get; set; }
    }
}

namespace UnityEngine
{
    public sealed partial class GameObject
    {
        internal OpenScene Home;

        public Scene scene => new Scene { State = transform.root.gameObject.Home };
        public string tag { get; set; } = "Untagged";

        public bool CompareTag(string tag) => this.tag == tag;
    }

    public partial class Application
    {
        public static string dataPath => UnityLoop.DataPath;
        public static bool isBatchMode => UnityLoop.BatchMode;
        public static string unityVersion => "2021.3.0f1";
    }
}

namespace UnityEngine.SceneManagement
{
    public partial struct Scene
    {
        internal OpenScene State;

        public string path => State?.Path;
        public bool isLoaded => IsValid() && State.Loaded;

        public bool IsValid() => OpenScene.All.Contains(State);

        public GameObject[] GetRootGameObjects()
        {
            OpenScene home = isLoaded ? State : throw new ArgumentException("The scene is not loaded.");
            return UnityLoop.Objects.Where(o => o.Home == home && o.transform.parent is null).ToArray();
        }
    }

    public partial class SceneManager
    {
        public static int sceneCount => OpenScene.All.Count;

        static OpenScene chosen;

        public static Scene GetActiveScene() => (chosen is { Scene: { isLoaded: true } } ? chosen : OpenScene.All.Find(s => s.Loaded))?.Scene ?? default;

        public static bool SetActiveScene(Scene scene)
        {
            chosen = scene.isLoaded ? scene.State : throw new ArgumentException("SceneManager.SetActiveScene failed; invalid scene");
            return true;
        }

        public static Scene GetSceneAt(int index) => OpenScene.All[index].Scene;
        public static Scene GetSceneByPath(string scenePath) => OpenScene.All.Find(s => s.Path == scenePath)?.Scene ?? default;
    }
}
