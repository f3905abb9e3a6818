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
                r.Values.Get(input.Index, out Value given);
                s.Values.Put(input.Index, Value.Min(Value.Max(given, input.Min), input.Max));
            }
            if (def.Holds) SetHeld(ref s.Values, 0);
            s.Origin = s.Aim = e.Position;
            s.Dir = e.Facing;
            s.Party = r.Other;
            switch (def.Target.Kind)
            {
                case TargetKind.Self:
                    s.Target = Targets.At(e.ID);
                    if (def.Plan.StartedBy != Starter.ByTrigger) s.Party = e.ID;
                    break;
                case TargetKind.Entity:
                case TargetKind.Entities:
                    s.Target.Vec = default;
                    s.Party = r.Target.Entities[0];
                    if (FirstTarget(s) is Entity first) s.AimAt(first.Position, Scenery);
                    break;
                case TargetKind.Point:
                    s.Target = new Targets { Vec = r.Target.Vec };
                    s.AimAt(Scenery.Aim(s.Origin, r.Target.Vec.Clamp()), Scenery);
                    break;
                case TargetKind.Direction:
                    s.Target = new Targets { Vec = r.Target.Vec };
                    s.Dir = r.Target.Vec.Clamp().Unit();
                    s.Aim = Scenery.Ahead(s.Origin, s.Dir, def.Target.Range);
                    break;
            }
            return s;
        }

        private Entity? FirstTarget(in Scope s) => s.Target.Count == 0 ? null : Entity(s.Target.Entities[0]);

        private Scope RunningScope(Entity e, in Running run)
        {
            var r = new Request { Entity = e.ID, Seq = run.Seq, Ability = run.Ability, Target = run.Target, Values = run.Values };
            Scope s = CastScope(e, r, run.Level);
            if (Rules.Abilities[run.Ability].Holds && run.Values.Get(Rules.Held, out Value held) == Reason.OK) s.Values.Put(Rules.Held, held);
            return s;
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
            var run = new Running { Ability = r.Ability, Seq = r.Seq, Level = s.Level, Start = Tick, Target = s.Target, Values = s.Values };
            Reason reason = TimePhase(s, ref run);
            if (reason == Reasons.Unsure || def.Unpredicted)
            {
                DoubterOf(e, Grade.Firm).Cast(r.Ability, s.Target);
                return;
            }
            // The price is fixed first: what is cancelled below may have lowered it.
            Price(s, def.Cost, out Bill cost);
            Cancel(e, def, static (w, other, def) => w.Rules.AnyIs(other.Tags, def.Cancels));
            HaltFor(e, def);

            int index = e.Running.Count;
            e.Running.Add(run);
            Mark(e);
            TrackAim(e, run);
            Emit(AbilityEvent(EventKind.AbilityActivated, e, run));
            Count(e, def.Owned, 1);
            Settle();
            BeginPhase(s, index, cost);
        }

        private void Commit(in Scope s, int ability, in Bill cost)
        {
            Entity e = s.Source!;
            AbilityDef def = Rules.Abilities[ability];
            StartCooldowns(s, ability);
            Pay(e, def.Cost, cost);
            Settle();
            RunActions(s, def.OnCommit);
            DoubtScript(e, def, s.Target);
        }

        /// <summary>Runs a due pulse, and then the end of a phase whose time is up.</summary>
        private void RunAbility(Entity e, int index)
        {
            ref Running run = ref e.Running[index];
            if (run.Gone) return;
            AbilityDef def = Rules.Abilities[run.Ability];
            Begin(Hashing.Mix(CauseAbility, e.ID, run.Seq, ((ulong)run.Phase << 32) + (ulong)(Tick - run.Start)), new Activation(e.ID, run.Seq));
            if (Reached(run.End)) Assure();
            if (Reached(run.Next))
            {
                long age = Tick - run.Start;
                run.Next = run.Start + def.Period.NextAge(age);
                for (long beats = def.Period.BeatsAt(age); beats > 0; beats--) Pulse(e, index);
            }
            if (!run.Gone && Reached(run.End)) CompletePhase(e, index);
            Finish();
        }

        /// <summary>Ends those of e's running abilities that match, unless they are persistent.</summary>
        private void Cancel<T>(Entity e, T query, Func<World, AbilityDef, T, bool> matches)
        {
            for (int i = 0; i < e.Running.Count; i++)
            {
                AbilityDef def = Rules.Abilities[e.Running[i].Ability];
                if (!def.Plan.Persistent && matches(this, def, query)) End(e, i, Reason.Cancelled);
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
                if (!def.Plan.Persistent) DoubterOf(e, Grade.Firm).Ending(run);
            }
            else if (reason == Reason.OK)
            {
                Pay(e, def.PulseCost, cost);
                Settle();
                RunActions(s, def.OnPulse);
                DoubtScript(e, def, s.Target);
            }
            else if (!def.Plan.Persistent)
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
            Count(e, def.Owned, -1);
            if (def.Plan.Lasting) Untie(e, new Ties { Holder = ev.Key.Activation, Aura = Tables.None });
            DoubtScript(e, def, run.Target);
        }

        /// <summary>Stands in for a call of the ability's Go code, if it has any.</summary>
        private void DoubtScript(Entity e, AbilityDef def, in Targets target)
        {
            if (def.Scripted) DoubterOf(e, Grade.Faint).Script(target);
        }
    }
}
