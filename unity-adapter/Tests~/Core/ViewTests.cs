using GasMirror.Core;

namespace GasMirror.Tests;

internal static class ViewTests
{
    /// <summary>The confirmed view of the documented exchange, after its Hero has cast Heal on tick 2.</summary>
    private static View AfterHeal()
    {
        Client client = Exchange.After(Exchange.Join.Length);
        client.Predictor!.Update(0);
        Assert.Equal(Reason.OK, client.Predictor.Activate(1, "Heal", default, out _));
        Tape.Flush(client);
        foreach (Message message in Exchange.Messages[7..]) client.Receive(message.Kind, message.Body);
        return client.Predictor.Confirmed;
    }

    [Test]
    static void ReadsAnEntityByName()
    {
        AbilitySystemComponent hero = AfterHeal().Entity(1);
        Assert.Equal(("Hero", "", Relation.Self), (hero.Unit, hero.Team, hero.RelationTo(1)));
        Assert.Equal<(Value, Value)>((55, 20), (hero.Current("Health"), hero.Base("Mana")));
        Assert.True(hero.TryGetAbility("Heal", out AbilityState heal));
        Assert.Equal((1, 32L, 30L), (heal.Level, heal.CooldownEnd, heal.CooldownLength));
        List<string> tags = ["stale"];
        hero.GetTags(tags);
        Assert.SequenceEqual(["Cooldown", "Cooldown.Heal"], tags);
    }

    [Test]
    static void WhatIsMissingReadsAsZero()
    {
        View view = AfterHeal();
        foreach ((AbilitySystemComponent asc, string name) in new[] { (default, "Health"), (view.Entity(9), "Heal"), (view.Entity(1), "Typo") })
        {
            Assert.False(asc.HasAttribute(name) || asc.HasTag(name) || asc.TryGetAbility(name, out _));
            Assert.False(asc.TryGetEffect(name, out _) || asc.TryGetRunning(name, out _));
            Assert.Equal((Value.Zero, Value.Zero, Relation.None), (asc.Current(name), asc.Speed, asc.RelationTo(9)));
        }
        List<AbilityState> abilities = [default];
        default(AbilitySystemComponent).GetAbilities(abilities);
        Assert.Equal((0, false, ""), (abilities.Count, view.Entity(9).Exists, view.Entity(9).Unit));
    }

    [Test]
    static void DescribesTheRules()
    {
        Tables rules = AfterHeal().Rules;
        Assert.Equal(1.5, rules.Seconds(45));
        Assert.SequenceEqual(
            [("Health", AttributeVisibility.Everyone), ("Mana", AttributeVisibility.OwnerOnly)],
            rules.Attributes.Select(attribute => (attribute.Name, attribute.Visibility)));
        Assert.True(rules.TryGetAbility("Heal", out AbilityInfo heal));
        Assert.Equal((AbilityKind.Instant, TargetKind.Self, true, true), (heal.Kind, heal.Target, heal.IsRequestable, heal.IsPredicted));
        Assert.False(rules.TryGetAbility("Typo", out _));
    }

    [Test]
    static void ReadingAllocatesNothing()
    {
        View view = AfterHeal();
        (List<AbilitySystemComponent> all, List<uint> near, List<AbilityState> abilities, List<string> tags) = ([], [], [], []);
        Action read = () =>
        {
            view.GetEntities(all);
            view.GetEntitiesWithin(default, 5, near);
            all[0].GetAbilities(abilities);
            all[0].GetTags(tags);
            all[0].Current("Health");
            view.Rules.TryGetAbility("Heal", out _);
        };
        read();
        Assert.NoAllocation(read);
        Assert.Equal((1, 1, 1), (all.Count, near.Count, abilities.Count));
    }

    [Test]
    static void EveryReasonHasWordsOfItsOwn()
    {
        Reason[] reasons = [.. Enum.GetValues<Reason>(), Reasons.Last + 1];
        Assert.Equal(reasons.Length, reasons.Select(Reasons.Describe).Distinct().Count());
    }
}
