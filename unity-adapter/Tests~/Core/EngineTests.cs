using GasMirror.Core;

namespace GasMirror.Tests.Core;

/// <summary>What the comparison with Go cannot see: storage, and limits that no example game reaches.</summary>
internal static class EngineTests
{
    private const int Health = 0, Echo = 6, Burn = 0, Answer = 1, Ignite = 0, Launch = 1, Shout = 2;

    private static Formula Constant(int number) => new([new Instr(Opcode.Const, Value.FromInt(number).Raw)]);

    /// <summary>Fire launches a bolt that burns what it hits. Answer replies to the signal Echo with the same signal.</summary>
    private static Tables Game()
    {
        const Relation anyone = Relation.Self | Relation.Ally | Relation.Enemy;
        var rules = new Tables
        {
            TickRate = 10, Speed = Tables.None, Life = Health,
            Attributes = [new() { Name = "Health", Bounds = new Bounds(0, 1000) }],
            Tags = [.. Enumerable.Range(0, Echo + 1).Select(i => new TagDef { Name = $"Tag{i}", Parent = Tables.None })],
            Effects =
            [
                new()
                {
                    Name = "Burn", Lifetime = Lifetime.Timed, Duration = Constant(6), Period = new Period(2),
                    Modifiers = [new() { Attr = Health, Op = Op.Add, Magnitude = Constant(-5) }],
                },
            ],
            Abilities =
            [
                new() { Name = "Fire", Target = { Kind = TargetKind.Direction }, Cooldowns = [new() { Tag = 0, Duration = Constant(3) }], OnCommit = [Launch] },
                new() { Name = "Answer", Kind = AbilityKind.Triggered, Trigger = { Tag = Echo }, OnCommit = [Shout] },
                new() { Name = "Call", Target = { Kind = TargetKind.Entities, Max = 1, Filter = { Relations = anyone } }, OnCommit = [Shout] },
            ],
            Objects = [new() { Name = "Bolt", Lifetime = 10, Speed = 20, MaxHits = 1, Filter = { Relations = Relation.Enemy }, OnHit = [Ignite] }],
            Actions =
            [
                new() { Kind = ActionKind.ApplyEffect, Effect = Burn, Filter = { Relations = anyone } },
                new() { Kind = ActionKind.CreateObject, Filter = { Relations = anyone } },
                new() { Kind = ActionKind.SendSignal, Tag = Echo, Filter = { Relations = anyone } },
            ],
            Units = [new() { Name = "Mage", Radius = 1, Attributes = [new() { Attr = Health, Value = 100 }] }],
        };
        new Linker(rules).Link();
        return rules;
    }

    /// <summary>The player's entity 1 stands at the origin, with entity 2 ahead of it.</summary>
    private static (World Confirmed, World View) Duel()
    {
        Tables rules = Game();
        var confirmed = new World(rules, Mode.Derive) { Tick = 1 };
        Entity player = confirmed.Blank(1, 0, owned: true), enemy = confirmed.Blank(2, 0, owned: false);
        for (int id = 0; id < rules.Abilities.Length; id++) player.Grants.Add(new Grant { Ability = id, Level = 1 });
        enemy.Position = new Vec(0, 0, 5);
        confirmed.Insert(enemy);
        confirmed.Insert(player);
        return (confirmed, new World(rules, Mode.Predict));
    }

    private static Request Ask(World view, string ability)
    {
        Request r = view.NewRequest(ability, new Target { Entity = 1, Direction = Vec.Forward });
        r.Activation = new Activation(1, 1);
        return r;
    }

    [Test]
    private static void ReplayingACastAllocatesNothingAndLeavesTheConfirmedStateAlone()
    {
        var (confirmed, view) = Duel();
        void Replay()
        {
            view.CopyFrom(confirmed);
            view.Queue(Ask(view, "Fire"));
            for (int i = 0; i < 12; i++) view.Step();
        }
        Replay();
        Replay();
        Assert.NoAllocation(Replay);
        Assert.Equal(Value.FromInt(85), view.Entity(2)!.Attrs[Health].Current);
        Assert.Equal(Value.FromInt(100), confirmed.Entity(2)!.Attrs[Health].Current);
        Assert.Equal(0, view.Objects.Count + view.Entity(1)!.Cooldowns.Count + view.Entity(2)!.Effects.Count);
    }

    [Test]
    private static void DoubtingACastAllocatesNothingAndEndsWithTheView()
    {
        var (confirmed, view) = Duel();
        view.Rules.Abilities[view.Rules.AbilityByName["Fire"]].Unpredicted = true;
        void Replay()
        {
            view.CopyFrom(confirmed);
            view.Submit(Ask(view, "Fire"));
            view.Step();
            view.Step();
        }
        Replay();
        Replay();
        Assert.NoAllocation(Replay);
        Assert.True(view.Objects.Count == 0 && view.DoubtsValue(view.Entity(2)!, Health), "the bolt is not shown, and may have hit");
        view.CopyFrom(confirmed);
        Assert.False(view.DoubtsValue(view.Entity(2)!, Health));
    }

    [Test]
    private static void ReusedStorageKeepsNothingOfTheLastView()
    {
        var (confirmed, view) = Duel();
        view.CopyFrom(confirmed);
        view.Submit(Ask(view, "Fire"));
        Assert.Equal(Reason.Cooldown, view.Judge(Ask(view, "Fire"), out _));
        confirmed.Remove(1);
        view.CopyFrom(confirmed);
        Entity enemy = view.Entities.Single();
        Assert.Equal((2u, false, 0UL), (enemy.ID, enemy.Owned, enemy.Private.LastSeq));
        Assert.Equal(0, enemy.Grants.Count + enemy.Cooldowns.Count + enemy.Tags.Sum() + view.Objects.Count + view.Events.Count);
        Assert.Equal(default, view.TakeObject().Key);
    }

    [Test]
    private static void AnEndlessChainOfTriggersIsCutShort()
    {
        var (confirmed, view) = Duel();
        view.CopyFrom(confirmed);
        view.Submit(Ask(view, "Call"));
        Event[] events = view.Events.Span.ToArray();
        var answers = events.Where(ev => ev.Kind == EventKind.AbilityActivated && ev.Def == Answer).Select(ev => ev.GUID);
        Assert.Equal(World.MaxDepth, answers.Distinct().Count());
        Assert.Equal(1, events.Count(ev => ev.Kind == EventKind.Overrun));
    }

    [Test]
    private static void ABeatOfSomethingWithNoPeriodIsMalformed()
    {
        var (confirmed, _) = Duel();
        confirmed.Rules.Effects[Burn].Period = default;
        byte[] newEffect = [0x07, Burn, 0x08, 1], newRunning = [0x0b, 0, 2, 1, 0, 0, 0, 0, 0, 0, 1, 0];
        foreach (byte[] patch in new[] { newEffect, newRunning })
        {
            var codec = new Codec(confirmed);
            codec.Read(patch);
            Assert.Contains("no period", Assert.Throws<ProtocolException>(() => codec.ReadPatch(confirmed.Entity(1)!)).Message);
        }
    }

    [Test]
    private static void AMistakenTargetIsExplained()
    {
        World view = Duel().View;
        string Mistake(string ability, Target target) => Assert.Throws<ArgumentException>(() => view.NewRequest(ability, target)).Message;
        Assert.Contains("no ability \"Fier\"", Mistake("Fier", default));
        Assert.Contains("at most 8 entities", Mistake("Call", new Target { Entity = 2, Entities = new uint[8] }));
        Assert.Contains("caller value \"Power\"", Mistake("Fire", new Target { Inputs = [new("Power", 1)] }));
        Assert.Contains("50000 units from the origin", Mistake("Fire", new Target { Direction = new Vec(50001, 0, 0) }));
    }

    [Test]
    private static void MoreThanEightInputsAreExplained()
    {
        World view = Duel().View;
        view.Rules.CallerValues = [.. Enumerable.Range(0, 40).Select(i => $"V{i}")];
        Target Giving(int count) => new() { Inputs = [.. Enumerable.Range(0, count).Select(i => new KeyValuePair<string, Value>($"V{39 - i}", i))] };
        string Mistake(int count) => Assert.Throws<ArgumentException>(() => view.NewRequest("Fire", Giving(count))).Message;
        Assert.Equal(Reason.OK, view.NewRequest("Fire", Giving(8)).Values.Get(32, out Value last));
        Assert.Equal(Value.FromInt(7), last);
        Assert.Contains("at most 8 caller values", Mistake(9));
        view.Rules.Abilities[0].Inputs = [new() { Index = 0 }];
        Assert.Contains("the inputs of Fire count", Mistake(8));
    }

    [Test]
    private static void AGuidIsThePrefixAndThenTheNumber() => Assert.Equal(
        "00010203-0405-0607-0809-a1a2a3a4a5a6", new Prefix([0, 1, 2, 3, 4, 5, 6, 7, 8, 9]).GUID(0xa1a2a3a4a5a6).ToString());
}
