using System.Buffers.Binary;
using System.Net;
using System.Net.Sockets;
using Mirror;

namespace GasMirror.Tests.Layer;

/// <summary>Telepathy's framing on a real socket, with ways to hold traffic back. With no port it talks to nobody.</summary>
internal sealed class LoopbackTransport : Transport
{
    private readonly byte[] incoming = new byte[1 << 17], outgoing = new byte[1 << 14];
    private readonly List<byte[]> unsent = [], deferred = [];
    private Action<ArraySegment<byte>, int> receive = null!;
    private Socket? socket;
    private bool connecting, open;
    private int filled;

    public int Port { get; set; }
    public bool Unreachable { get; set; }
    public bool Deaf { get; set; }
    public int Attempts { get; private set; }

    /// <summary>Keeps what the client sends until Release.</summary>
    public bool Holding { get; set; }

    /// <summary>Keeps the server's messages with this id until Release.</summary>
    public ushort Deferring { get; set; }

    /// <summary>Runs around the handling of each batch.</summary>
    public (Action Before, Action After)? Around { get; set; }

    public List<(ushort Id, byte[] Body)>? Sent { get; set; } = [];

    public override void ClientConnect(string address)
    {
        // As in Mirror's transports that wrap another, later changes to the callback are not seen.
        receive = OnClientDataReceived;
        connecting = open = true;
        Attempts++;
        if (address == "localhost") return;
        OnClientError(TransportError.DnsResolve, "no such host");
        ClientDisconnect();
    }

    public override void ClientSend(ArraySegment<byte> segment, int channelId = Channels.Reliable)
    {
        Sent?.Add((BitConverter.ToUInt16(segment[9..]), segment[11..].ToArray()));
        BinaryPrimitives.WriteInt32BigEndian(outgoing, segment.Count);
        segment.CopyTo(outgoing, 4);
        Span<byte> frame = outgoing.AsSpan(0, segment.Count + 4);
        if (Holding && channelId == Channels.Reliable) unsent.Add(frame.ToArray());
        else socket?.Send(frame, SocketFlags.None, out _);
    }

    public override void ClientDisconnect()
    {
        socket?.Dispose();
        (socket, filled, connecting) = (null, 0, false);
        if (!open) return;
        open = false;
        OnClientDisconnected();
    }

    public override void ClientEarlyUpdate()
    {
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

    private void Connect()
    {
        connecting = false;
        if (Unreachable)
        {
            OnClientError(TransportError.Timeout, "no answer");
            ClientDisconnect();
            return;
        }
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
