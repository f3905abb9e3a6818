#nullable disable
using System;
using System.Collections.Generic;
using System.Linq;
using StandIns;
using UnityEngine;
using Object = UnityEngine.Object;

namespace Mirror
{
    public static partial class NetworkClient
    {
        public static readonly Dictionary<uint, NetworkIdentity> spawned = new Dictionary<uint, NetworkIdentity>();
        public static readonly Dictionary<uint, GameObject> prefabs = new Dictionary<uint, GameObject>();
        public static Action OnConnectedEvent, OnDisconnectedEvent;
        public static Action<TransportError, string> OnErrorEvent;
        public static bool ready, isLoadingScene;

        internal static readonly Dictionary<ushort, Action<NetworkReader>> Handlers = new Dictionary<ushort, Action<NetworkReader>>();
        static readonly NetworkReader Batch = new NetworkReader(default), Body = new NetworkReader(default);

        public static NetworkConnectionToServer connection { get; private set; }
        public static NetworkIdentity localPlayer { get; private set; }
        public static bool isConnecting { get; private set; }
        public static bool isConnected { get; private set; }
        public static bool active => isConnecting || isConnected;
        public static bool activeHost => active && NetworkServer.active;

        public static void RegisterPrefab(GameObject prefab) => prefabs[prefab.GetComponent<NetworkIdentity>().assetId] = prefab;

        public static void RegisterPrefab(GameObject prefab, uint newAssetId)
        {
            prefab.GetComponent<NetworkIdentity>().assetId = newAssetId;
            RegisterPrefab(prefab);
        }

        public static void ReplaceHandler<T>(Action<T> handler, bool requireAuthentication = true) where T : struct, NetworkMessage =>
            Handlers[NetworkMessageId<T>.Id] = reader =>
            {
                T message = reader.Read<T>();
                NetworkDiagnostics.OnReceive(message);
                handler(message);
            };

        public static bool UnregisterHandler<T>() where T : struct, NetworkMessage => Handlers.Remove(NetworkMessageId<T>.Id);

        public static void Connect(string address)
        {
            ReplaceHandler<SpawnMessage>(Spawn);
            ReplaceHandler<ObjectDestroyMessage>(m => Despawn(m.netId));
            ReplaceHandler<ObjectHideMessage>(m => Despawn(m.netId));
            ReplaceHandler<NetworkPongMessage>(_ => { });
            ReplaceHandler<NetworkPingMessage>(m => connection.Send(new NetworkPongMessage { localTime = m.localTime }));
            Transport transport = Transport.active;
            transport.OnClientConnected = transport.OnClientConnected - Connected + Connected;
            transport.OnClientDisconnected = transport.OnClientDisconnected - Disconnected + Disconnected;
            transport.OnClientError = transport.OnClientError - Failed + Failed;
            transport.OnClientDataReceived = transport.OnClientDataReceived - Receive + Receive;
            isConnecting = true;
            transport.ClientConnect(address);
            connection = new NetworkConnectionToServer();
        }

        public static bool Ready()
        {
            ready = true;
            connection.Send(new ReadyMessage());
            return true;
        }

        public static bool AddPlayer()
        {
            connection.Send(new AddPlayerMessage());
            return true;
        }

        public static void Disconnect()
        {
            if (!active) return;
            isConnecting = isConnected = ready = false;
            Transport.active.ClientDisconnect();
        }

        [RuntimeInitializeOnLoadMethod(RuntimeInitializeLoadType.BeforeSceneLoad)]
        public static void Shutdown()
        {
            spawned.Keys.ToList().ForEach(Despawn);
            prefabs.Clear();
            Handlers.Clear();
            isConnecting = isConnected = ready = isLoadingScene = false;
            (connection, localPlayer, OnConnectedEvent, OnDisconnectedEvent, OnErrorEvent) = (null, null, null, null, null);
            MirrorLoop.Timeline = 0;
        }

        static void Connected()
        {
            (isConnecting, isConnected) = (false, true);
            OnConnectedEvent?.Invoke();
        }

        static void Failed(TransportError error, string reason) => OnErrorEvent?.Invoke(error, reason);

        static void Disconnected()
        {
            OnDisconnectedEvent?.Invoke();
            isConnecting = isConnected = ready = false;
            connection = null;
        }

        // Unlike Mirror, it passes over a message that has no handler.
        static void Receive(ArraySegment<byte> data, int channelId)
        {
            Batch.SetBuffer(data);
            MirrorLoop.Timeline = connection.remoteTimeStamp = Batch.ReadDouble();
            while (Batch.Remaining > 0)
            {
                Body.SetBuffer(Batch.ReadBytesSegment((int)Compression.DecompressVarUInt(Batch)));
                if (Handlers.TryGetValue(Body.ReadUShort(), out Action<NetworkReader> handler)) handler(Body);
            }
        }

        internal static void Spawn(SpawnMessage m)
        {
            if (spawned.ContainsKey(m.netId)) return;
            NetworkIdentity identity = m.sceneId != 0
                ? Resources.FindObjectsOfTypeAll<NetworkIdentity>().Single(i => i.sceneId == m.sceneId)
                : Object.Instantiate(prefabs[m.assetId], m.position, m.rotation).GetComponent<NetworkIdentity>();
            (identity.netId, identity.isClient, identity.isOwned, identity.isLocalPlayer) = (m.netId, true, m.isOwner, m.isLocalPlayer);
            spawned[m.netId] = identity;
            if (m.isLocalPlayer) localPlayer = identity;
            identity.gameObject.SetActive(true);
            Each(identity, b => b.OnStartClient());
            if (m.isLocalPlayer) Each(identity, b => b.OnStartLocalPlayer());
        }

        static void Despawn(uint netId)
        {
            if (!spawned.Remove(netId, out NetworkIdentity identity) || identity == null) return;
            if (identity.isLocalPlayer) Each(identity, b => b.OnStopLocalPlayer());
            Each(identity, b => b.OnStopClient());
            if (identity.sceneId == 0)
            {
                Object.Destroy(identity.gameObject);
                return;
            }
            identity.gameObject.SetActive(false);
            (identity.netId, identity.isClient, identity.isOwned) = (0, false, false);
        }

        static void Each(NetworkIdentity identity, Action<NetworkBehaviour> call) =>
            Array.ForEach(identity.GetComponentsInChildren<NetworkBehaviour>(true), call);
    }
}
