using System.Diagnostics;
using System.Runtime.CompilerServices;
using GasMirror.Tests.Layer;
using GasMirror.Tests.Parity;
using Mirror;
using StandIns;
using UnityEngine;

namespace GasMirror.Tests;

/// <summary>A project's saved scene in Play mode, with a real server for a game's folder.</summary>
internal sealed class RunningGame : IDisposable
{
    private readonly Command server;
    private readonly Uri url;
    private readonly List<TelepathyClient> rivals = [];
    private readonly Stopwatch clock = new();

    public RunningGame(string folder, string scene)
    {
        server = Command.Serve(folder, out url);
        // Assets are in no scene, and must outlive the objects that entering Play destroys.
        UnityLoop.Objects.RemoveAll(o => !o.scene.IsValid());
        MirrorLoop.Play(EditorLoop.SavedScenes[scene], typeof(GasMirrorClient).Assembly);
        NetworkManager manager = SampleProject.All<NetworkManager>().Single();
        manager.transport = Transport = manager.gameObject.AddComponent<LoopbackTransport>();
        Transport.Port = url.Port;
    }

    public LoopbackTransport Transport { get; }
    public static AbilitySystemComponentMirror Me => GasMirrorClient.Instance.Player!;
    public static string Text => string.Join('\n', UnityLoop.DrawGui().Labels);

    /// <summary>Returns how full each bar of a colour is. A bar is drawn over its background.</summary>
    public static float[] Bars(Color color) =>
        [.. UnityLoop.DrawGui().Boxes.Chunk(2).Where(bar => bar[1].Color.Equals(color)).Select(bar => bar[1].Area.width / bar[0].Area.width)];

    // The first pongs set the view's lead.
    public void AwaitJoin() => Until(() => GasMirrorClient.Instance is { Status: ClientStatus.Joined, RoundTrip: > 0 });

    /// <summary>Adds a player who is no Unity client.</summary>
    public (TelepathyClient Client, AbilitySystemComponentMirror Mage) AddRival()
    {
        var rival = new TelepathyClient(url);
        rivals.Add(rival);
        Until(() => rival.Link.Predictor?.View.Tick > 0 && GasMirrorClient.Instance.Find(rival.Player) != null);
        Frame();
        return (rival, GasMirrorClient.Instance.Find(rival.Player)!);
    }

    public void Press(KeyCode key)
    {
        Hands.Pressed = key;
        Frame();
        Hands.Pressed = KeyCode.None;
    }

    /// <summary>Runs a frame in real time, since the server keeps its own, or as if a given time had passed.</summary>
    public void Frame(float? delta = null)
    {
        rivals.ForEach(rival => rival.Frame([]));
        if (rivals.Count == 0) Thread.Sleep(4);
        delta ??= (float)clock.Elapsed.TotalSeconds;
        clock.Restart();
        MirrorLoop.Frame(delta.Value);
    }

    public void Until(Func<bool> done, [CallerArgumentExpression(nameof(done))] string what = "")
    {
        var waited = Stopwatch.StartNew();
        while (!done())
        {
            Assert.True(waited.Elapsed.TotalSeconds < 20, $"{what}, with the log {string.Join('\n', UnityLoop.Logs)}");
            Frame();
        }
    }

    public void Dispose()
    {
        rivals.ForEach(rival => rival.Dispose());
        server.Dispose();
    }
}
