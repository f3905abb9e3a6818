#nullable enable
using System;

namespace GasMirror.Core
{
    internal sealed partial class World
    {
        /// <summary>Applies an effect under s.Key. A refusal changes nothing.</summary>
        private void Apply(ref Scope s, int id, bool tied, Entity e)
        {
            EffectDef def = Rules.Effects[id];
            var fx = new Effect { Def = id, Key = s.Key, Level = s.Level, Stacks = 1, Start = Tick, Tied = tied, Stay = TiedStay(s), Team = s.Team };
            var ev = new Event { Kind = EventKind.EffectApplied, Entity = e.ID, Other = s.Key.Entity, Def = id, Key = s.Key, Position = e.Position };

            Reason reason = Admit(s, id, e);
            if (reason == Reason.OK) reason = Resolve(ref s, ref fx, e, out ev.Critical);
            int held = StackOf(e, fx);
            bool full = reason == Reason.OK && held >= 0 && e.Effects[held].Stacks >= def.Stacking.Limit;
            if (full && def.Stacking.RefuseAtLimit) reason = Reason.StackLimit;
            if (reason == Reason.OK && TakesRoom(e, fx, held) && !HasRoom(e)) reason = Reason.StackLimit;
            instigator = s.Key.Entity;

            switch (reason)
            {
                case Reason.OK:
                    int earlier = lapsed.Count;
                    Land(s, fx, held, e, ref ev);
                    Follow(s, def.OnApply, e);
                    if (!Doomed(e)) lapsed.Resize(earlier); // or else its death is part of what ended the lenders
                    break;
                case Reasons.Unsure:
                    DoubterOf(s.Source, Grade.Firm).Application(id, e);
                    break;
                default:
                    ev.Kind = EventKind.EffectRefused;
                    ev.Reason = reason;
                    Emit(ev);
                    break;
            }
            if (full) Follow(s, def.OnOverflow, e);
        }

        private Reason Admit(in Scope s, int id, Entity e)
        {
            EffectDef def = Rules.Effects[id];
            if (DoubtsApplication(s.Source, id, e)) return Reasons.Unsure;
            if (e.Dead && s.Source != e && !Revives(def)) return Reason.BadTarget;
            if (Immune(e, def, s.Source)) return Reason.Immune;
            if (!e.Meets(def.Application) || Removes(e, def)) return Reason.TargetTags;
            if (s.Failure != Reason.OK) return s.Failure;
            Reason reason = AdmitConditions(s, def, e);
            return reason == Reason.OK ? TryChance(def.Chance, s, e) : reason;
        }

        private static bool Removes(Entity e, EffectDef def) => !def.Removal.Empty && def.Removal.When.Empty && e.Meets(def.Removal);

        /// <summary>Reports whether an effect is meant for the dead.</summary>
        private static bool Revives(EffectDef def) => Array.IndexOf(def.Application.All, Tables.TagDead) >= 0;

        private bool Immune(Entity e, EffectDef incoming, Entity? source)
        {
            foreach (int i in EffectsIn(e, Role.Immunizing))
            {
                ref Effect fx = ref e.Effects[i];
                if (!fx.Active) continue;
                EffectDef def = Rules.Effects[fx.Def];
                if (Matches(incoming, def.ImmuneTo) || (source != null && source.HasAny(def.ImmuneSources))) return true;
            }
            return false;
        }

        private bool Matches(EffectDef def, int[] queries) => Rules.AnyIs(def.Tags, queries) || Rules.AnyIs(def.Grants, queries);

        /// <summary>Works out every number of an application.</summary>
        private Reason Resolve(ref Scope s, ref Effect fx, Entity e, out bool critical)
        {
            critical = false;
            EffectDef def = Rules.Effects[fx.Def];
            Reason reason = RollCritical(s, def.Critical, e, out bool hit, out Value multiplier);
            if (reason != Reason.OK) return reason;
            for (int i = 0; i < def.Modifiers.Length; i++)
            {
                Modifier m = def.Modifiers[i];
                if (!Has(e, m.Attr)) continue;
                s.Live = m.Live;
                reason = EvalModifier(m, s, e, out Value magnitude);
                s.Live = false;
                if (reason != Reason.OK) return reason;
                // A lasting effect would lose the multiplier when it next reads a live magnitude.
                bool readAgain = m.Live && def.Lifetime != Lifetime.Instant;
                if (hit && m.Op == Op.Add && !readAgain) magnitude *= multiplier;
                fx.Magnitudes[i] = magnitude;
            }
            if (def.Lifetime == Lifetime.Timed)
            {
                reason = EvalTicks(def.Duration, s, e, out long length);
                if (reason != Reason.OK) return reason;
                fx.Length = Math.Max(length, 1);
                fx.End = Tick + fx.Length;
            }
            if (def.Period.IsSet) (fx.Next, fx.Lag) = def.Period.After(Tick, Value.Zero);
            if (def.KeepsValues) fx.Values = s.Values;
            reason = ProbeSideEffects(def, s, e);
            if (reason != Reason.OK) return reason;
            reason = Eval(def.Shield.Amount, s, e, out Value shield);
            fx.Shield = Value.Max(shield, Value.Zero);
            if (def.Stacking.Group != StackGroup.NoStacking) fx.StackShield = fx.Shield;
            critical = hit;
            return reason;
        }

        private Reason EvalModifier(Modifier m, in Scope s, Entity e, out Value magnitude)
        {
            Reason reason = Eval(m.Magnitude, s, e, out magnitude);
            return reason == Reason.OK && m.Op == Op.Divide && magnitude == Value.Zero ? Reason.DividedByZero : reason;
        }

        /// <summary>Finds a formula that would fail when it is too late to refuse the effect.</summary>
        private Reason ProbeSideEffects(EffectDef def, in Scope s, Entity e)
        {
            Reason reason = Probe(def.Lifesteal.Share, s, e);
            foreach (CooldownChange change in def.Cooldowns)
            {
                if (reason == Reason.OK) reason = Probe(change.Ticks, s, e);
                if (reason == Reason.OK) reason = Probe(change.Share, s, e);
            }
            return reason;
        }

        private Reason RollCritical(in Scope s, Critical c, Entity e, out bool hit, out Value multiplier)
        {
            hit = false;
            multiplier = Value.Zero;
            Reason reason = Eval(c.Chance, s, e, out Value chance);
            if (reason != Reason.OK || chance <= Value.Zero) return reason;
            if (chance < Value.One) return Reasons.Unsure;
            hit = true;
            return Eval(c.Multiplier, s, e, out multiplier);
        }

        /// <summary>Carries out an accepted application.</summary>
        private void Land(in Scope s, in Effect fx, int held, Entity e, ref Event ev)
        {
            EffectDef def = Rules.Effects[fx.Def];
            ev.Value = fx.Magnitudes[0];
            Measure(ref ev, def);
            bool fresh = true; // the period starts over
            if (def.Lifetime == Lifetime.Instant)
            {
                ev.Value = Execute(s, fx, e);
            }
            else if (held >= 0)
            {
                Restack(ref e.Effects[held], fx, e);
                fresh = !def.Stacking.KeepPeriod;
            }
            else
            {
                held = AddEffect(e, fx);
            }
            Emit(ev);
            for (int i = 0; def.Dispels.Length > 0 && i < e.Effects.Count; i++)
            {
                ref Effect other = ref e.Effects[i];
                if (i == held || other.Gone || !Matches(Rules.Effects[other.Def], def.Dispels)) continue;
                NoteLapse(e, other);
                RemoveEffect(e, ref other);
            }
            if (def.Lifetime == Lifetime.Instant)
            {
                foreach (int tag in def.Grants) Announce(e, tag, s.Key.Entity, ev);
                SideEffects(s, def, e, ev);
            }
            else if (!def.Period.IsSet)
            {
                SideEffects(s, def, e, ev);
            }
            else if (def.ExecuteOnApply && fresh && e.Effects[held].Active)
            {
                ExecutePeriodic(e, ref e.Effects[held]);
            }
            Settle();
        }

        private static void Measure(ref Event ev, EffectDef def)
        {
            if (def.Modifiers.Length == 0) return;
            ev.Attr = def.Modifiers[0].Attr;
            ev.Measured = true;
        }

        /// <summary>Runs an effect's own actions, with its carrier as the target.</summary>
        private void Follow(in Scope s, int[] actions, Entity e)
        {
            if (actions.Length == 0) return;
            Scope next = s;
            next.Key.Occurrence = s.Key.Nested(0);
            next.Retarget(e);
            next.Aimed = e != s.Source;
            RunActions(next, actions);
        }
    }
}
