#nullable disable
using System;
using System.Linq;
using System.Reflection;
using System.Runtime.CompilerServices;
using Mirror;
using UnityEngine;

namespace StandIns
{
    /// <summary>Does for tests what Mirror's Weaver and its place in the player loop do.</summary>
    public static partial class MirrorLoop
    {
        static double nextPing;

        /// <summary>The server's time that transforms show: here, that of the latest batch.</summary>
        public static double Timeline { get; internal set; }

        /// <summary>How often a manager would have gone to its offline scene.</summary>
        public static int OfflineSceneLoads { get; internal set; }

        /// <summary>The release of Mirror whose traits the stand-ins have.</summary>
        public static Version Release { get; set; } = new Version(96, 11, 0);

        /// <summary>Whether a Mirror server runs in this process.</summary>
        public static bool Hosting { get => NetworkServer.active; set => NetworkServer.active = value; }

        /// <summary>Enters Play mode, as Mirror v96.11.0.</summary>
        public static void Play(Action scene, params Assembly[] assemblies)
        {
            (nextPing, Hosting, OfflineSceneLoads) = (0, false, 0);
            Release = new Version(96, 11, 0);
            NetworkMessages.Lookup.Clear();
            WeaveMirror();
            foreach (Assembly assembly in assemblies) Weave(assembly);
            UnityLoop.Play(scene, assemblies.Append(typeof(MirrorLoop).Assembly).ToArray());
        }

        public static void Frame(float delta)
        {
            SceneLoader.Advance();
            UnityLoop.Frame(delta, EarlyUpdate, LateUpdate);
        }

        public static bool Since(int major, int minor, int patch) =>
            (Release.Major, Release.Minor, Release.Build).CompareTo((major, minor, patch)) >= 0;

        public static void SetAssetId(NetworkIdentity identity, uint assetId) => identity.assetId = assetId;

        /// <summary>Takes a message that has no type here.</summary>
        public static void Handle(ushort id, Action<NetworkReader> handler) => NetworkClient.Handlers[id] = handler;

        public static void Spawn(SpawnMessage message) => NetworkClient.Spawn(message);

        static void EarlyUpdate()
        {
            if (Transport.active != null) Transport.active.ClientEarlyUpdate();
            NetworkLoop.OnEarlyUpdate?.Invoke();
        }

        static void LateUpdate()
        {
            NetworkLoop.OnLateUpdate?.Invoke();
            if (NetworkClient.isConnected && NetworkTime.localTime >= nextPing) Ping();
            if (Transport.active != null) Transport.active.ClientLateUpdate();
        }

        static void Ping()
        {
            nextPing = NetworkTime.localTime + 0.1;
            NetworkClient.connection.Send(new NetworkPingMessage { localTime = NetworkTime.localTime }, Channels.Unreliable);
        }

        static void Weave(Assembly assembly)
        {
            foreach (MethodInfo method in assembly.GetExportedTypes().SelectMany(t => t.GetMethods(BindingFlags.Public | BindingFlags.Static)))
            {
                if (!method.IsDefined(typeof(ExtensionAttribute))) continue;
                ParameterInfo[] p = method.GetParameters();
                if (p.Length == 2 && p[0].ParameterType == typeof(NetworkWriter)) Register(typeof(Writer<>), p[1].ParameterType, method);
                if (p.Length == 1 && p[0].ParameterType == typeof(NetworkReader)) Register(typeof(Reader<>), method.ReturnType, method);
            }
        }

        static void Register(Type holder, Type value, MethodInfo method)
        {
            FieldInfo field = holder.MakeGenericType(value).GetFields().Single();
            field.SetValue(null, method.CreateDelegate(field.FieldType));
        }

        static void WeaveMirror()
        {
            Writer<ReadyMessage>.write = (w, m) => { };
            Writer<AddPlayerMessage>.write = (w, m) => { };
            Writer<TimeSnapshotMessage>.write = (w, m) =>
            {
                if (Since(96, 11, 0)) w.WriteDouble(Time.time);
            };
            Writer<ChangeOwnerMessage>.write = WriteChangeOwner;
            Writer<NetworkPingMessage>.write = (w, m) =>
            {
                w.WriteDouble(m.localTime);
                w.WriteDouble(m.predictedTimeAdjusted);
            };
            Writer<NetworkPongMessage>.write = (w, m) =>
            {
                w.WriteDouble(m.localTime);
                w.WriteDouble(m.predictionErrorUnadjusted);
                w.WriteDouble(m.predictionErrorAdjusted);
            };
            Reader<NetworkPingMessage>.read = r => new NetworkPingMessage { localTime = r.ReadDouble(), predictedTimeAdjusted = r.ReadDouble() };
            Reader<NetworkPongMessage>.read = r => new NetworkPongMessage
            {
                localTime = r.ReadDouble(), predictionErrorUnadjusted = r.ReadDouble(), predictionErrorAdjusted = r.ReadDouble(),
            };
            Reader<ObjectDestroyMessage>.read = r => new ObjectDestroyMessage { netId = (uint)Compression.DecompressVarUInt(r) };
            Reader<ObjectHideMessage>.read = r => new ObjectHideMessage { netId = (uint)Compression.DecompressVarUInt(r) };
            Reader<SpawnMessage>.read = ReadSpawn;
            Reader<ChangeOwnerMessage>.read = ReadChangeOwner;
            Reader<NotReadyMessage>.read = _ => default;
            Reader<SceneMessage>.read = r => new SceneMessage
            {
                sceneName = System.Text.Encoding.UTF8.GetString(r.ReadBytesSegment(r.ReadUShort() - 1)), sceneOperation = (SceneOperation)r.ReadByte(),
            };
        }

        static void WriteChangeOwner(NetworkWriter w, ChangeOwnerMessage m)
        {
            Compression.CompressVarUInt(w, m.netId);
            (int owner, int player) = (m.isOwner ? 1 : 0, m.isLocalPlayer ? 1 : 0);
            if (Since(94, 12, 1)) w.WriteByte((byte)(owner | player << 1));
            else w.WriteUShort((ushort)(owner | player << 8));
        }

        static ChangeOwnerMessage ReadChangeOwner(NetworkReader r)
        {
            uint netId = (uint)Compression.DecompressVarUInt(r);
            byte flags = r.ReadByte();
            return new ChangeOwnerMessage { netId = netId, isOwner = (flags & 1) != 0, isLocalPlayer = (flags & 2) != 0 };
        }

        static SpawnMessage ReadSpawn(NetworkReader r)
        {
            uint netId = (uint)Compression.DecompressVarUInt(r);
            byte flags = r.ReadByte();
            return new SpawnMessage
            {
                netId = netId, isOwner = (flags & 1) != 0, isLocalPlayer = (flags & 2) != 0,
                sceneId = Compression.DecompressVarUInt(r), assetId = (uint)Compression.DecompressVarUInt(r),
                position = r.ReadVector3(), rotation = r.ReadQuaternion(),
            };
        }
    }
}
