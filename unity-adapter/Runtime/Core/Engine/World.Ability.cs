#nullable enable
using System;

namespace GasMirror.Core
{
    internal sealed partial class World
    {
        /// <summary>The setting for an ability of e's, aimed as r says.</summary>
        private Scope CastScope(Entity e, in Request r, int level)
        {
            AbilityDef def = Rules.Abilities[r.Ability];
            var s = new Scope { Key = new Key(r.Activation), Source = e, Team = e.Team, Level = level, Values = r.Values, Target = r.Target };
            // A client supplies only the declared inputs, within their bounds. Those that anyone omits count as 0.
            if (r.Activation.Requested) s.Values = default;
            foreach (InputDef input in def.Inputs)
            {
                if (s.Values.Has(input.Index)) continue;
                s.Values.Put(input.Index, Value.Min(Value.Max(r.Values.Of[input.Index], input.Min), input.Max));
            }
            s.Origin = s.Aim = e.Position;
            s.Dir = e.Facing;
            switch (def.Target.Kind)
            {
                case TargetKind.Self:
                    s.Target = Targets.At(e.ID);
                    break;
                case TargetKind.Entity:
                case TargetKind.Entities:
                    s.Target.Vec = default;
                    if (FirstTarget(s) is Entity first) s.AimAt(first.Position);
                    break;
                case TargetKind.Point:
                    s.Target = new Targets { Vec = r.Target.Vec };
                    s.AimAt(r.Target.Vec.Clamp());
                    break;
                case TargetKind.Direction:
                    s.Target = new Targets { Vec = r.Target.Vec };
                    s.Dir = r.Target.Vec.Clamp().Unit();
                    s.Aim = (s.Origin + s.Dir.WithLen(def.Target.Range)).Clamp();
                    break;
            }
            return s;
        }

        private Entity? FirstTarget(in Scope s) => s.Target.Count == 0 ? null : Entity(s.Target.Entities[0]);

        private Scope RunningScope(Entity e, in Running run)
        {
            var r = new Request { Entity = e.ID, Seq = run.Seq, Ability = run.Ability, Target = run.Target, Values = run.Values };
            return CastScope(e, r, run.Level);
        }

        /// <summary>Describes something that happened to a running ability.</summary>
        public static Event AbilityEvent(EventKind kind, Entity e, in Running run) => new Event
        {
            Kind = kind, Entity = e.ID, Other = run.Target.Entities[0], Def = run.Ability,
            Key = new Key(new Activation(e.ID, run.Seq)), Position = run.Target.Vec,
        };

        /// <summary>Runs an ability that has passed its checks.</summary>
        private void Start(Entity e, in Request r)
        {
            AbilityDef def = Rules.Abilities[r.Ability];
            Scope s = CastScope(e, r, LevelFor(e, r));
            if (EvalTicks(def.Duration, s, FirstTarget(s), out long length) == Reasons.Unsure || def.Unpredicted)
            {
                DoubterOf(e, Grade.Firm).Cast(r.Ability, s.Target);
                return;
            }
            // The price is fixed first: what is cancelled below may have lowered it.
            Price(s, def.Cost, out Bill cost);
            for (int i = 0; i < e.Running.Count; i++)
            {
                AbilityDef other = Rules.Abilities[e.Running[i].Ability];
                if (!e.Running[i].Gone && other.Kind != AbilityKind.Passive && Rules.AnyIs(other.Tags, def.Cancels)) End(e, i, Reason.Cancelled);
            }

            var run = new Running { Ability = r.Ability, Seq = r.Seq, Level = s.Level, Start = Tick, Target = s.Target, Values = s.Values };
            if (length > 0 || (def.Kind == AbilityKind.Channel && !def.Duration.Empty)) run.End = Tick + Math.Max(length, 1);
            if (def.Period.IsSet) run.Next = Tick + def.Period.NextAge(0);
            int index = e.Running.Count;
            e.Running.Add(run);
            Mark(e);
            TrackAim(e, run);
            Emit(AbilityEvent(EventKind.AbilityActivated, e, run));
            CountAll(e, def.Owned, 1);
            Settle();
            if (def.Kind == AbilityKind.Cast && run.End != 0) return;
            Commit(s, index, cost);
            if (def.PulseOnStart && def.Period.IsSet) Pulse(e, index);
        }

        private void Commit(in Scope s, int index, in Bill cost)
        {
            Entity e = s.Source!;
            int ability = e.Running[index].Ability;
            AbilityDef def = Rules.Abilities[ability];
            StartCooldowns(s, ability);
            Pay(e, def.Cost, cost);
            Settle();
            RunActions(s, def.OnCommit);
            DoubtScript(e, def, s.Target);
            if (def.Kind == AbilityKind.Cast || !def.Kind.Lasting()) End(e, index, Reason.OK);
        }

        /// <summary>Runs a due pulse, and then the end of a cast or channel.</summary>
        private void RunAbility(Entity e, int index)
        {
            // Abilities start only in Finish, so the list does not grow under this reference.
            ref Running run = ref e.Running[index];
            if (run.Gone) return;
            AbilityDef def = Rules.Abilities[run.Ability];
            Begin(Hashing.Mix(CauseAbility, e.ID, run.Seq, (ulong)(Tick - run.Start)), new Activation(e.ID, run.Seq));
            if (Reached(run.End)) Assure();
            if (Reached(run.Next))
            {
                long age = Tick - run.Start;
                run.Next = run.Start + def.Period.NextAge(age);
                for (long beats = def.Period.BeatsAt(age); beats > 0; beats--) Pulse(e, index);
            }
            if (!run.Gone && Reached(run.End))
            {
                if (def.Kind == AbilityKind.Cast) CompleteCast(e, index);
                else CompleteChannel(e, index);
            }
            Finish();
        }

        private void CompleteChannel(Entity e, int index)
        {
            ref Running run = ref e.Running[index];
            AbilityDef def = Rules.Abilities[run.Ability];
            Scope s = RunningScope(e, run);
            Reason reason = WeighRun(s, run.Ability, Array.Empty<CostDef>(), Reason.BadTarget, CheckTarget(s, def.Target));
            if (reason == Reason.OK) RunActions(s, def.OnFinish);
            else if (reason == Reasons.Unsure) DoubterOf(e, Grade.Firm).Actions(def.OnFinish, s.Target);
            End(e, index, Reason.OK);
        }

        private void CompleteCast(Entity e, int index)
        {
            ref Running run = ref e.Running[index];
            AbilityDef def = Rules.Abilities[run.Ability];
            Scope s = RunningScope(e, run);
            // Its own tags must not fail its own requirement.
            CountAllQuietly(e, def.Owned, -1);
            Reason reason = WeighRun(s, run.Ability, def.Cost, Reason.SourceTags, CheckCommit(s, run.Ability));
            CountAllQuietly(e, def.Owned, 1);
            switch (reason)
            {
                case Reason.OK:
                    Price(s, def.Cost, out Bill cost);
                    Commit(s, index, cost);
                    break;
                case Reasons.Unsure:
                    run.End = 0; // it shows as running until the server says how it ended
                    DoubterOf(e, Grade.Firm).Ending(run);
                    DoubterOf(e, Grade.Firm).Commit(def, s.Target);
                    break;
                default:
                    End(e, index, reason);
                    break;
            }
        }

        private void Pulse(Entity e, int index)
        {
            ref Running run = ref e.Running[index];
            AbilityDef def = Rules.Abilities[run.Ability];
            if (run.Gone || Exhausted(e)) return;
            run.Pulses++;
            Scope s = RunningScope(e, run);
            s.Key.Occurrence = run.Pulses;
            Reason reason = Price(s, def.PulseCost, out Bill cost);
            if (reason == Reason.OK) reason = CheckTarget(s, def.Target);
            reason = WeighRun(s, run.Ability, def.PulseCost, Reason.Cost, reason);
            if (e.Dead && !def.WhileDead) return;
            if (reason == Reasons.Unsure)
            {
                DoubterOf(e, Grade.Firm).Pulse(def, s.Target);
                if (def.Kind != AbilityKind.Passive) DoubterOf(e, Grade.Firm).Ending(run);
            }
            else if (reason == Reason.OK)
            {
                Pay(e, def.PulseCost, cost);
                Settle();
                RunActions(s, def.OnPulse);
                DoubtScript(e, def, s.Target);
            }
            else if (def.Kind != AbilityKind.Passive)
            {
                End(e, index, reason);
            }
        }

        /// <summary>Stops a running ability and takes back its tags and tied effects.</summary>
        private void End(Entity e, int index, Reason reason)
        {
            ref Running run = ref e.Running[index];
            if (run.Gone) return;
            AbilityDef def = Rules.Abilities[run.Ability];
            run.Gone = true;
            Mark(e);
            Event ev = AbilityEvent(EventKind.AbilityEnded, e, run);
            ev.Reason = reason;
            Emit(ev);
            CountAll(e, def.Owned, -1);
            if (def.Kind.Lasting()) Untie(e, new Ties { Holder = ev.Key.Activation, Aura = Tables.None });
            DoubtScript(e, def, run.Target);
        }

        /// <summary>Stands in for a call of the ability's Go code, if it has any.</summary>
        private void DoubtScript(Entity e, AbilityDef def, in Targets target)
        {
            if (def.Scripted) DoubterOf(e, Grade.Faint).Script(target);
        }
    }
}
