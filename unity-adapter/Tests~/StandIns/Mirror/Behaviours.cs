#nullable disable
using System;
using System.Collections.Generic;
using StandIns;
using UnityEngine;

namespace Mirror
{
    public enum SyncMode { Observers, Owner }
    public enum SyncDirection { ServerToClient, ClientToServer }
    public enum PlayerSpawnMethod { Random, RoundRobin }

    public sealed partial class NetworkIdentity : MonoBehaviour
    {
        public ulong sceneId;
        public bool serverOnly;
        [SerializeField] uint _assetId;

        public uint assetId { get => _assetId; internal set => _assetId = value; }
        public uint netId { get; internal set; }
        public bool isClient { get; internal set; }
        public bool isOwned { get; internal set; }
        public bool isLocalPlayer { get; internal set; }

        public static uint AssetGuidToUint(Guid guid) => (uint)guid.GetHashCode();
    }

    public abstract partial class NetworkBehaviour : MonoBehaviour
    {
        public SyncDirection syncDirection;
        public SyncMode syncMode;
        public float syncInterval;

        public NetworkIdentity netIdentity => GetComponentInParent<NetworkIdentity>(true);
        public uint netId => netIdentity.netId;
        public bool isClient => netIdentity.isClient;
        public bool isOwned => netIdentity.isOwned;
        public bool isLocalPlayer => netIdentity.isLocalPlayer;

        public virtual void OnStartClient() { }
        public virtual void OnStopClient() { }
        public virtual void OnStartLocalPlayer() { }
        public virtual void OnStopLocalPlayer() { }
    }

    public partial class NetworkStartPosition : MonoBehaviour { }

    public abstract partial class NetworkAuthenticator : MonoBehaviour
    {
        internal Action Accepted;

        public virtual void OnStartClient() { }
        public virtual void OnClientAuthenticate() { }
        protected void ClientAccept() => Accepted();
        protected void ClientReject() => Transport.active.ClientDisconnect();
    }

    public partial class NetworkManager : MonoBehaviour
    {
        public int sendRate = 60;
        public Transport transport;
        public string networkAddress = "localhost", offlineScene = "", onlineScene = "";
        public NetworkAuthenticator authenticator;
        public GameObject playerPrefab;
        public bool autoCreatePlayer = true;
        public PlayerSpawnMethod playerSpawnMethod;
        public List<GameObject> spawnPrefabs = new List<GameObject>();

        public static NetworkManager singleton { get; internal set; }

        public virtual void Awake() => (singleton, Transport.active) = (this, transport);

        public void StartClient()
        {
            Transport.active = transport;
            NetworkClient.OnConnectedEvent = Authenticated;
            if (authenticator != null)
            {
                authenticator.Accepted = Authenticated;
                authenticator.OnStartClient();
                NetworkClient.OnConnectedEvent = authenticator.OnClientAuthenticate;
            }
            NetworkClient.OnErrorEvent = null;
            NetworkClient.OnDisconnectedEvent = () =>
            {
                OnClientDisconnect();
                NetworkClient.Shutdown();
                if (offlineScene != "") MirrorLoop.OfflineSceneLoads++;
            };
            if (playerPrefab != null) NetworkClient.RegisterPrefab(playerPrefab);
            spawnPrefabs.ForEach(NetworkClient.RegisterPrefab);
            NetworkClient.Connect(networkAddress);
        }

        public void StartClient(Uri uri)
        {
            networkAddress = uri.Host;
            StartClient();
        }

        public void StopClient() => NetworkClient.Disconnect();

        public virtual void OnClientConnect()
        {
            NetworkClient.Ready();
            if (autoCreatePlayer) NetworkClient.AddPlayer();
        }

        public virtual void OnClientDisconnect() { }

        void Authenticated()
        {
            NetworkClient.connection.isAuthenticated = true;
            OnClientConnect();
        }
    }
}
