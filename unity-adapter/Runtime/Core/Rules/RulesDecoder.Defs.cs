#nullable enable

namespace GasMirror.Core
{
    // The layout of each table's entries. An initializer reads its fields in the order written.
    internal sealed partial class RulesDecoder
    {
        private AttributeDef ReadAttribute() => new AttributeDef
        {
            Name = Name(),
            Visibility = (AttributeVisibility)UpTo((int)AttributeVisibility.InitialOnly),
            Bounds = new Bounds(reader.Value(), reader.Value()),
            MinOf = Indexes(rules.Attributes.Length),
            MaxOf = Indexes(rules.Attributes.Length),
        };

        private UnitDef ReadUnit()
        {
            var u = new UnitDef
            {
                Name = Name(),
                Attributes = List(() => new Start { Attr = Attr(), Value = reader.Value() }),
                Tags = Tags(),
                Abilities = List(ReadGrant),
                Effects = Indexes(rules.Effects.Length),
                Radius = reader.Value(),
                Respawn = Ticks(),
                Carried = Flag(),
                Jump = Height(),
            };
            int flags = reader.Flags(6);
            u.Bodiless = Bit(flags, 3);
            u.Fly = Bit(flags, 0);
            u.Motor = Bit(flags, 1);
            if (Bit(flags, 2)) u.Barrier = ReadBarrier();
            if (Bit(flags, 4)) Ticks(); // until its corpse is removed
            if (Bit(flags, 5)) u.Use = ReadUse();
            return u;
        }

        private UseDef ReadUse()
        {
            var use = new UseDef();
            Read(use.Filter);
            use.Actions = Actions();
            return use;
        }

        private BarrierDef ReadBarrier()
        {
            var b = new BarrierDef { Wall = ReadWall() };
            Read(b.Filter.Require);
            return b;
        }

        private EffectDef ReadEffect()
        {
            var e = new EffectDef
            {
                Name = Name(),
                Lifetime = (Lifetime)UpTo((int)Lifetime.Infinite),
                Resume = (Resume)UpTo((int)Resume.ExecuteAndReset),
            };
            int flags = reader.Flags(7);
            e.ExecuteOnApply = Bit(flags, 0);
            e.KeepOnDeath = Bit(flags, 1);
            e.Stacking.KeepPeriod = Bit(flags, 2);
            e.Stacking.RefuseAtLimit = Bit(flags, 3);
            e.Taunt = Bit(flags, 4);
            e.Stealth = Bit(flags, 5);
            e.Reveal = Bit(flags, 6);
            e.Period = ReadPeriod();
            e.Duration = ReadFormula();
            e.Chance = ReadFormula();
            e.Shield.Amount = ReadFormula();
            e.Critical.Chance = ReadFormula();
            e.Critical.Multiplier = ReadFormula();
            e.Lifesteal.Share = ReadFormula();
            e.Modifiers = List(
                () => new Modifier { Attr = Attr(), Op = (Op)UpTo((int)Op.Override), Live = Flag(), Magnitude = ReadFormula() },
                Tables.MaxModifiers);
            e.Tags = Tags();
            e.Grants = Tags();
            e.Dispels = Tags();
            e.ImmuneTo = Tags();
            e.ImmuneSources = Tags();
            e.Abilities = List(ReadGrant);
            Read(e.Application);
            Read(e.Ongoing);
            Read(e.Removal);
            e.Stacking.Group = (StackGroup)UpTo((int)StackGroup.ByTarget);
            if (e.Stacking.Group != StackGroup.NoStacking)
            {
                e.Stacking.Limit = reader.Range(1, Tables.MaxStacks);
                e.Stacking.Duration = (StackDuration)UpTo((int)StackDuration.ExtendDuration);
                e.Stacking.Expiry = (StackExpiry)UpTo((int)StackExpiry.RestartOnly);
            }
            if (!e.Shield.Amount.Empty)
            {
                e.Shield.Attr = Attr();
                e.Shield.Only = Tags();
            }
            if (!e.Lifesteal.Share.Empty) e.Lifesteal.Attr = Attr();
            e.Cooldowns = List(() => new CooldownChange { Tag = Tag(), Ticks = ReadFormula(), Share = ReadFormula() });
            e.Signals = List(() => new SignalDef { Tag = Tag(), ToSource = Flag() });
            e.OnApply = Actions();
            e.OnExpire = Actions();
            e.OnOverflow = Actions();
            e.Cue = Cue();
            e.PeriodCue = Cue();
            e.LoopCue = Cue();
            e.Critical.Cue = Cue();
            return e;
        }

        private AbilityDef ReadAbility()
        {
            var a = new AbilityDef { Name = Name(), Kind = (AbilityKind)UpTo((int)AbilityKind.Triggered) };
            int flags = reader.Flags(6);
            a.WhileDead = Bit(flags, 0);
            a.ServerOnly = Bit(flags, 1);
            a.Unpredicted = Bit(flags, 2);
            a.Uncancellable = Bit(flags, 3);
            a.PulseOnStart = Bit(flags, 4);
            a.Target.LineOfSight = Bit(flags, 5);
            a.Tags = Tags();
            a.Owned = Tags();
            a.Cancels = Tags();
            a.Blocks = Tags();
            a.InterruptedBy = Tags();
            Read(a.Require);
            a.Cost = List(ReadCost, Tables.MaxCosts);
            a.PulseCost = List(ReadCost, Tables.MaxCosts);
            a.Cooldowns = List(() => new CooldownDef { Tag = Tag(), Duration = ReadFormula() }, Tables.MaxCosts);
            a.Tolerance = new Tolerance { Ticks = Ticks(), Share = reader.Value() };
            a.Charges = UpTo(Tables.MaxStacks);
            if (a.Charges > 0)
            {
                a.ChargeTag = Tag();
                a.Refill = ReadFormula();
            }
            a.Duration = ReadFormula();
            a.Period = ReadPeriod();
            a.Target.Kind = (TargetKind)UpTo((int)TargetKind.Direction);
            if (a.Target.Kind == TargetKind.Entities) a.Target.Max = reader.Range(1, Tables.MaxTargets);
            a.Target.Range = reader.Value();
            Read(a.Target.Filter);
            a.Inputs = List(() => new InputDef { Index = Caller(), Min = reader.Value(), Max = reader.Value() }, Tables.MaxCallerValues);
            if (Plan.Of(a).StartedBy == Starter.ByTrigger)
            {
                a.Trigger.On = (TriggerKind)UpTo((int)TriggerKind.OnCondition);
                if (a.Trigger.On == TriggerKind.OnCondition) (a.Trigger.When, a.Trigger.Excess) = (ReadFormula(), ReadFormula());
                else a.Trigger.Tag = Tag();
            }
            a.OnCommit = Actions();
            a.OnPulse = Actions();
            a.OnFinish = Actions();
            reader.Range(Tables.None, customAbilities - 1);
            a.Cue = Cue();
            a.LoopCue = Cue();
            int more = reader.Flags(3);
            a.Scripted = Bit(more, 0);
            a.CancelOnMove = Bit(more, 1);
            if (Bit(more, 2)) a.SpeedLoss = reader.Value();
            return a;
        }

        private ActionDef ReadAction()
        {
            var a = new ActionDef { Kind = (ActionKind)reader.Index((int)ActionKind.Count), To = (Recipients)UpTo((int)Recipients.ToEveryone) };
            if (a.To == Recipients.ToSubject) a.Subject = ReadSubject();
            int flags = reader.Flags(4);
            a.AtAim = Bit(flags, 0);
            a.ThroughWalls = Bit(flags, 1);
            a.Tied = Bit(flags, 2);
            a.TiedToStay = Bit(flags, 3);
            Read(a.Filter);
            if (a.To == Recipients.ToShape)
            {
                a.Shape = ReadShape();
                a.Limit = UpTo(Tables.MaxEntries);
            }
            a.Values = List(() => new Assignment { Index = Caller(), Value = ReadFormula() }, Tables.MaxCallerValues);
            bool mayOverflow = rules.CallerValues.Length > Tables.MaxCallerValues;
            if (mayOverflow && a.Values.Length > 0) a.Keeps = List(Caller, Tables.MaxCallerValues - a.Values.Length);
            a.Level = UpTo(Tables.MaxLevel);
            switch (a.Kind)
            {
                case ActionKind.ApplyEffect:
                    a.Effect = reader.Index(rules.Effects.Length);
                    break;
                case ActionKind.CreateObject:
                    a.Object = reader.Index(rules.Objects.Length);
                    a.Yaw = reader.Value();
                    break;
                case ActionKind.Dash or ActionKind.Knockback:
                    a.Yaw = reader.Value();
                    a.Distance = reader.Value();
                    a.Duration = Ticks();
                    break;
                case ActionKind.SpawnUnits:
                    a.Spawn = ReadSpawn();
                    rules.HasSpawns = true;
                    break;
                case ActionKind.GrantAbility:
                    a.Grant = ReadGrantChange();
                    break;
                case ActionKind.HandleObjects:
                    a.Handling = ReadHandling();
                    break;
                case ActionKind.Remember or ActionKind.ReturnTo:
                    a.Place = reader.Index(Tables.MaxEntries); // the names come later
                    break;
                case ActionKind.SendSignal:
                    a.Tag = Tag();
                    break;
            }
            return a;
        }

        private ObjectDef ReadObject()
        {
            var o = new ObjectDef { Name = Name() };
            int flags = reader.Flags(6);
            o.Area = Bit(flags, 0);
            o.Homing = Bit(flags, 1);
            o.ThroughWalls = Bit(flags, 2);
            o.PulseOnStart = Bit(flags, 3);
            o.Lifetime = reader.Range(1, Tables.MaxTicks);
            Read(o.Filter);
            if (o.Area)
            {
                o.Shape = ReadShape();
                o.Period = ReadPeriod();
                if (Bit(flags, 4)) o.Barrier = ReadBarrier();
                if (Bit(flags, 5)) ReadWatch(o);
            }
            else
            {
                o.Speed = reader.Value();
                o.Radius = reader.Value();
                o.Offset = reader.Value();
                o.Turn = reader.Value();
                o.TurnGain = reader.Value();
                o.MaxHits = reader.Range(1, Tables.MaxEntries);
                o.Range = reader.Value();
            }
            o.OnHit = Actions();
            o.OnEnd = Actions();
            o.LoopCue = Cue();
            o.HitCue = Cue();
            o.EndCue = Cue();
            return o;
        }
    }
}
