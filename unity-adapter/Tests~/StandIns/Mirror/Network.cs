#nullable disable
using System;
using StandIns;
using UnityEngine;

namespace Mirror
{
    public static partial class Channels
    {
        public const int Reliable = 0, Unreliable = 1;
    }

    public enum TransportError : byte { DnsResolve, Refused, Timeout, Congestion, InvalidReceive, InvalidSend, ConnectionClosed, Unexpected }

    public abstract partial class Transport : MonoBehaviour
    {
        public static Transport active;
        public Action OnClientConnected, OnClientDisconnected;
        public Action<ArraySegment<byte>, int> OnClientDataReceived;
        public Action<TransportError, string> OnClientError;

        public abstract void ClientConnect(string address);
        public abstract void ClientSend(ArraySegment<byte> segment, int channelId = Channels.Reliable);
        public abstract void ClientDisconnect();
        public virtual void ClientConnect(Uri uri) => ClientConnect(uri.Host);
        public virtual bool ClientConnected() => false;
        public virtual int GetMaxPacketSize(int channelId = Channels.Reliable) => 1 << 14;
        public virtual void ClientEarlyUpdate() { }
        public virtual void ClientLateUpdate() { }
        public virtual void Shutdown() { }
        public virtual void OnApplicationQuit() => Shutdown();
    }

    public abstract partial class NetworkConnection
    {
        readonly NetworkWriter body = new NetworkWriter(), batch = new NetworkWriter();

        internal NetworkConnection() { }

        public bool isAuthenticated, isReady;

        public NetworkIdentity identity { get; internal set; }
        public double remoteTimeStamp { get; internal set; }

        // Each message is a batch of its own, and leaves at once.
        public void Send<T>(T message, int channelId = Channels.Reliable) where T : struct, NetworkMessage
        {
            NetworkDiagnostics.OnSend(message);
            body.Reset();
            body.WriteUShort(NetworkMessageId<T>.Id);
            body.Write(message);
            batch.Reset();
            batch.WriteDouble(NetworkTime.localTime);
            Compression.CompressVarUInt(batch, (ulong)body.Position);
            batch.WriteBytes(body.ToArraySegment().Array, 0, body.Position);
            Transport.active.ClientSend(batch.ToArraySegment(), channelId);
        }
    }

    public partial class NetworkConnectionToServer : NetworkConnection
    {
        public void Disconnect()
        {
            isReady = NetworkClient.ready = false;
            Transport.active.ClientDisconnect();
        }
    }

    public static partial class NetworkServer
    {
        public static bool active { get; internal set; }
        public static float sendInterval => 1f / 60;
    }

    public static partial class NetworkTime
    {
        public static double localTime => Time.unscaledTimeAsDouble;
        public static double offset => localTime - MirrorLoop.Timeline;
    }

    public static partial class NetworkLoop
    {
        public static Action OnEarlyUpdate, OnLateUpdate;

        [RuntimeInitializeOnLoadMethod(RuntimeInitializeLoadType.BeforeSceneLoad)]
        static void ResetStatics() => (OnEarlyUpdate, OnLateUpdate) = (null, null);
    }
}
