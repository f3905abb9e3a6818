#nullable disable
using System;
using System.Collections.Generic;

namespace Mirror
{
    public partial struct CommandMessage : NetworkMessage
    {
        public uint netId;
        public byte componentIndex;
        public ushort functionHash;
        public ArraySegment<byte> payload;
    }

    public abstract partial class NetworkBehaviour
    {
        // The Weaver would write this.
        static NetworkBehaviour() => Writer<CommandMessage>.write = (w, m) =>
        {
            Compression.CompressVarUInt(w, m.netId);
            w.WriteByte(m.componentIndex);
            w.WriteUShort(m.functionHash);
            Compression.CompressVarUInt(w, (ulong)m.payload.Count + 1);
            w.WriteBytes(m.payload.Array, m.payload.Offset, m.payload.Count);
        };

        public byte ComponentIndex => (byte)Array.IndexOf(netIdentity.NetworkBehaviours, this);
    }

    public sealed partial class NetworkIdentity
    {
        NetworkBehaviour[] behaviours;

        public NetworkBehaviour[] NetworkBehaviours => behaviours ??= GetComponentsInChildren<NetworkBehaviour>(true);
    }

    public abstract partial class NetworkConnection
    {
        readonly HashSet<NetworkIdentity> ownedNow = new HashSet<NetworkIdentity>();

        public HashSet<NetworkIdentity> owned
        {
            get
            {
                ownedNow.Clear();
                foreach (NetworkIdentity candidate in NetworkClient.spawned.Values)
                    if (candidate.isOwned) ownedNow.Add(candidate);
                return ownedNow;
            }
        }
    }

    public static partial class NetworkWriterExtensions
    {
        public static void WriteInt(this NetworkWriter writer, int value) => BitConverter.TryWriteBytes(writer.Extend(4), value);
    }
}
