#nullable disable
using System;
using System.Collections.Generic;
using StandIns;
using UnityEngine;
using UnityEngine.SceneManagement;

namespace Mirror
{
    public enum PlayerSpawnMethod { Random, RoundRobin }

    public abstract partial class NetworkAuthenticator : MonoBehaviour
    {
        internal Action Accepted;

        public virtual void OnStartClient() { }
        public virtual void OnClientAuthenticate() { }
        protected void ClientAccept() => Accepted();
        protected void ClientReject() => NetworkClient.connection.Disconnect();
    }

    public partial class NetworkManager : MonoBehaviour
    {
        public static AsyncOperation loadingSceneAsync;

        public int sendRate = 60;
        public Transport transport;
        public string networkAddress = "localhost", offlineScene = "", onlineScene = "";
        public NetworkAuthenticator authenticator;
        public GameObject playerPrefab;
        public bool autoCreatePlayer = true;
        public PlayerSpawnMethod playerSpawnMethod;
        public List<GameObject> spawnPrefabs = new List<GameObject>();

        bool started, awaitsScene;
        SceneOperation lastOperation;

        public static NetworkManager singleton { get; internal set; }
        public static string networkSceneName { get; protected set; } = "";

        public virtual void Awake() => (singleton, Transport.active) = (this, transport);

        public void StartClient()
        {
            if (NetworkClient.active)
            {
                Debug.LogWarning("The client is started twice.");
                return;
            }
            started = true;
            Transport.active = transport;
            NetworkClient.OnConnectedEvent = Authenticated;
            if (authenticator != null)
            {
                authenticator.Accepted = Authenticated;
                authenticator.OnStartClient();
                NetworkClient.OnConnectedEvent = authenticator.OnClientAuthenticate;
            }
            NetworkClient.OnErrorEvent = null;
            NetworkClient.OnDisconnectedEvent = WindUp;
            NetworkClient.ReplaceHandler<NotReadyMessage>(_ => NetworkClient.ready = false);
            NetworkClient.ReplaceHandler<SceneMessage>(ChangeScene);
            if (playerPrefab != null) NetworkClient.RegisterPrefab(playerPrefab);
            spawnPrefabs.ForEach(NetworkClient.RegisterPrefab);
            NetworkClient.Connect(networkAddress);
        }

        public void StartClient(Uri uri)
        {
            networkAddress = uri.Host;
            StartClient();
        }

        public void StopClient()
        {
            if (started) NetworkClient.Disconnect();
        }

        public virtual void OnClientConnect()
        {
            if (awaitsScene) return;
            if (!NetworkClient.ready) NetworkClient.Ready();
            if (autoCreatePlayer) NetworkClient.AddPlayer();
        }

        public virtual void OnClientDisconnect() { }

        public virtual void OnClientSceneChanged()
        {
            if (!NetworkClient.connection.isAuthenticated) return;
            if (!NetworkClient.ready) NetworkClient.Ready();
            if (lastOperation == SceneOperation.Normal && autoCreatePlayer && NetworkClient.localPlayer == null) NetworkClient.AddPlayer();
        }

        public virtual void LateUpdate()
        {
            if (loadingSceneAsync == null || !loadingSceneAsync.isDone) return;
            NetworkClient.isLoadingScene = false;
            if (NetworkClient.isConnected) OnClientSceneChanged();
            loadingSceneAsync = null;
        }

        public virtual void OnApplicationQuit()
        {
            if (NetworkClient.isConnected) StopClient();
            ResetStatics();
        }

        [RuntimeInitializeOnLoadMethod(RuntimeInitializeLoadType.BeforeSceneLoad)]
        public static void ResetStatics()
        {
            if (singleton != null) singleton.StopClient();
            (singleton, loadingSceneAsync, networkSceneName) = (null, null, "");
        }

        void Authenticated()
        {
            NetworkClient.connection.isAuthenticated = true;
            awaitsScene = onlineScene != "" && onlineScene != offlineScene && onlineScene != SceneLoader.ActivePath;
            OnClientConnect();
        }

        void WindUp()
        {
            if (!started) return;
            OnClientDisconnect();
            started = false;
            NetworkClient.Shutdown();
            if (offlineScene != "") MirrorLoop.OfflineSceneLoads++;
            networkSceneName = "";
        }

        void ChangeScene(SceneMessage m)
        {
            lastOperation = m.sceneOperation;
            bool needless = m.sceneOperation == (SceneManager.GetSceneByPath(m.sceneName).IsValid() ? SceneOperation.LoadAdditive : SceneOperation.UnloadAdditive);
            if (needless)
            {
                Debug.LogWarning($"{m.sceneOperation} has nothing to do for {m.sceneName}.");
                return;
            }
            NetworkClient.isLoadingScene = true;
            loadingSceneAsync = m.sceneOperation == SceneOperation.UnloadAdditive
                ? SceneLoader.Unload(m.sceneName)
                : SceneLoader.Load(m.sceneName, m.sceneOperation == SceneOperation.LoadAdditive);
            if (m.sceneOperation == SceneOperation.Normal) networkSceneName = m.sceneName;
        }
    }
}
