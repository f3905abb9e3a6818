#nullable disable
using System;
using System.Collections.Generic;
using UnityEngine;

namespace Mirror
{
    public partial interface NetworkMessage { }

    public partial struct ReadyMessage : NetworkMessage { }
    public partial struct AddPlayerMessage : NetworkMessage { }
    public partial struct NotReadyMessage : NetworkMessage { }
    public partial struct EntityStateMessageUnreliableBaseline : NetworkMessage { }
    public partial struct TimeSnapshotMessage : NetworkMessage { }

    public partial struct NetworkPingMessage : NetworkMessage
    {
        public double localTime, predictedTimeAdjusted;
    }

    public partial struct NetworkPongMessage : NetworkMessage
    {
        public double localTime, predictionErrorUnadjusted, predictionErrorAdjusted;
    }

    public partial struct SpawnMessage : NetworkMessage
    {
        public uint netId, assetId;
        public ulong sceneId;
        public Vector3 position;
        public Quaternion rotation;
        public bool isOwner { get; set; }
        public bool isLocalPlayer { get; set; }
    }

    public enum SceneOperation : byte { Normal, LoadAdditive, UnloadAdditive }

    public partial struct SceneMessage : NetworkMessage
    {
        public string sceneName;
        public SceneOperation sceneOperation;
    }

    public partial struct ChangeOwnerMessage : NetworkMessage
    {
        public uint netId;
        public bool isOwner { get; set; }
        public bool isLocalPlayer { get; set; }
    }

    public partial struct ObjectDestroyMessage : NetworkMessage
    {
        public uint netId;
    }

    public partial struct ObjectHideMessage : NetworkMessage
    {
        public uint netId;
    }

    public static partial class NetworkMessageId<T> where T : struct, NetworkMessage
    {
        public static readonly ushort Id = typeof(T).FullName.GetStableHashCode16();
    }

    public static partial class NetworkMessages
    {
        public static readonly Dictionary<ushort, Type> Lookup = new Dictionary<ushort, Type>();
    }

    public static partial class NetworkDiagnostics
    {
        public readonly partial struct MessageInfo
        {
            public readonly NetworkMessage message;
            internal MessageInfo(NetworkMessage message) => this.message = message;
        }

        public static event Action<MessageInfo> OutMessageEvent, InMessageEvent;

        internal static void OnSend<T>(T message) where T : struct, NetworkMessage => OutMessageEvent?.Invoke(new MessageInfo(message));
        internal static void OnReceive<T>(T message) where T : struct, NetworkMessage => InMessageEvent?.Invoke(new MessageInfo(message));

        [RuntimeInitializeOnLoadMethod]
        static void ResetStatics() => OutMessageEvent = InMessageEvent = null;
    }
}
