#nullable enable
using System;
using System.Diagnostics;
using System.Net.Sockets;
using GasMirror.Core;
using Mirror;

namespace GasMirror
{
    /// <summary>
    /// Says goodbye as the game quits. No frame follows, so it runs the transport itself until the server has closed the
    /// connection. Unity tells objects of the quit in no fixed order, so if Mirror has hung up first, it connects once more.
    /// </summary>
    internal sealed class Farewell : ISender
    {
        // The most by which it delays the quit.
        static readonly TimeSpan Patience = TimeSpan.FromSeconds(1);

        readonly Stopwatch waited = Stopwatch.StartNew();
        readonly Transport transport = Transport.active;
        readonly NetworkWriter batch = new NetworkWriter();
        readonly Client client;

        public Farewell(Client client)
        {
            this.client = client;
            batch.WriteDouble(NetworkTime.localTime);
        }

        public static bool IsConnected => NetworkClient.isConnected && Transport.active.ClientConnected();

        public void Say()
        {
            client.Goodbye(this);
            // LatencySimulation would hold it until a later frame. The server reads no further than the first copy.
            foreach (Transport layer in Transports.WithCopies(transport))
                if (layer.ClientConnected()) layer.ClientSend(batch.ToArraySegment(), Channels.Reliable);
            RunUntil(() => !transport.ClientConnected());
        }

        public void ReturnAndSay(string address, Uri? uri)
        {
            if (NetworkClient.connection != null) Transports.Drop();
            var others = (transport.OnClientConnected, transport.OnClientDisconnected, transport.OnClientDataReceived, transport.OnClientError);
            if (Connect(address, uri))
            {
                client.Suspend();
                client.Flush(this);
                Say();
            }
            transport.ClientDisconnect();
            (transport.OnClientConnected, transport.OnClientDisconnected, transport.OnClientDataReceived, transport.OnClientError) = others;
        }

        public void Send(MessageKind kind, ReadOnlySpan<byte> body)
        {
            Compression.CompressVarUInt(batch, (ulong)(sizeof(ushort) + body.Length));
            batch.WriteUShort((ushort)kind);
            batch.WriteBytes(body.ToArray(), 0, body.Length);
        }

        bool Connect(string address, Uri? uri)
        {
            bool connected = false, closed = false;
            transport.OnClientConnected = () => connected = true;
            transport.OnClientDisconnected = () => closed = true;
            transport.OnClientDataReceived = static (_, _) => { };
            transport.OnClientError = static (_, _) => { };
            try
            {
                if (uri != null) transport.ClientConnect(uri);
                else transport.ClientConnect(address);
            }
            catch (SocketException)
            {
                return false;
            }
            RunUntil(() => connected || closed);
            return connected && !closed;
        }

        void RunUntil(Func<bool> done)
        {
            while (!done() && waited.Elapsed < Patience)
            {
                transport.ClientLateUpdate();
                transport.ClientEarlyUpdate();
            }
        }
    }
}
