using Mirror;
using StandIns;
using UnityEngine;

namespace GasMirror.Tests.Layer;

internal static class AbilityTests
{
    [Test]
    private static void ACastShowsAtOnceAndIsNotRepeatedWhenConfirmed()
    {
        using var rig = new Rig();
        rig.Prefab.AddComponent<Script>().Ability = "Zap";
        AbilitySystemComponentMirror me = rig.Join().Me;
        List<string> heard = [];
        me.OnGameplayAbilityActivated += e => heard.Add($"{e.Name} on {e.Other!.name}");
        me.OnGameplayAbilityDeactivated += e => heard.Add($"{e.Name} ended");
        me.OnGameplayAbilityActivationFailed += e => heard.Add($"{e.Name} failed {e.Reason}");
        rig.Post.OnGameplayEffectApplied += e => heard.Add($"{e.Name} {e.Value}");
        rig.Post.OnAttributeChanged += e => heard.Add($"{e.Name} {e.OldValue} to {e.Value}");

        Assert.True(me.TryActivateAbility("Zap", rig.Post, out _, out Guid guid));
        string[] once = ["Zap on Gatepost", "Hurt -30", "Zap ended", "Health 100 to 70"];
        Assert.SequenceEqual(once, heard);
        Assert.Equal(90, me.GetAttribute("Mana"));
        rig.Settle();
        Assert.False(me.TryActivateAbility("Zap", rig.Post, out Reason reason));
        Assert.Equal(Reason.Cooldown, reason);
        Assert.SequenceEqual([.. once, "Zap failed Cooldown"], heard);
        Assert.SequenceEqual(["predicted", "ended OK", "refused Cooldown"], me.GetComponent<Script>().Calls);
        Assert.SequenceEqual([guid, guid, Guid.Empty], me.GetComponent<Script>().Guids);
        Assert.Equal(70, rig.Client.Confirmed!.Entity(rig.Post.netId).Current("Health").ToFloat());
        Rig.AssertQuiet();
    }

    [Test]
    private static void TheServersRefusalIsToldAndCorrected()
    {
        using var rig = new Rig();
        rig.Prefab.AddComponent<Script>().Ability = "Chant";
        AbilitySystemComponentMirror me = rig.Join().Me;
        rig.AddRival();
        List<AbilitySystemEvent> failures = [], corrections = [];
        me.OnGameplayAbilityActivationFailed += failures.Add;
        rig.Post.OnCorrection += corrections.Add;
        rig.Transport.Holding = true;
        Assert.True(me.TryActivateAbility("Zap", rig.Post, out _, out Guid guid));
        Assert.True(me.TryActivateAbility("Chant"));
        Assert.True(me.TryStopAbility("Chant"));
        rig.RivalUses("Drain", new Target { Entity = me.netId });
        rig.Transport.Release();
        rig.Settle();

        // The stop is refused too, which is no failed activation.
        Assert.Equal(3, rig.Events.Count(e => e.Kind == EventKind.Refused));
        Assert.SequenceEqual([("Zap", Reason.Cost), ("Chant", Reason.Cost)], failures.Select(e => (e.Name, e.Reason)));
        Assert.Equal(guid, failures[0].Guid);
        Assert.SequenceEqual(["predicted", "ended OK", "refused Cost"], me.GetComponent<Script>().Calls);
        Assert.Equal((70f, 100f), (corrections.Single().OldValue, corrections.Single().Value));
        Assert.True(Session.Current!.Corrections.Any(c => c.Event.Entity == rig.Post));
        Assert.Equal(0, me.GetCooldownLeft("Zap"));
        Assert.False(me.CanMove);
    }

    [Test]
    private static void WithoutPredictionACastShowsWhenTheServerAnswers()
    {
        using var rig = new Rig();
        rig.Prefab.AddComponent<Script>().Ability = "Zap";
        rig.Join().Me.Prediction = false;
        Assert.True(rig.Me.TryActivateAbility("Zap", rig.Post));
        Assert.Equal(100, rig.Post.GetAttribute("Health"));
        rig.Settle();
        Assert.Equal(70, rig.Post.GetAttribute("Health"));
        Assert.SequenceEqual(["activated", "ended OK"], rig.Me.GetComponent<Script>().Calls);
    }

    [Test]
    private static void EffectsTagsAndChargesReadInSeconds()
    {
        using var rig = new Rig();
        AbilitySystemComponentMirror me = rig.Join().Me;
        List<string> heard = [], tags = [];
        me.OnTagChanged += e => heard.Add($"{e.Kind} {e.Name}");
        me.OnGameplayEffectAdded += e => heard.Add($"added {e.Name}");
        me.OnGameplayEvent += e => heard.Add($"{e.Name} {e.Value}");
        me.TryActivateAbility("Guard");
        me.TryActivateAbility("Zap", rig.Post);
        Assert.SequenceEqual(["Event.Braced 7", "added Guarded"], heard.Take(2));
        Assert.True(heard.Contains("TagGained State.Guarded"));
        me.GetTags(tags);
        Assert.True(tags.Contains("State.Guarded") && me.HasTag("State"));

        rig.Settle();
        // Time falls in frames in which the tick stands still, and never rises.
        (long tick, float left, int smooth) = (0, 60, 0);
        rig.Until(() =>
        {
            Assert.True(me.TryGetEffect("Guarded", out EffectStatus guard) && guard.TimeLeft <= left && guard.TimeLeft > 30);
            if (tick == rig.Client.View!.Tick && guard.TimeLeft < left) smooth++;
            (tick, left) = (rig.Client.View.Tick, guard.TimeLeft);
            return smooth >= 10;
        });
        Assert.True(me.TryGetAbility("Zap", out AbilityStatus zap));
        Assert.Near(left, zap.CooldownLeft, 1);
        Assert.Equal((60f, zap.CooldownLeft / 60), (zap.CooldownDuration, zap.CooldownFraction));
        Assert.True(me.TryGetAbility("Guard", out AbilityStatus charges));
        Assert.Equal((1, 2, left), (charges.Charges, charges.MaxCharges, charges.NextChargeIn));

        me.TryActivateAbility("Guard");
        List<EffectStatus> effects = [];
        me.GetEffects(effects);
        Assert.Equal((2, 60f, me.netId), (effects.Single().Stacks, effects[0].Duration, effects[0].SourceId));
        Assert.Equal(0, me.GetCharges("Guard"));
    }

    [Test]
    private static void MistakesAreExplained()
    {
        using var rig = new Rig();
        int failures = 0;
        rig.Post.OnGameplayAbilityActivationFailed += _ => failures += rig.Post.TryActivateAbility("Zap") ? 0 : 1;
        Assert.False(rig.Post.TryActivateAbility("Zap", default, out Reason reason));
        Assert.Equal((Reason.NotAllowed, 1, 0f), (reason, failures, rig.Post.GetAttribute("Health")));

        AbilitySystemComponentMirror me = rig.Join().Me;
        Assert.False(rig.Post.TryActivateAbility("Zap", me, out reason)); // returns, although its handler always tries again
        Assert.Equal(Reason.NotAllowed, reason);
        Assert.Contains("Zpa", Assert.Throws<ArgumentException>(() => me.TryActivateAbility("Zpa")).Message);
        Assert.False(me.TryActivateAbility("Zap", null, out reason));
        Assert.Equal(Reason.BadTarget, reason);
        Assert.False(me.TryActivateAbility("Throw", AbilityTarget.Direction(new Vector3(float.NaN, 0, 1)), out reason));
        Assert.Equal(Reason.BadTarget, reason);
        Assert.False(me.TryStopAbility("Chant", out reason));
        Assert.Equal(Reason.NotActive, reason);
    }

    [Test]
    private static void AHandlerMayThrowOrCastOrDisconnect()
    {
        using var rig = new Rig();
        AbilitySystemComponentMirror me = rig.Join().Me;
        List<string> heard = [];
        me.OnGameplayAbilityActivated += _ => throw new InvalidOperationException("the game's own");
        me.OnGameplayAbilityActivated += e => heard.Add($"{e.Name} {e.Name == "Guard" && me.TryActivateAbility("Chant")}");
        me.OnGameplayAbilityDeactivated += e => heard.Add($"{e.Name} {e.Reason}");
        me.TryActivateAbility("Guard");
        Assert.SequenceEqual(["Guard True", "Guard OK", "Chant False"], heard);
        Assert.Equal(2, UnityLoop.Logs.Count(log => log.Text.Contains("the game's own")));

        me.OnAnyEvent += _ => rig.Manager.StopClient();
        rig.Until(() => rig.Client.Status == ClientStatus.Offline);
        Assert.Equal("Chant Cancelled", heard[^1]);
        Assert.Equal(2, UnityLoop.Logs.Count);
    }

    [Test]
    private static void ALateJoinerResumesWhatRunsAndHearsItEndWithTheEntity()
    {
        using var rig = new Rig();
        rig.Prefab.AddComponent<Script>().Ability = "Vow";
        rig.Prefab.AddComponent<Listener>();
        rig.AddRival();
        Guid guid = rig.RivalUses("Vow");
        rig.RivalUses("Guard");
        rig.Join().Until(() => rig.Rival != null);
        (Script script, Listener listener) = (rig.Rival.GetComponent<Script>(), rig.Rival.GetComponent<Listener>());
        List<AbilitySystemComponentMirror> all = [];
        rig.Client.GetEntities(all);
        Assert.SequenceEqual([rig.Post, rig.Rival, rig.Me], all.OrderBy(entity => entity.netId));
        Assert.Equal(100, listener.HealthAtStart);
        Assert.True(script.Elapsed > 0 && rig.Rival.IsAbilityRunning("Vow"));

        rig.RivalLeaves();
        rig.Until(() => listener == null);
        Assert.SequenceEqual(["resumed", "ended Cancelled"], script.Calls);
        Assert.SequenceEqual([guid, guid], script.Guids);
        Assert.True(listener.Events.Exists(e => e is { Kind: EventKind.EffectAdded, IsResumed: true }));
        Assert.SequenceEqual([EventKind.EffectRemoved, EventKind.EntityRemoved], listener.Events.TakeLast(2).Select(e => e.Kind));
        Rig.AssertQuiet();
    }

    [Test]
    private static void BoundsAndRangesCanBeRead()
    {
        using var rig = new Rig();
        Assert.False(rig.Client.TryGetAbilityInfo("Shove", out _));
        AbilitySystemComponentMirror me = rig.Join().Me;
        Assert.Equal((0, 100), (me.GetAttributeMin("Health"), me.GetAttributeMax("Health")));
        Assert.Equal((float.NegativeInfinity, float.PositiveInfinity), (me.GetAttributeMin("ManaMax"), me.GetAttributeMax("ManaMax")));
        Assert.Equal((150, 0), (me.GetAttributeMax("Mana"), rig.Post.GetAttributeMax("Mana")));
        Assert.True(rig.Client.TryGetAbilityInfo("Shove", out AbilityInfo shove));
        Assert.Equal((TargetKind.Entities, 2, 40.5f), (shove.Target, shove.MaxTargets, shove.Range));
    }

    [Test]
    private static void EventsWaitForALateSpawn()
    {
        using var rig = new Rig();
        rig.Prefab.AddComponent<Script>().Ability = "Guard";
        rig.AddRival();
        rig.Transport.Deferring = NetworkMessageId<SpawnMessage>.Id;
        rig.Manager.StartClient();
        rig.Until(() => rig.Events.Count > 0);
        Guid guid = rig.RivalUses("Guard");
        rig.Until(() => rig.Events.Exists(e => e.Guid == guid));
        Assert.Null(rig.Rival);
        rig.Transport.Release();
        rig.Frame();
        Assert.SequenceEqual(["activated", "ended OK"], rig.Rival.GetComponent<Script>().Calls);
    }

    [Test]
    private static void DeathAndRespawnAreTold()
    {
        using var rig = new Rig();
        AbilitySystemComponentMirror me = rig.Join().Me;
        rig.AddRival();
        List<string> heard = [];
        me.OnDied += e => heard.Add($"died {me.RelationTo(e.Other)}");
        me.OnRespawned += _ => heard.Add($"back {me.GetAttribute("Health")} {me.CanMove}");
        rig.RivalUses("Slay", new Target { Entity = me.netId });
        rig.Until(() => heard.Count == 2);
        Assert.SequenceEqual(["died Enemy", "back 100 True"], heard);
    }
}
