using System.Diagnostics;
using System.Runtime.CompilerServices;
using GasMirror.Tests.Parity;
using Mirror;
using StandIns;
using UnityEngine;

namespace GasMirror.Tests.Layer;

/// <summary>A Unity project in Play mode, with a real server for game.yaml or with none.</summary>
internal class Rig : IDisposable
{
    private readonly Command? server;
    private readonly Uri? url;
    private readonly Stopwatch clock = new();
    private TelepathyClient? rival;

    public Rig(bool serve = true, params string[] flags)
    {
        if (serve) server = Command.Serve(Repo.PathOf("unity-adapter/Tests~/Layer"), out url, flags);
        Play();
    }

    /// <summary>Has a Go main package serve its game.yaml, with some more keys.</summary>
    protected Rig(string package, string keys)
    {
        string game = Repo.TempDir();
        File.WriteAllText(Path.Combine(game, "game.yaml"), File.ReadAllText(Repo.PathOf(package + "/game.yaml")) + keys);
        server = Command.ServeWith(Repo.GoProgram(package), game, out url);
        Play();
    }

    /// <summary>Serves a changed copy of game.yaml.</summary>
    protected Rig(Func<string, string> change)
    {
        string game = Repo.TempDir();
        File.WriteAllText(Path.Combine(game, "game.yaml"), change(File.ReadAllText(Repo.PathOf("unity-adapter/Tests~/Layer/game.yaml"))));
        server = Command.Serve(game, out url);
        Play();
    }

    public Manager Manager { get; private set; } = null!;
    public LoopbackTransport Transport { get; private set; } = null!;
    public GameObject Prefab { get; private set; } = null!;
    public AbilitySystemComponentMirror Post { get; private set; } = null!;
    public GasMirrorClient Client => GasMirrorClient.Instance;
    public AbilitySystemComponentMirror Me => Client.Player!;
    public AbilitySystemComponentMirror Rival => Client.Find(rival!.Player)!;
    public List<AbilitySystemEvent> Events { get; } = [];

    protected virtual string Team => "Blue";

    public void Play()
    {
        MirrorLoop.Play(BuildScene, typeof(GasMirrorClient).Assembly);
        Client.OnAnyEvent += Events.Add;
        Client.Team = Team;
    }

    public Rig Join()
    {
        Manager.StartClient();
        // The first pongs set the view's lead.
        Until(() => Client.Status == ClientStatus.Joined && Client.RoundTrip > 0 && Post.Exists);
        return this;
    }

    /// <summary>Adds a second player, who is no Unity client.</summary>
    public void AddRival()
    {
        rival = new TelepathyClient(url!);
        Until(() => rival.Player != 0 && rival.Link.Predictor?.View.Tick > 0 && (Client.Status == ClientStatus.Offline || Rival != null));
    }

    /// <summary>Has the rival use an ability, and waits for the server to accept it.</summary>
    public Guid RivalUses(string ability, Target target = default)
    {
        GasMirror.Core.Predictor predictor = rival!.Link.Predictor!;
        Assert.Equal(Reason.OK, predictor.Activate(rival.Player, ability, target, out Guid guid));
        Until(() => predictor.Pending == 0);
        return guid;
    }

    public bool RivalSees(uint id) => rival!.Link.Predictor!.Confirmed.Entity(id).Exists;

    public void RivalLeaves()
    {
        rival!.Leave();
        rival.Dispose();
        rival = null;
    }

    public void StopServer() => server!.Interrupt();

    /// <summary>Runs a frame in real time, since the server keeps its own.</summary>
    public void Frame()
    {
        if (rival != null) rival.Frame([]);
        else Thread.Sleep(4);
        float delta = (float)clock.Elapsed.TotalSeconds;
        clock.Restart();
        MirrorLoop.Frame(delta);
    }

    public void Until(Func<bool> done, [CallerArgumentExpression(nameof(done))] string what = "")
    {
        for (var waited = Stopwatch.StartNew(); !done(); Frame())
        {
            if (waited.Elapsed.TotalSeconds > 20) Assert.Fail($"never came true: {what}\n{string.Join('\n', UnityLoop.Logs)}");
        }
    }

    /// <summary>Runs frames in virtual time, with no wait for the server.</summary>
    public static void Pass(double seconds)
    {
        for (; seconds > 0; seconds -= 0.05) MirrorLoop.Frame(0.05f);
    }

    /// <summary>Returns a list that gets a line for each event of the connection.</summary>
    public List<string> Hear()
    {
        List<string> heard = [];
        Client.OnHello += () => heard.Add("hello");
        Client.OnJoined += () => heard.Add("joined");
        Client.OnRefused += reason => heard.Add("refused: " + reason);
        Client.OnReconnecting += reason => heard.Add("reconnecting: " + reason);
        Client.OnReconnected += () => heard.Add("reconnected");
        Client.OnDisconnected += reason => heard.Add("disconnected: " + reason);
        return heard;
    }

    /// <summary>Runs frames until the server has sent something more.</summary>
    public void AwaitBatch()
    {
        bool came = false;
        Transport.Around = (() => came = true, () => { });
        Until(() => came);
        Transport.Around = null;
    }

    /// <summary>Waits for every verdict.</summary>
    public void Settle() => Until(() => Session.Current!.Predictor!.Pending == 0);

    public static void AssertQuiet() => Assert.Equal("", string.Join('\n', UnityLoop.Logs));

    public static void AssertAt(Vector3 want, Vector3 got) => Assert.True(Vector3.Distance(want, got) < 0.01f, $"{got} is at {want}");

    public void Dispose()
    {
        UnityLoop.Reset();
        SceneLoader.Reset();
        rival?.Dispose();
        server?.Dispose();
    }

    protected static GameObject PlayerPrefab(string name, uint assetId)
    {
        GameObject prefab = UnityLoop.Prefab(name);
        MirrorLoop.SetAssetId(prefab.AddComponent<NetworkIdentity>(), assetId);
        var mover = prefab.AddComponent<NetworkTransformReliable>();
        (mover.syncDirection, mover.syncInterval) = (SyncDirection.ClientToServer, 0.05f);
        prefab.AddComponent<AbilitySystemComponentMirror>();
        return prefab;
    }

    protected static AbilitySystemComponentMirror SceneObject(string name, ulong sceneId)
    {
        var holder = new GameObject(name);
        holder.SetActive(false);
        holder.AddComponent<NetworkIdentity>().sceneId = sceneId;
        return holder.AddComponent<AbilitySystemComponentMirror>();
    }

    private void BuildScene()
    {
        Prefab = PlayerPrefab("Hero", 1);
        Post = SceneObject("Gatepost", 77);
        Post.transform.position = new Vector3(5, 0, 0);

        var network = new GameObject("Network");
        UnityEngine.Object.DontDestroyOnLoad(network);
        Transport = network.AddComponent<LoopbackTransport>();
        Transport.Port = url?.Port ?? 0;
        Manager = network.AddComponent<Manager>();
        (Manager.transport, Manager.playerPrefab) = (Transport, Prefab);
        Manager.Awake();
    }
}

internal sealed class Manager : NetworkManager
{
    public string? ReasonAtDisconnect { get; private set; }

    public Action? Connected { get; set; }

    public override void OnClientConnect()
    {
        Connected?.Invoke();
        base.OnClientConnect();
    }

    public override void OnClientDisconnect() => ReasonAtDisconnect = GasMirrorClient.Instance.DisconnectReason;
}

/// <summary>A game's script for an ability, which notes its calls.</summary>
internal sealed class Script : GameplayAbilityBehaviour
{
    public List<string> Calls { get; } = [];
    public List<Guid> Guids { get; } = [];
    public float Elapsed { get; private set; }

    protected override void OnActivated(AbilitySystemEvent e) => Note(e.IsPredicted ? "predicted" : "activated", e);
    protected override void OnEnded(AbilitySystemEvent e) => Note($"ended {e.Reason}", e);
    protected override void OnRefused(AbilitySystemEvent e) => Note($"refused {e.Reason}", e);

    protected override void OnResumed(AbilitySystemEvent e, float elapsed)
    {
        Elapsed = elapsed;
        Note("resumed", e);
    }

    private void Note(string call, AbilitySystemEvent e)
    {
        Calls.Add(call);
        Guids.Add(e.Guid);
    }
}

/// <summary>A game's script that listens to its entity from OnStartClient to OnStopClient.</summary>
internal sealed class Listener : NetworkBehaviour
{
    public List<AbilitySystemEvent> Events { get; } = [];
    public float HealthAtStart { get; private set; }

    public override void OnStartClient()
    {
        var entity = GetComponentInParent<AbilitySystemComponentMirror>();
        HealthAtStart = entity.GetAttribute("Health");
        entity.OnAnyEvent += Events.Add;
    }

    public override void OnStopClient() => GetComponentInParent<AbilitySystemComponentMirror>().OnAnyEvent -= Events.Add;
}
