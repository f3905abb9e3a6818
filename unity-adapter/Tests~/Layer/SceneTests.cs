using GasMirror.Core;
using Mirror;
using StandIns;
using UnityEngine;

namespace GasMirror.Tests.Layer;

internal static class SceneTests
{
    private const string Lost = "reconnecting: The connection to the server was lost.";

    [Test]
    private static void ANewSceneBringsANewPlayerAndNothingOfTheOld()
    {
        using var rig = new StageRig().Enter();
        List<int> loops = ShowEverything(rig);
        StageRig.Order("change Cave");
        rig.Expect("player none", "player Hero");
        rig.Until(() => rig.Find("Statue") != null);
        Assert.Null(rig.Find("Gatepost"));
        Rig.AssertAt(new Vector3(20, 0, 20), rig.Me.transform.position);
        Assert.Equal((0, 0, 0), (loops.Sum(), Visuals(), Hub.Instance.Cues.Count));
        AssertEachStartHasEnded(rig, but: 2);
        rig.AssertPlays();
    }

    [Test]
    private static void AnObjectThatDiesWithItsSceneEndsItsAbilities()
    {
        using var rig = new StageRig().Enter();
        List<Reason> ends = [];
        rig.Me.OnGameplayAbilityDeactivated += e => ends.Add(e.Reason);
        Assert.True(rig.Me.TryActivateAbility("Chant"));
        rig.Settle();
        UnityLoop.UnloadScene();
        rig.Expect("player none");
        Assert.SequenceEqual([Reason.Cancelled], ends);
        Assert.Null(rig.Find("Gatepost"));
        Assert.Equal(ClientStatus.InRoom, rig.Client.Status);
        Rig.AssertQuiet();
    }

    [Test]
    private static void ASurvivorKeepsItsComponentAndStandsWhereTheServerSays()
    {
        using var rig = new StageRig().Enter();
        AbilitySystemComponentMirror me = rig.Me;
        UnityEngine.Object.DontDestroyOnLoad(me);
        List<EventKind> kinds = [];
        me.OnAnyEvent += e => kinds.Add(e.Kind);
        rig.AssertPlays();
        SceneLoader.Stalled = true;
        StageRig.Order("keep");
        // Its start there is the very place that it had, so only its absence says that it must go back.
        StageRig.Order("change Lobby");
        rig.Until(() => NetworkClient.isLoadingScene);
        rig.Frame();
        Assert.False(me.Exists || me.TryActivateAbility("Zap"));
        me.transform.position -= Vector3.up;

        // The spawn, which also places it, comes in a later frame than the snapshot.
        rig.Transport.Deferring = NetworkMessageId<SpawnMessage>.Id;
        SceneLoader.Stalled = false;
        rig.Until(() => me.Exists);
        Rig.AssertAt(Vector3.zero, me.transform.position);
        rig.Transport.Release();
        rig.Until(() => me.Exists && rig.Find("Gatepost") != null && kinds.Contains(EventKind.EntityAdded));
        Assert.SequenceEqual([EventKind.EntityRemoved, EventKind.EntityAdded], kinds.Where(kind => kind is EventKind.EntityRemoved or EventKind.EntityAdded));
        Assert.Equal((true, 90, 0, 1), (rig.Me == me, me.GetAttribute("Mana"), rig.Heard.Count, rig.AddPlayersSent));
        Rig.AssertAt(Vector3.zero, me.transform.position);
        Rig.AssertAt(Vector3.zero, rig.Client.View!.Entity(me.netId).Position.ToVector3());
        rig.AssertPlays();
    }

    [Test]
    private static void AnAdditiveSceneHoldsMessagesForAsLongAsItLoads()
    {
        using var rig = new StageRig().Enter();
        SceneLoader.Stalled = true;
        StageRig.Order("load Annex");
        rig.Until(() => NetworkClient.isLoadingScene);
        Assert.True(rig.Me.TryActivateAbility("Chant", default, out _, out Guid chant));
        rig.AwaitBatch();
        rig.Transport.Deaf = true;
        Rig.Pass(8);
        Assert.False(rig.Events.Exists(e => e.IsVerdict));

        rig.Transport.Deaf = SceneLoader.Stalled = false;
        rig.Until(() => rig.Find("Chest") != null);
        rig.Settle();
        Assert.Equal(EventKind.Accepted, rig.Events.Single(e => e.IsVerdict && e.Guid == chant).Kind);

        StageRig.Order("unload Annex");
        rig.Until(() => rig.Find("Chest") == null && OpenScene.All.Count == 1);
        Assert.Equal((true, 0, 1), (rig.Me.IsAbilityRunning("Chant"), rig.Heard.Count, rig.Transport.Attempts));
        Rig.AssertQuiet();
    }

    [Test]
    private static void ItReconnectsIntoTheRoomsScenes()
    {
        foreach (bool onlineScene in new[] { false, true })
        {
            using var rig = new StageRig(onlineScene).Enter();
            StageRig.Order("load Annex");
            ReturnTo(rig, "Gatepost", "Chest");
            StageRig.Order("change Cave");
            rig.Expect("player none", "player Hero");
            ReturnTo(rig, "Statue");
            StageRig.Order("load Annex");
            ReturnTo(rig, "Statue", "Chest");
            Assert.Equal(0, MirrorLoop.OfflineSceneLoads);
        }

        static void ReturnTo(StageRig rig, params string[] objects)
        {
            rig.Until(() => objects.All(name => rig.Find(name) != null));
            uint id = rig.Me.netId;
            rig.Transport.Cut();
            rig.Expect(Lost, "player none", "reconnected", "player Hero");
            rig.Until(() => objects.All(name => rig.Find(name) != null));
            Assert.Equal(id, rig.Me.netId);
            rig.AssertPlays();
        }
    }

    [Test]
    private static void AChangeThatWasMissedBringsAPlayerEvenToOneWhoHadLostIt()
    {
        foreach ((bool onlineScene, bool removed) in new[] { (false, false), (false, true), (true, false), (true, true) })
        {
            using var rig = new StageRig(onlineScene).Enter();
            if (removed) StageRig.Order("remove");
            rig.Until(() => rig.Client.Status == (removed ? ClientStatus.InRoom : ClientStatus.Joined));
            MirrorLoop.Handle(NetworkMessageId<NotReadyMessage>.Id, _ => rig.Transport.Deaf = NetworkClient.isLoadingScene = true);
            StageRig.Order("change Cave");
            rig.Until(() => rig.Transport.Deaf);
            rig.Transport.Cut();
            rig.Transport.Deaf = false;
            rig.Until(() => rig.Heard.Contains("player Hero") && rig.Find("Statue") != null);
            Assert.SequenceEqual(["player none", Lost, "reconnected", "player Hero"], rig.Heard);
            rig.AssertPlays();
        }
    }

    [Test]
    private static void ALossDuringALoadIsALossAndWaitsForTheLoad()
    {
        using var rig = new StageRig().Enter();
        SceneLoader.Stalled = true;
        StageRig.Order("change Cave");
        rig.Expect("player none");
        rig.Until(() => NetworkClient.isLoadingScene);
        rig.Transport.Cut();
        Rig.Pass(3);
        Assert.Equal((ClientStatus.Reconnecting, 1), (rig.Client.Status, rig.Transport.Attempts));
        SceneLoader.Stalled = false;
        rig.Expect(Lost, "reconnected", "player Hero");
        rig.Until(() => rig.Find("Statue") != null);
        rig.AssertPlays();
    }

    [Test]
    private static void AMoveEndsOneWorldAndBeginsAnother()
    {
        using var rig = new StageRig().Enter();
        List<int> loops = ShowEverything(rig);
        StageRig.Order("move den");
        rig.Transport.Holding = true;
        Assert.True(rig.Me.TryActivateAbility("Hum", default, out _, out Guid late));
        rig.Client.OnRoomChanged += _ =>
        {
            AssertEachStartHasEnded(rig, but: 0);
            rig.Transport.Release();
        };
        rig.Expect("player none", "room den", "player Hero");
        Assert.Equal(Reason.Unanswered, rig.Events.Single(e => e.IsVerdict && e.Guid == late).Reason);
        rig.Until(() => rig.Find("Gatepost") != null);
        Assert.Equal(("den", 100, 1), (rig.Client.JoinedRoom, rig.Me.GetAttribute("Mana"), rig.Transport.Attempts));
        Assert.Equal((0, 0), (loops.Sum(), Visuals()));
        rig.AssertPlays();

        rig.Transport.Cut();
        rig.Expect(Lost, "player none", "reconnected", "player Hero");
        Assert.Equal(("den", 90), (rig.Client.JoinedRoom, rig.Me.GetAttribute("Mana")));
        rig.AssertPlays();
    }

    [Test]
    private static void AMoveThatWasMissedIsToldOnReturn()
    {
        using var rig = new StageRig().Enter();
        ShowEverything(rig);
        MirrorLoop.Handle((ushort)MessageKind.Welcome, _ => rig.Transport.Deaf = NetworkClient.isLoadingScene = true);
        StageRig.Order("move den");
        rig.Until(() => rig.Transport.Deaf);
        rig.Transport.Cut();
        rig.Transport.Deaf = false;
        rig.Client.OnRoomChanged += _ => AssertEachStartHasEnded(rig, but: 0);
        rig.Until(() => rig.Heard.Contains("player Hero"));
        Assert.SequenceEqual([Lost, "room den", "reconnected", "player Hero"], rig.Heard.Where(line => line != "player none"));
        rig.AssertPlays();
    }

    // Starts a loop, a long burst and a projectile. The list gets 1 for each start of the loop, and -1 for each stop.
    private static List<int> ShowEverything(StageRig rig)
    {
        List<int> loops = [];
        GameObject look = UnityLoop.Prefab("Look");
        look.AddComponent<Marker>();
        var loop = new GameplayCue { Name = "Cue.Chant", Prefab = look };
        loop.Played.AddListener(_ => loops.Add(1));
        loop.Stopped.AddListener(_ => loops.Add(-1));
        var maps = new GameObject("Maps");
        maps.AddComponent<GameplayCues>().Cues.AddRange([loop, new GameplayCue { Name = "Cue.Zap", Prefab = look, Lifetime = 60 }]);
        maps.AddComponent<GameplayObjects>().Objects.Add(new GameplayObject { Name = "Dart", Prefab = look, Linger = 60 });
        Assert.True(rig.Me.TryActivateAbility("Chant") && rig.Me.TryActivateAbility("Zap"));
        Assert.True(rig.Me.TryActivateAbility("Throw", AbilityTarget.Direction(Vector3.forward)));
        rig.Settle();
        Assert.Equal((1, 3), (loops.Sum(), Visuals()));
        return loops;
    }

    private static int Visuals() => Resources.FindObjectsOfTypeAll<Marker>().Count(marker => marker.transform.parent is not null);

    private static void AssertEachStartHasEnded(StageRig rig, int but)
    {
        Assert.Equal(but, Open(EventKind.EntityAdded, EventKind.EntityRemoved));
        Assert.Equal(0, Open(EventKind.AbilityActivated, EventKind.AbilityEnded));
        Assert.Equal(0, Open(EventKind.CueStarted, EventKind.CueStopped));
        Assert.Equal(0, Open(EventKind.ObjectAdded, EventKind.ObjectRemoved));

        int Open(EventKind start, EventKind end) => rig.Events.Count(e => e.Kind == start) - rig.Events.Count(e => e.Kind == end);
    }

    private sealed class Marker : MonoBehaviour;
}
