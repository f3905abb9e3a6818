using System.Buffers.Binary;
using System.Net;
using System.Net.Sockets;
using Mirror;
using UnityEngine;

namespace GasMirror.Tests.Layer;

/// <summary>Which of Mirror's transports a <see cref="LoopbackTransport"/> takes after, in how it connects and closes.</summary>
internal enum Manner
{
    /// <summary>It reports its own disconnect at once. Its hello is repeated ever more rarely, for ten seconds.</summary>
    Kcp,

    /// <summary>It reports every call of ClientDisconnect. A thread does its sending, so what is sent just before closing is lost.</summary>
    Telepathy,

    /// <summary>It reports its disconnect in the next frame, and sending meanwhile is an error.</summary>
    WebSocket,

    /// <summary>It reports its disconnect when the browser does, which on a dead link takes a minute.</summary>
    Browser,
}

/// <summary>Telepathy's framing on a real socket, with ways to hold traffic back. With no port it talks to nobody.</summary>
internal sealed class LoopbackTransport : Transport
{
    private readonly byte[] incoming = new byte[1 << 17], outgoing = new byte[1 << 14];
    private readonly List<byte[]> unsent = [], deferred = [], queued = [];
    private Action<ArraySegment<byte>, int> receive = null!;
    private Socket? socket;
    private bool connecting, open;
    private int filled;
    private double dialledAt, nextTry, retryGap, closesAt = double.PositiveInfinity;

    public int Port { get; set; }
    public Manner Manner { get; set; }

    /// <summary>Each attempt to connect fails in its next frame.</summary>
    public bool Unreachable { get; set; }

    /// <summary>The machine has no network, so that connecting throws, as kcp2k's socket does.</summary>
    public bool Unplugged { get; set; }

    /// <summary>Nothing arrives, not even an answer to an attempt to connect.</summary>
    public bool Deaf { get; set; }
    public int Attempts { get; private set; }

    /// <summary>Keeps what the client sends until Release.</summary>
    public bool Holding { get; set; }

    /// <summary>Keeps the server's messages with this id until Release.</summary>
    public ushort Deferring { get; set; }

    /// <summary>Runs around the handling of each batch.</summary>
    public (Action Before, Action After)? Around { get; set; }

    public List<(ushort Id, byte[] Body)>? Sent { get; set; } = [];

    public override bool ClientConnected() => open && !connecting;

    public override int GetMaxPacketSize(int channelId) => Manner == Manner.Kcp && channelId == Channels.Unreliable ? 1194 : 1 << 14;

    public override void ClientConnect(string address)
    {
        if (Manner == Manner.Browser && !double.IsInfinity(closesAt))
        {
            Debug.LogWarning("The last socket is still closing.");
            return;
        }
        // As in Mirror's transports that wrap another, later changes to the callback are not seen.
        receive = OnClientDataReceived;
        connecting = open = true;
        (dialledAt, nextTry, retryGap, closesAt) = (NetworkTime.localTime, 0, 0.2, double.PositiveInfinity);
        Attempts++;
        if (Unplugged)
        {
            nextTry = double.PositiveInfinity;
            throw new SocketException((int)SocketError.NetworkUnreachable);
        }
        if (address == "localhost") return;
        OnClientError(TransportError.DnsResolve, "no such host");
        ClientDisconnect();
    }

    public override void ClientSend(ArraySegment<byte> segment, int channelId = Channels.Reliable)
    {
        if (!open && Manner == Manner.WebSocket) Debug.LogError("The socket is closed.");
        Sent?.Add((BitConverter.ToUInt16(segment[9..]), segment[11..].ToArray()));
        BinaryPrimitives.WriteInt32BigEndian(outgoing, segment.Count);
        segment.CopyTo(outgoing, 4);
        Span<byte> frame = outgoing.AsSpan(0, segment.Count + 4);
        if (Holding && channelId == Channels.Reliable) unsent.Add(frame.ToArray());
        else if (Manner == Manner.Telepathy) queued.Add(frame.ToArray());
        else socket?.Send(frame, SocketFlags.None, out _);
    }

    public override void ClientDisconnect()
    {
        bool wasOpen = open;
        Close();
        if (Manner == Manner.Telepathy || Manner == Manner.Kcp && wasOpen) OnClientDisconnected?.Invoke();
        else if (wasOpen) closesAt = NetworkTime.localTime + (Manner == Manner.Browser && Deaf ? 60 : 0);
    }

    public override void Shutdown()
    {
        if (Manner == Manner.Kcp) return;
        Close();
        closesAt = double.PositiveInfinity;
    }

    public override void ClientLateUpdate()
    {
        queued.ForEach(frame => socket?.Send(frame, SocketFlags.None, out _));
        queued.Clear();
    }

    public override void ClientEarlyUpdate()
    {
        if (NetworkTime.localTime >= closesAt)
        {
            closesAt = double.PositiveInfinity;
            OnClientDisconnected();
        }
        if (connecting) Connect();
        while (!Deaf && socket != null && socket.Poll(0, SelectMode.SelectRead))
        {
            int count = socket.Receive(incoming.AsSpan(filled), SocketFlags.None, out _);
            if (count == 0) ClientDisconnect();
            filled += count;
            while (filled >= 4 && BinaryPrimitives.ReadInt32BigEndian(incoming) + 4 is var end && end <= filled)
            {
                filled -= end;
                Deliver(new ArraySegment<byte>(incoming, 4, end - 4));
                Array.Copy(incoming, end, incoming, 0, filled);
            }
        }
    }

    /// <summary>Loses the connection, with all that was held back.</summary>
    public void Cut()
    {
        (Holding, Deferring) = (false, 0);
        unsent.Clear();
        deferred.Clear();
        ClientDisconnect();
    }

    public void Release()
    {
        (Holding, Deferring) = (false, 0);
        unsent.ForEach(frame => socket!.Send(frame));
        deferred.ForEach(batch => Deliver(batch));
        unsent.Clear();
        deferred.Clear();
    }

    public void Receive(ushort id, params byte[] body) => Deliver(Batch(new byte[8], [.. BitConverter.GetBytes(id), .. body]));

    private void Close()
    {
        socket?.Dispose();
        queued.Clear();
        (socket, filled, connecting, open) = (null, 0, false, false);
    }

    private void Connect()
    {
        double now = NetworkTime.localTime;
        if (Unreachable || Manner == Manner.Kcp && now >= dialledAt + 10)
        {
            OnClientError(TransportError.Timeout, "no answer");
            ClientDisconnect();
            return;
        }
        if (now < nextTry) return;
        if (Deaf)
        {
            nextTry = now + retryGap;
            retryGap *= 1.5;
            return;
        }
        connecting = false;
        if (Port != 0)
        {
            socket = new Socket(AddressFamily.InterNetwork, SocketType.Stream, ProtocolType.Tcp) { NoDelay = true };
            socket.Connect(IPAddress.Loopback, Port);
        }
        OnClientConnected();
    }

    private void Deliver(ArraySegment<byte> batch)
    {
        Around?.Before();
        if (Deferring == 0) receive(batch, Channels.Reliable);
        else Sift(batch);
        Around?.After();
    }

    private void Sift(ArraySegment<byte> batch)
    {
        for (var reader = new NetworkReader(batch[8..]); reader.Remaining > 0;)
        {
            byte[] message = reader.ReadBytesSegment((int)Compression.DecompressVarUInt(reader)).ToArray();
            if (BitConverter.ToUInt16(message) == Deferring) deferred.Add(Batch(batch[..8], message));
            else receive(Batch(batch[..8], message), Channels.Reliable);
        }
    }

    public static byte[] Batch(ArraySegment<byte> time, byte[] message)
    {
        var size = new NetworkWriter();
        Compression.CompressVarUInt(size, (ulong)message.Length);
        return [.. time, .. size.ToArraySegment(), .. message];
    }

    private void OnDestroy() => socket?.Dispose();
}
