using System.Buffers.Binary;
using System.Diagnostics;
using System.Net.Sockets;
using GasMirror.Core;

namespace GasMirror.Tests.Parity;

/// <summary>The least of a Mirror client that the core can play through, on a real TCP socket. It does not follow transforms.</summary>
internal sealed class TelepathyClient(Uri server) : ISender, IDisposable
{
    private const int LocalPlayerFlag = 2;

    private static readonly ushort Ready = Id("ReadyMessage"), AddPlayer = Id("AddPlayerMessage"), Spawn = Id("SpawnMessage");
    private static readonly ushort Ping = Id("NetworkPingMessage"), Pong = Id("NetworkPongMessage");

    private readonly TcpClient socket = new(server.Host, server.Port) { NoDelay = true, ReceiveTimeout = 30_000 };
    private readonly Stopwatch clock = Stopwatch.StartNew();
    private readonly Timing timing = new();
    private long nextPing, seen;
    private bool introduced;

    public Client Link { get; } = new(new Hello { Mirror = "v96.11.0" }, null);
    public uint Player { get; private set; }

    private long Now => clock.Elapsed.Ticks * 100;

    /// <summary>Sends what waits, takes in a frame's worth of batches, and updates the view.</summary>
    public void Frame(List<Event> events)
    {
        Flush();
        while (socket.Client.Poll(TimeSpan.FromMilliseconds(10), SelectMode.SelectRead)) ReceiveBatch();
        if (Player == 0 || Link.Predictor is not { } predictor) return;
        predictor.SetSeen(seen);
        predictor.SetNow(Now);
        predictor.Update(Now + timing.Offset);
        predictor.AppendEvents(events);
    }

    /// <summary>Says goodbye, and waits for the server to close the connection.</summary>
    public void Leave()
    {
        Link.Goodbye(this);
        socket.Client.Shutdown(SocketShutdown.Send);
        for (byte[] rest = new byte[4096]; socket.Client.Receive(rest, SocketFlags.None, out _) > 0;) { }
    }

    public void Dispose() => socket.Dispose();

    void ISender.Send(MessageKind kind, ReadOnlySpan<byte> body) => Send((ushort)kind, body);

    private void Flush()
    {
        if (Now >= nextPing)
        {
            nextPing = Now + Timing.PingInterval;
            Send(Ping, [.. BitConverter.GetBytes(Now / 1e9), .. BitConverter.GetBytes((Now + timing.Offset) / 1e9)]);
        }
        Link.Flush(this);
        if (introduced) return;
        introduced = true;
        Send(Ready, []);
        Send(AddPlayer, []);
    }

    private void Send(ushort id, ReadOnlySpan<byte> body)
    {
        Assert.True(body.Length + 2 <= 240, "the length fits one byte");
        byte[] frame = [0, 0, 0, 0, .. BitConverter.GetBytes(Now / 1e9), (byte)(body.Length + 2), .. BitConverter.GetBytes(id), .. body];
        BinaryPrimitives.WriteInt32BigEndian(frame, frame.Length - 4);
        socket.GetStream().Write(frame);
    }

    private void ReceiveBatch()
    {
        byte[] bytes = Read(BinaryPrimitives.ReadInt32BigEndian(Read(4)));
        using var batch = new BinaryReader(new MemoryStream(bytes));
        double sent = batch.ReadDouble();
        seen = Math.Max(seen, Timing.Duration(sent));
        timing.ObserveBatch(sent, Now);
        while (batch.BaseStream.Position < bytes.Length)
        {
            int length = VarUInt(batch);
            Handle(batch.ReadUInt16(), batch.ReadBytes(length - 2));
        }
    }

    private void Handle(ushort id, byte[] body)
    {
        using var reader = new BinaryReader(new MemoryStream(body));
        if (Enum.IsDefined((MessageKind)id)) Link.Receive((MessageKind)id, body);
        else if (id == Ping) Send(Pong, [.. body[..8], .. new byte[16]]);
        else if (id == Pong) timing.ObservePong(reader.ReadDouble(), reader.ReadDouble(), Now);
        else if (id == Spawn && VarUInt(reader) is var netId && (reader.ReadByte() & LocalPlayerFlag) != 0) Player = (uint)netId;
    }

    private byte[] Read(int count)
    {
        var bytes = new byte[count];
        socket.GetStream().ReadExactly(bytes);
        return bytes;
    }

    private static int VarUInt(BinaryReader reader) => reader.ReadByte() switch
    {
        <= 240 and var small => small,
        <= 248 and var high => 240 + ((high - 241) << 8) + reader.ReadByte(),
        249 => 2288 + (reader.ReadByte() << 8) + reader.ReadByte(),
        _ => throw new InvalidDataException("a number is larger than this test expects"),
    };

    private static ushort Id(string type)
    {
        uint hash = $"Mirror.{type}".Aggregate(0x811c9dc5, (sum, c) => (sum ^ c) * 0x01000193);
        return (ushort)(hash >> 16 ^ hash);
    }
}
