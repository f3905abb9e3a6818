#nullable disable
using System;
using UnityEngine;

namespace Mirror
{
    public enum SyncMode { Observers, Owner }
    public enum SyncDirection { ServerToClient, ClientToServer }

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
}
