#nullable disable
using System;
using System.Collections.Generic;
using StandIns;
using UnityEngine;

namespace Mirror
{
    public enum ConnectState { None, Connecting, Connected, Disconnecting, Disconnected }

    public static partial class NetworkClient
    {
        public static Action OnConnectedEvent, OnDisconnectedEvent;
        public static Action<TransportError, string> OnErrorEvent;
        public static bool ready, isLoadingScene;

        internal static readonly Dictionary<ushort, Action<NetworkReader>> Handlers = new Dictionary<ushort, Action<NetworkReader>>();
        static readonly NetworkReader Batch = new NetworkReader(default), Body = new NetworkReader(default);

        // Messages that came while a scene was loading. They are read only when a further batch arrives.
        static readonly Queue<(double Time, byte[] Message)> Held = new Queue<(double, byte[])>();
        static ConnectState state;

        public static NetworkConnectionToServer connection { get; private set; }
        public static bool isConnecting => state == ConnectState.Connecting;
        public static bool isConnected => state == ConnectState.Connected;
        public static bool active => isConnecting || isConnected;
        public static bool activeHost => active && NetworkServer.active;

        public static void ReplaceHandler<T>(Action<T> handler, bool requireAuthentication = true) where T : struct, NetworkMessage
        {
            NetworkMessages.Lookup[NetworkMessageId<T>.Id] = typeof(T);
            Handlers[NetworkMessageId<T>.Id] = reader =>
            {
                T message = reader.Read<T>();
                NetworkDiagnostics.OnReceive(message);
                handler(message);
            };
        }

        public static bool UnregisterHandler<T>() where T : struct, NetworkMessage => Handlers.Remove(NetworkMessageId<T>.Id);

        public static void Connect(string address)
        {
            HandleObjects();
            ReplaceHandler<NetworkPongMessage>(_ => { });
            ReplaceHandler<NetworkPingMessage>(m => connection.Send(new NetworkPongMessage { localTime = m.localTime }));
            if (MirrorLoop.Since(96, 2, 0)) ReplaceHandler<EntityStateMessageUnreliableBaseline>(_ => { });
            LetGoOfTransport();
            Transport transport = Transport.active;
            transport.OnClientConnected += Connected;
            transport.OnClientDisconnected += Disconnected;
            transport.OnClientError += Failed;
            transport.OnClientDataReceived += Receive;
            state = ConnectState.Connecting;
            transport.ClientConnect(address);
            connection = new NetworkConnectionToServer();
        }

        public static void Send<T>(T message, int channelId = Channels.Reliable) where T : struct, NetworkMessage
        {
            if (isConnected) connection.Send(message, channelId);
            else Debug.LogError("A message is sent with no connection.");
        }

        public static bool Ready()
        {
            if (ready) return Mistake("Ready is called twice.");
            ready = connection.isReady = true;
            connection.Send(new ReadyMessage());
            return true;
        }

        public static bool AddPlayer()
        {
            if (!ready) return Mistake("AddPlayer comes before Ready.");
            if (connection.identity != null) return Mistake("AddPlayer is called with a player.");
            connection.Send(new AddPlayerMessage());
            return true;
        }

        public static void Disconnect()
        {
            if (!active) return;
            state = ConnectState.Disconnecting;
            ready = false;
            connection?.Disconnect();
        }

        [RuntimeInitializeOnLoadMethod(RuntimeInitializeLoadType.BeforeSceneLoad)]
        public static void Shutdown()
        {
            ForgetObjects();
            Handlers.Clear();
            Held.Clear();
            if (Transport.active != null) Transport.active.ClientDisconnect();
            state = ConnectState.None;
            ready = isLoadingScene = false;
            (connection, localPlayer, OnConnectedEvent, OnDisconnectedEvent, OnErrorEvent) = (null, null, null, null, null);
            MirrorLoop.Timeline = 0;
        }

        static bool Mistake(string text)
        {
            Debug.LogError(text);
            return false;
        }

        static void LetGoOfTransport()
        {
            Transport transport = Transport.active;
            transport.OnClientConnected -= Connected;
            transport.OnClientDisconnected -= Disconnected;
            transport.OnClientError -= Failed;
            transport.OnClientDataReceived -= Receive;
        }

        static void Connected()
        {
            state = ConnectState.Connected;
            OnConnectedEvent?.Invoke();
        }

        static void Failed(TransportError error, string reason) => OnErrorEvent?.Invoke(error, reason);

        static void Disconnected()
        {
            if (state == ConnectState.Disconnected) return;
            OnDisconnectedEvent?.Invoke();
            (state, ready, connection) = (ConnectState.Disconnected, false, null);
            LetGoOfTransport();
        }

        static void Receive(ArraySegment<byte> data, int channelId)
        {
            if (connection == null)
            {
                Debug.LogError("Data came with no connection.");
                return;
            }
            while (!isLoadingScene && Held.TryDequeue(out (double Time, byte[] Message) late)) Handle(late.Time, late.Message);
            Batch.SetBuffer(data);
            double time = Batch.ReadDouble();
            while (Batch.Remaining > 0 && connection != null)
            {
                ArraySegment<byte> message = Batch.ReadBytesSegment((int)Compression.DecompressVarUInt(Batch));
                if (isLoadingScene) Held.Enqueue((time, message.ToArray()));
                else Handle(time, message);
            }
        }

        // Unlike Mirror, it passes over a message that has no handler.
        static void Handle(double time, ArraySegment<byte> message)
        {
            MirrorLoop.Timeline = connection.remoteTimeStamp = time;
            Body.SetBuffer(message);
            if (Handlers.TryGetValue(Body.ReadUShort(), out Action<NetworkReader> handler)) handler(Body);
        }
    }
}
