using Mirror;
using StandIns;
using UnityEngine;

namespace GasMirror.Tests.Layer;

internal static class VisualTests
{
    private static readonly AbilityTarget Back = AbilityTarget.Direction(-Vector3.forward);

    [Test]
    private static void ALoopFollowsItsEntityAndItsInstanceIsUsedAgain()
    {
        using var rig = new Rig();
        List<string> heard = [];
        GameplayCue cue = Cue(new GameObject().AddComponent<GameplayCues>(), "Cue.Chant", heard);
        cue.Offset = Vector3.up;
        cue.Prefab!.AddComponent<TrailRenderer>();
        rig.Join().Me.TryActivateAbility("Chant");
        Mark loop = Showing().Single();
        loop.GetComponent<TrailRenderer>().AddPosition(Vector3.zero);
        rig.Me.transform.position = new Vector3(0.1f, 0, 0);
        rig.Frame();
        Rig.AssertAt(new Vector3(0.1f, 1, 0), loop.transform.position);

        rig.Me.TryStopAbility("Chant");
        Assert.Equal(0, Showing().Count);
        rig.Me.TryActivateAbility("Chant");
        Assert.Equal((loop, 2, 0), (Showing().Single(), loop.Shown, loop.GetComponent<TrailRenderer>().positionCount));
        rig.Manager.StopClient();
        rig.Frame();
        Assert.True(loop == null);
        Assert.SequenceEqual(["played", "stopped", "played", "stopped"], heard);
        Rig.AssertQuiet();
    }

    [Test]
    private static void ARefusedBurstIsCancelledAndAnothersRunsItsTime()
    {
        using var rig = new Rig();
        List<string> mine = [], all = [];
        Cue(new GameObject().AddComponent<GameplayCues>(), "Cue.Zap", all).Prefab = null;
        rig.Join().AddRival();
        Cue(rig.Me.gameObject.AddComponent<GameplayCues>(), "Cue.Zap", mine).Lifetime = 60;
        rig.Transport.Holding = true;
        rig.Me.TryActivateAbility("Zap", rig.Post);
        Assert.Equal(1, Showing().Count);
        rig.RivalUses("Drain", new Target { Entity = rig.Me.netId });
        rig.Transport.Release();
        rig.Settle();
        Assert.Equal(0, Showing().Count);

        Cue(rig.Rival.gameObject.AddComponent<GameplayCues>(), "Cue.Zap", []).Lifetime = 0.1f;
        rig.RivalUses("Zap", new Target { Entity = rig.Post.netId });
        rig.Until(() => all.Count == 3);
        rig.Until(() => Showing().Count == 0);
        Assert.Equal(2, Resources.FindObjectsOfTypeAll<Mark>().Sum(mark => mark.Shown));
        Assert.SequenceEqual(["played", "cancelled"], mine);
        Assert.SequenceEqual(["played", "cancelled", "played"], all);
    }

    [Test]
    private static void AProjectileShowsAtOnceAndKeepsItsObject()
    {
        using var rig = new Rig();
        var cues = new GameObject().AddComponent<GameplayCues>();
        Cue(cues, "Cue.Whistle", []);
        Cue(cues, "Cue.Splash", []).Lifetime = 60;
        Look("Dart");
        rig.Join().Me.TryActivateAbility("Throw", Back);
        (Mark dart, Mark whistle) = (Showing().Single(m => m.Cause == "Dart"), Showing().Single(m => m.Cause == "Cue.Whistle"));
        Rig.AssertAt(-Vector3.forward, dart.transform.forward);

        (long tick, float z, int betweenTicks) = (0, 0, 0);
        rig.Until(() =>
        {
            if (!dart.isActiveAndEnabled) return true;
            Rig.AssertAt(dart.transform.position, whistle.transform.position);
            if (tick == rig.Client.View!.Tick && dart.transform.position.z < z) betweenTicks++;
            (tick, z) = (rig.Client.View.Tick, dart.transform.position.z);
            return false;
        });
        Assert.True(betweenTicks > 0 && z < -1);
        rig.Settle();
        Mark splash = Showing().Single(m => m.Cause == "Cue.Splash");
        Assert.Near(-5, splash.transform.position.z, 0.5);
        Assert.Equal(1, dart.Shown);
    }

    [Test]
    private static void AnAreaShowsAtItsPointAndInputsCount()
    {
        using var rig = new Rig();
        Look("Circle").Offset = Vector3.up;
        rig.Join().Me.TryActivateAbility("Mark", AbilityTarget.Point(new Vector3(2, 0, -3)).WithInputs(new() { ["Heat"] = 2.5f }));
        Mark circle = Showing().Single();
        rig.Settle();
        Assert.Equal((circle, 1), (Showing().Single(), circle.Shown));
        Rig.AssertAt(new Vector3(2, 1, -3), circle.transform.position);
        Assert.Equal(97.5f, rig.Client.Confirmed!.Entity(rig.Me.netId).Current("Mana").ToFloat());

        // A prefab may destroy itself.
        UnityEngine.Object.DestroyImmediate(circle.gameObject);
        rig.Frame();
        Rig.AssertQuiet();
    }

    [Test]
    private static void CastingAllocatesNothingOnceWarm()
    {
        using var rig = new Rig();
        var cues = new GameObject().AddComponent<GameplayCues>();
        cues.Cues.Add(new GameplayCue { Name = "Cue.Zap", Prefab = Prefab(), Lifetime = 0.05f });
        cues.Cues.Add(new GameplayCue { Name = "Cue.Guard", Prefab = Prefab() });
        Look("Mote");
        rig.Client.OnAnyEvent -= rig.Events.Add;
        rig.Transport.Sent = null;
        rig.Frame();

        (long from, long bytes, int accepted) = (0, 0, 0);
        Action start = () => from = GC.GetAllocatedBytesForCurrentThread(), stop = () => bytes += GC.GetAllocatedBytesForCurrentThread() - from;
        NetworkLoop.OnEarlyUpdate = start + NetworkLoop.OnEarlyUpdate + stop;
        NetworkLoop.OnLateUpdate = start + NetworkLoop.OnLateUpdate + stop;
        rig.Transport.Around = (start, stop);
        AbilitySystemComponentMirror me = rig.Join().Me;
        me.OnAnyEvent += e => accepted += e.Kind == EventKind.Accepted ? 1 : 0;
        (List<EffectStatus> effects, List<AbilityStatus> abilities, List<string> tags) = ([], [], []);
        rig.Until(() =>
        {
            start();
            me.TryActivateAbility("Spark", Back);
            me.TryActivateAbility("Zap");
            me.GetEffects(effects);
            me.GetAbilities(abilities);
            me.GetTags(tags);
            stop();
            if (bytes > 0) (bytes, accepted) = (0, 0);
            return accepted == 6;
        });
        Rig.AssertQuiet();
    }

    private static GameplayCue Cue(GameplayCues map, string name, List<string> heard)
    {
        var cue = new GameplayCue { Name = name, Prefab = Prefab() };
        cue.Played.AddListener(_ => heard.Add("played"));
        cue.Stopped.AddListener(_ => heard.Add("stopped"));
        cue.Cancelled.AddListener(_ => heard.Add("cancelled"));
        map.Cues.Add(cue);
        return cue;
    }

    private static GameplayObject Look(string name)
    {
        var look = new GameplayObject { Name = name, Prefab = Prefab() };
        new GameObject().AddComponent<GameplayObjects>().Objects.Add(look);
        return look;
    }

    private static GameObject Prefab() => UnityLoop.Prefab("Visual").AddComponent<Mark>().gameObject;

    private static List<Mark> Showing() => [.. Resources.FindObjectsOfTypeAll<Mark>().Where(mark => mark.isActiveAndEnabled)];

    private sealed class Mark : MonoBehaviour, IGameplayVisual
    {
        public int Shown { get; private set; }
        public string Cause { get; private set; } = "";

        public void OnShown(AbilitySystemEvent e) => (Shown, Cause) = (Shown + 1, e.Name);
    }
}
