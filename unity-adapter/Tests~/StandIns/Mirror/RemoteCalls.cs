#nullable disable
using System.Collections.Generic;
using System.Linq;
using StandIns;

namespace Mirror
{
    public static partial class Extensions
    {
        public static ushort GetStableHashCode16(this string text) => unchecked((ushort)(Hash(text) >> 16 ^ Hash(text)));

        internal static uint Hash(string text) => text.Aggregate(0x811c9dc5u, (hash, c) => unchecked((hash ^ (byte)c) * 0x1000193));
    }
}

namespace Mirror.RemoteCalls
{
    public delegate void RemoteCallDelegate(NetworkBehaviour obj, NetworkReader reader);

    public static partial class RemoteProcedureCalls
    {
        static readonly Dictionary<string, RemoteCallDelegate> BySignature = new Dictionary<string, RemoteCallDelegate>();

        public static void RegisterRpc(System.Type componentType, string functionFullName, RemoteCallDelegate func) => BySignature[functionFullName] = func;

        public static RemoteCallDelegate GetDelegate(ushort functionHash) => BySignature.FirstOrDefault(call => IdOf(call.Key) == functionHash).Value;

        static ushort IdOf(string signature) => MirrorLoop.Since(96, 9, 21) ? signature.GetStableHashCode16() : unchecked((ushort)Extensions.Hash(signature));
    }
}
