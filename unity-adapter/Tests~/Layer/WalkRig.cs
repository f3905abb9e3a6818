using System.Diagnostics;
using System.Globalization;
using Mirror;
using StandIns;
using UnityEngine;

namespace GasMirror.Tests.Layer;

/// <summary>A Unity project in Play mode that has joined the server of tools/lockstep. Time passes for both only in its frames.</summary>
internal sealed class WalkRig : IDisposable
{
    private readonly Process server;

    public WalkRig(int frameRate = 60, Action<GameObject>? equip = null)
    {
        Delta = 1f / frameRate;
        string[] arguments = ["-rtt", "100ms", "-jitter", "10ms", "-loss", "0.02"];
        server = Process.Start(new ProcessStartInfo(Repo.GoProgram("tools/lockstep"), arguments)
        {
            RedirectStandardInput = true, RedirectStandardOutput = true, RedirectStandardError = true,
        })!;
        server.StandardInput.AutoFlush = false;
        MirrorLoop.Play(() => BuildScene(equip), typeof(GasMirrorClient).Assembly);
        Client.Room = "sim";
        NetworkManager.singleton.StartClient();
        Pass(2); // for the view's lead to settle
        Assert.Equal(ClientStatus.Joined, Client.Status, Client.DisconnectReason);
        Script = Me.gameObject.AddComponent<Scripted>();
        Me.OnMoveCorrected += Corrections.Add;
    }

    public float Delta { get; }
    public LockstepTransport Transport { get; private set; } = null!;
    public Scripted Script { get; }
    public List<AbilitySystemEvent> Corrections { get; } = [];
    public static GasMirrorClient Client => GasMirrorClient.Instance;
    public static AbilitySystemComponentMirror Me => Client.Player!;

    /// <summary>Where the server last said that the player is.</summary>
    public static Vector3 Confirmed => Client.Confirmed!.Entity(Me.netId).Position.ToVector3();

    public void Order(string line) => server.StandardInput.WriteLine(line);

    public AbilitySystemComponentMirror AddRival()
    {
        Order("rival");
        Pass(1);
        List<AbilitySystemComponentMirror> all = [];
        Client.GetEntities(all);
        return all.Single(entity => entity != Me);
    }

    public void Frame()
    {
        Order($"run {(long)(Delta * 1e9)}");
        server.StandardInput.Flush();
        for (string? line; (line = server.StandardOutput.ReadLine()) != "";)
        {
            if (line == null) Assert.Fail("the server ended: " + server.StandardError.ReadToEnd());
            Transport.Arrived.Add((int.Parse(line[..1], CultureInfo.InvariantCulture), Convert.FromHexString(line[2..])));
        }
        MirrorLoop.Frame(Delta);
        foreach ((int channel, byte[] batch) in Transport.Sent) Order($"send {channel} {Convert.ToHexString(batch)}");
        LastSent = [.. Transport.Sent.Select(sent => (sent.Channel, BitConverter.ToUInt16(sent.Batch, 9)))];
        Transport.Sent.Clear();
    }

    /// <summary>The messages of the last frame.</summary>
    public List<(int Channel, ushort Id)> LastSent { get; private set; } = [];

    public void Pass(double seconds)
    {
        for (int frames = Frames(seconds); frames > 0; frames--) Frame();
    }

    /// <summary>Runs frames, and returns how fast a transform moved along x in each.</summary>
    public List<float> Speeds(Transform watched, double seconds)
    {
        List<float> speeds = [];
        for (int frames = Frames(seconds); frames > 0; frames--)
        {
            float before = watched.position.x;
            Frame();
            speeds.Add((watched.position.x - before) / Delta);
        }
        return speeds;
    }

    public void Dispose()
    {
        UnityLoop.Reset();
        server.Kill();
        server.Dispose();
    }

    private int Frames(double seconds) => (int)Math.Round(seconds / Delta);

    private void BuildScene(Action<GameObject>? equip)
    {
        GameObject prefab = UnityLoop.Prefab("Runner");
        MirrorLoop.SetAssetId(prefab.AddComponent<NetworkIdentity>(), 1);
        prefab.AddComponent<NetworkTransformReliable>().syncInterval = 0.05f;
        prefab.AddComponent<AbilitySystemComponentMirror>();
        equip?.Invoke(prefab);

        var network = new GameObject("Network");
        Transport = network.AddComponent<LockstepTransport>();
        Transport.Dial = () => Order("dial");
        var manager = network.AddComponent<NetworkManager>();
        (manager.transport, manager.playerPrefab) = (Transport, prefab);
        manager.Awake();
    }
}

/// <summary>Sends datagrams, as KCP does, by way of two lists.</summary>
internal sealed class LockstepTransport : Transport
{
    private bool dialling, connected;

    public Action Dial { get; set; } = null!;
    public List<(int Channel, byte[] Batch)> Arrived { get; } = [];
    public List<(int Channel, byte[] Batch)> Sent { get; } = [];

    public override bool ClientConnected() => connected;

    public override int GetMaxPacketSize(int channelId) => channelId == Channels.Unreliable ? 1194 : 1 << 14;

    public override void ClientConnect(string address) => dialling = true;

    public override void ClientSend(ArraySegment<byte> segment, int channelId) => Sent.Add((channelId, segment.ToArray()));

    public override void ClientDisconnect()
    {
        if (!connected) return;
        connected = false;
        OnClientDisconnected?.Invoke();
    }

    public override void ClientEarlyUpdate()
    {
        if (dialling)
        {
            (dialling, connected) = (false, true);
            Dial();
            OnClientConnected();
        }
        Arrived.ForEach(arrived => OnClientDataReceived(arrived.Batch, arrived.Channel));
        Arrived.Clear();
    }
}

/// <summary>A game's script, which does in each of Unity's messages what a test tells it to.</summary>
internal sealed class Scripted : MonoBehaviour
{
    public Action? OnFixedUpdate { get; set; }
    public Action? OnUpdate { get; set; }
    public Action? OnLateUpdate { get; set; }

    private void FixedUpdate() => OnFixedUpdate?.Invoke();

    private void Update() => OnUpdate?.Invoke();

    private void LateUpdate() => OnLateUpdate?.Invoke();
}
