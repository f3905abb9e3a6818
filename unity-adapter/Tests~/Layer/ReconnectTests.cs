using GasMirror.Core;
using Mirror;
using StandIns;
using UnityEngine;

namespace GasMirror.Tests.Layer;

internal static class ReconnectTests
{
    [Test]
    private static void ThePlayerReturnsToWhatWasRunning()
    {
        using var rig = new Rig();
        rig.Prefab.AddComponent<Listener>();
        rig.Manager.offlineScene = "Menu";
        List<string> heard = rig.Hear();
        rig.Join().AddRival();
        (uint id, string room) = (rig.Me.netId, rig.Client.JoinedRoom);
        Assert.True(rig.Me.TryActivateAbility("Zap", rig.Post) && rig.Me.TryActivateAbility("Chant"));
        rig.Settle();
        rig.RivalUses("Drain", new Target { Entity = id });
        rig.Until(() => rig.Me.HasTag("State.Drained"));

        rig.Transport.Unreachable = true;
        rig.Transport.Cut();
        Assert.Equal((ClientStatus.Reconnecting, room, null), (rig.Client.Status, rig.Client.JoinedRoom, rig.Client.Player));
        rig.RivalUses("Zap", new Target { Entity = id });
        rig.Until(() => rig.Transport.Attempts > 2);
        rig.Transport.Unreachable = false;
        rig.Until(() => rig.Client.Status == ClientStatus.Joined);

        Assert.SequenceEqual(["hello", "joined", "reconnecting: The connection to the server was lost.", "reconnected"], heard);
        Assert.Equal((id, 70, true), (rig.Me.netId, rig.Me.GetAttribute("Health"), rig.Me.IsAbilityRunning("Chant")));
        Assert.True(rig.Me.GetCooldownLeft("Zap") is > 30 and < 60 && rig.Me.TryGetEffect("Drained", out _) && rig.Post.Exists);
        Assert.Equal(("Menu", 0), (rig.Manager.offlineScene, MirrorLoop.OfflineSceneLoads));
        foreach ((EventKind kind, string name) in new[] { (EventKind.EffectAdded, "Drained"), (EventKind.TagGained, "State.Drained"), (EventKind.AbilityActivated, "Chant") })
        {
            Assert.Equal(1, rig.Events.Count(e => e.Kind == kind && e.Name == name), name);
            Assert.True(rig.Me.GetComponent<Listener>().Events.Single(e => e.Kind == kind && e.Name == name).IsResumed, name);
        }
        Assert.True(rig.Me.TryActivateAbility("Guard", default, out _, out Guid guard));
        rig.Settle();
        Assert.SequenceEqual([Reason.OK], Verdicts(rig.Events, guard));
        Rig.AssertQuiet();
    }

    [Test]
    private static void EachPendingRequestGetsOneVerdict()
    {
        using var rig = new Rig();
        rig.Prefab.AddComponent<Listener>();
        rig.Prefab.AddComponent<Script>().Ability = "Guard";
        rig.Join().AddRival();
        rig.Me.TryActivateAbility("Chant");
        rig.Settle();
        rig.Transport.Deferring = (ushort)MessageKind.Changes;
        rig.Me.TryActivateAbility("Zap", rig.Post, out _, out Guid arrived);
        rig.Frame();
        rig.RivalUses("Guard");
        rig.Transport.Holding = true;
        rig.Me.TryActivateAbility("Guard", default, out _, out Guid lost);
        rig.Me.TryStopAbility("Chant", out _, out Guid stop);
        List<string> failed = [];
        rig.Frame();

        rig.Transport.Cut();
        rig.Client.OnReconnected += () => rig.Me.OnGameplayAbilityActivationFailed += e => failed.Add(e.Name);
        rig.Until(() => rig.Client.Status == ClientStatus.Joined);
        rig.Settle();
        foreach (List<AbilitySystemEvent> events in new[] { rig.Events, rig.Me.GetComponent<Listener>().Events })
        {
            Assert.SequenceEqual([Reason.OK], Verdicts(events, arrived));
            Assert.SequenceEqual([Reason.Disconnected], Verdicts(events, lost));
            Assert.SequenceEqual([Reason.Disconnected], Verdicts(events, stop));
        }
        Assert.SequenceEqual(["Guard"], failed);
        Assert.SequenceEqual(["refused Disconnected"], rig.Me.GetComponent<Script>().Calls);
        Assert.False(rig.Me.GetComponent<Listener>().Events.Exists(e => e.Name == "Guarded"), "the new object hears of an effect that never was");
        Assert.Equal((70, 2, true), (rig.Post.GetAttribute("Health"), rig.Me.GetCharges("Guard"), rig.Me.IsAbilityRunning("Chant")));
        Rig.AssertQuiet();
    }

    [Test]
    private static void AbilityCodeStartsOnceAndLoopsComeBack()
    {
        using var rig = new Rig();
        rig.Prefab.AddComponent<Script>().Ability = "Chant";
        rig.Prefab.AddComponent<PlainScript>().Ability = "Chant";
        var cue = new GameplayCue { Name = "Cue.Chant" };
        int loops = 0;
        cue.Played.AddListener(_ => loops++);
        cue.Stopped.AddListener(_ => loops--);
        new GameObject().AddComponent<GameplayCues>().Cues.Add(cue);
        (Script before, PlainScript plainBefore) = (rig.Join().Me.GetComponent<Script>(), rig.Me.GetComponent<PlainScript>());
        rig.Me.TryActivateAbility("Chant");
        rig.Settle();

        rig.Manager.autoCreatePlayer = false;
        rig.Transport.Cut();
        Assert.Equal(0, loops);
        rig.Until(() => rig.Client.Status == ClientStatus.Joined);
        Assert.Equal(1, loops);
        rig.Me.TryStopAbility("Chant");
        rig.Settle();
        Assert.SequenceEqual(["predicted", "ended Disconnected"], before.Calls);
        Assert.SequenceEqual(["resumed", "ended"], rig.Me.GetComponent<Script>().Calls.Select(call => call.Split(' ')[0]));
        Assert.Equal((2, 0, 0), (plainBefore.Calls, rig.Me.GetComponent<PlainScript>().Calls, loops));
        Rig.AssertQuiet();
    }

    [Test]
    private static void ItBacksOffAndGivesUpWhenTheGraceIsOver()
    {
        using var rig = new Rig(serve: true, "--grace", "20s");
        rig.Manager.offlineScene = "Menu";
        List<string> heard = rig.Join().Hear();
        rig.Transport.Holding = rig.Transport.Unreachable = true;
        rig.Me.TryActivateAbility("Guard", default, out _, out Guid guid);
        rig.Transport.Cut();
        Rig.Pass(19.5);
        Assert.Equal((ClientStatus.Reconnecting, 0), (rig.Client.Status, MirrorLoop.OfflineSceneLoads));
        Assert.True(rig.Transport.Attempts is >= 21 and <= 44, $"{rig.Transport.Attempts} attempts");
        Rig.Pass(1);
        Assert.Equal((2, "disconnected: " + Session.TooLate), (heard.Count, heard[1]));
        Assert.Equal((ClientStatus.Offline, false, 1), (rig.Client.Status, NetworkClient.active, MirrorLoop.OfflineSceneLoads));
        Assert.SequenceEqual([Reason.Disconnected], Verdicts(rig.Events, guid));
        Rig.AssertQuiet();
    }

    [Test]
    private static void TheGameCanStopItAtAnyMoment()
    {
        using var rig = new Rig();
        rig.Manager.offlineScene = "Menu";
        List<string> ends = [];
        rig.Client.OnDisconnected += ends.Add;
        (double Wait, Action Stop)[] ways =
        [
            (0, rig.Client.Leave), (0.05, rig.Client.Leave), (3, rig.Client.Leave),
            (0.05, rig.Manager.StopClient), (3, rig.Manager.StopClient), (3, () => rig.Client.AutoReconnect = false),
        ];
        foreach ((double wait, Action stop) in ways)
        {
            rig.Transport.Unreachable = false;
            int loads = MirrorLoop.OfflineSceneLoads;
            rig.Join().Transport.Unreachable = true;
            rig.Transport.Cut();
            Rig.Pass(wait);
            stop();
            Rig.Pass(0.2);
            int attempts = rig.Transport.Attempts;
            Rig.Pass(10);
            Assert.SequenceEqual([Session.ClosedHere], ends);
            Assert.Equal((ClientStatus.Offline, false, attempts, loads + 1), (rig.Client.Status, NetworkClient.active, rig.Transport.Attempts, MirrorLoop.OfflineSceneLoads));
            ends.Clear();
        }
        Rig.AssertQuiet();
    }

    [Test]
    private static void ItIsNotTriedIfSwitchedOffOrWithNoGrace()
    {
        foreach (bool on in new[] { false, true })
        {
            using var rig = new Rig(serve: true, "--grace", on ? "0" : "30s");
            rig.Client.AutoReconnect = on;
            List<string> heard = rig.Join().Hear();
            rig.Transport.Cut();
            Rig.Pass(5);
            Assert.SequenceEqual(["disconnected: The connection to the server was lost."], heard);
            Assert.Equal(1, rig.Transport.Attempts);
        }
    }

    [Test]
    private static void SilenceIsALossButALongFrameIsNot()
    {
        using var rig = new Rig();
        List<string> heard = rig.Join().Hear();
        rig.Transport.Deaf = true;
        MirrorLoop.Frame(60);
        Rig.Pass(4);
        Assert.Equal(ClientStatus.Joined, rig.Client.Status);
        rig.Transport.Unreachable = true;
        Rig.Pass(1.2);
        rig.Transport.Deaf = rig.Transport.Unreachable = false;
        rig.Until(() => heard.Count == 2);
        Assert.SequenceEqual(["reconnecting: The connection to the server was lost.", "reconnected"], heard);
    }

    [Test]
    private static void ARefusalIsFinal()
    {
        using var rig = new Rig();
        using var restarted = Command.Serve(Repo.PathOf("unity-adapter/Tests~/Layer"), out Uri url);
        List<string> heard = rig.Join().Hear();
        (rig.Transport.Port, rig.Client.ReconnectUri) = (url.Port, new Uri("tcp4://localhost"));
        rig.Manager.networkAddress = "misspelt";
        rig.Transport.Cut();
        rig.Until(() => heard.Count == 2);
        Rig.Pass(5);
        Assert.Contains("disconnected: The server did not take this client back: ", heard[^1]);
        Assert.Equal((2, 2), (heard.Count, rig.Transport.Attempts));
    }

    [Test]
    private static void LeavingOrQuittingGivesUpTheSeat()
    {
        using var rig = new Rig(serve: true, "--grace", "5m");
        List<string> heard = rig.Join().Hear();
        rig.AddRival();
        uint id = rig.Me.netId;
        Assert.True(rig.RivalSees(id));
        rig.Client.Leave();
        rig.Until(() => heard.Count > 0 && !rig.RivalSees(id));
        Assert.SequenceEqual(["disconnected: " + Session.ClosedHere], heard);
        Assert.Equal((false, 1), (NetworkClient.active, rig.Transport.Attempts));

        id = rig.Join().Me.netId;
        rig.Until(() => rig.RivalSees(id));
        Hub.Instance.Quit();
        rig.Until(() => !rig.RivalSees(id));
        Rig.AssertQuiet();
    }

    private static IEnumerable<Reason> Verdicts(List<AbilitySystemEvent> events, Guid guid) => events.Where(e => e.IsVerdict && e.Guid == guid).Select(e => e.Reason);

    private sealed class PlainScript : GameplayAbilityBehaviour
    {
        public int Calls { get; private set; }

        protected override void OnActivated(AbilitySystemEvent e) => Calls++;
        protected override void OnEnded(AbilitySystemEvent e) => Calls++;
    }
}
