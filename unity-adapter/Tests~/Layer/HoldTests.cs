using UnityEngine;

namespace GasMirror.Tests.Layer;

internal static class HoldTests
{
    private const string Bow = """

        ---
        abilities:
          Bow:
            hold: {max: 60s, min: 100ms}
            recovery: 60s
            target: {kind: point, range: 5 * level}
            cost: {Mana: 10}
            effects: [{grant: Bow, raise: 1, to: self}]
        """;

    private sealed class BowRig() : Rig(game => game.Replace("abilities: [Zap,", "abilities: [Bow, Zap,") + Bow);

    [Test]
    private static void AHoldIsTurnedCalledOffAndReleased()
    {
        using var rig = new BowRig();
        AbilitySystemComponentMirror me = rig.Join().Me;
        int failures = 0;
        me.OnGameplayAbilityActivationFailed += _ => failures++;
        AbilityTarget near = AbilityTarget.Point(me.transform.position + Vector3.forward);

        Assert.True(me.TryActivateAbility("Bow"));
        Assert.True(me.IsAbilityHeld("Bow"));
        Assert.True(me.TryActivateAbility("Bow", near), "another press turns it");
        Assert.True(me.TryCancelAbility("Bow"));
        Assert.False(me.IsAbilityRunning("Bow"));

        Assert.True(me.TryActivateAbility("Bow"));
        Assert.True(me.TryReleaseAbility("Bow", near));
        Assert.False(me.IsAbilityHeld("Bow"));
        rig.Until(() => me.IsAbilityRecovering("Bow"));
        rig.Settle();
        Assert.False(me.TryStopAbility("Bow"));
        Assert.True(me.TryGetAbility("Bow", out AbilityStatus bow));
        Assert.Equal((2, 10f, 90f, 0), (bow.Level, bow.Range, me.GetAttribute("Mana"), failures));
        Rig.AssertQuiet();
    }
}
