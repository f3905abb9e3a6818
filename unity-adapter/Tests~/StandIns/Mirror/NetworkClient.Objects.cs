#nullable disable
using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;
using Object = UnityEngine.Object;

namespace Mirror
{
    public static partial class NetworkClient
    {
        public static readonly Dictionary<uint, NetworkIdentity> spawned = new Dictionary<uint, NetworkIdentity>();
        public static readonly Dictionary<uint, GameObject> prefabs = new Dictionary<uint, GameObject>();

        public static NetworkIdentity localPlayer { get; private set; }

        public static void RegisterPrefab(GameObject prefab) => prefabs[prefab.GetComponent<NetworkIdentity>().assetId] = prefab;

        public static void RegisterPrefab(GameObject prefab, uint newAssetId)
        {
            prefab.GetComponent<NetworkIdentity>().assetId = newAssetId;
            RegisterPrefab(prefab);
        }

        // For an object that the client has already, it sets the pose and the flags, and repeats no start.
        internal static void Spawn(SpawnMessage m)
        {
            if (!spawned.TryGetValue(m.netId, out NetworkIdentity identity)) identity = Make(m);
            if (identity == null)
            {
                Debug.LogError($"The scene object {m.sceneId} is in no loaded scene.");
                return;
            }
            (bool wasStarted, bool wasPlayer) = (identity.isClient, identity.isLocalPlayer);
            spawned[m.netId] = identity;
            identity.gameObject.SetActive(true);
            identity.transform.SetPositionAndRotation(m.position, m.rotation);
            if (m.isLocalPlayer) connection.identity = localPlayer = identity;
            (identity.netId, identity.isClient, identity.isOwned, identity.isLocalPlayer) = (m.netId, true, m.isOwner, localPlayer == identity);
            if (!wasStarted) Each(identity, b => b.OnStartClient());
            if (identity.isLocalPlayer && !wasPlayer) Each(identity, b => b.OnStartLocalPlayer());
        }

        internal static void Destroyed(NetworkIdentity identity)
        {
            if (ReferenceEquals(localPlayer, identity)) localPlayer = null;
            if (ReferenceEquals(spawned.GetValueOrDefault(identity.netId), identity)) spawned.Remove(identity.netId);
        }

        static void HandleObjects()
        {
            ReplaceHandler<SpawnMessage>(Spawn);
            ReplaceHandler<ChangeOwnerMessage>(ChangeOwner);
            ReplaceHandler<ObjectDestroyMessage>(m => Despawn(m.netId));
            ReplaceHandler<ObjectHideMessage>(m => Despawn(m.netId));
        }

        static void ForgetObjects()
        {
            spawned.Keys.ToList().ForEach(Despawn);
            prefabs.Clear();
        }

        static NetworkIdentity Make(SpawnMessage m) => m.sceneId != 0
            ? Resources.FindObjectsOfTypeAll<NetworkIdentity>().SingleOrDefault(i => i.sceneId == m.sceneId)
            : Object.Instantiate(prefabs[m.assetId], m.position, m.rotation).GetComponent<NetworkIdentity>();

        static void ChangeOwner(ChangeOwnerMessage m)
        {
            if (!spawned.TryGetValue(m.netId, out NetworkIdentity identity))
            {
                Debug.LogError($"The object {m.netId}, whose owner changes, is not spawned.");
                return;
            }
            bool wasPlayer = identity.isLocalPlayer;
            if (wasPlayer && !m.isLocalPlayer) Each(identity, b => b.OnStopLocalPlayer());
            (identity.isOwned, identity.isLocalPlayer) = (m.isOwner, m.isLocalPlayer);
            if (m.isLocalPlayer) localPlayer = identity;
            else if (localPlayer == identity) localPlayer = null;
            if (m.isLocalPlayer && !wasPlayer) Each(identity, b => b.OnStartLocalPlayer());
        }

        // A prefab's instance stays the local player until Unity destroys it, at the end of the frame.
        static void Despawn(uint netId)
        {
            if (!spawned.TryGetValue(netId, out NetworkIdentity identity) || identity == null)
            {
                spawned.Remove(netId);
                return;
            }
            if (identity.isLocalPlayer) Each(identity, b => b.OnStopLocalPlayer());
            Each(identity, b => b.OnStopClient());
            spawned.Remove(netId);
            if (identity.sceneId == 0)
            {
                Object.Destroy(identity.gameObject);
                return;
            }
            identity.gameObject.SetActive(false);
            if (localPlayer == identity) localPlayer = null;
            (identity.netId, identity.isClient, identity.isOwned, identity.isLocalPlayer) = (0, false, false, false);
        }

        static void Each(NetworkIdentity identity, Action<NetworkBehaviour> call) =>
            Array.ForEach(identity.GetComponentsInChildren<NetworkBehaviour>(true), call);
    }

    public sealed partial class NetworkIdentity
    {
        // An object that goes with its scene gets no OnStopClient.
        void OnDestroy() => NetworkClient.Destroyed(this);
    }
}
