#nullable enable

namespace GasMirror.Core
{
    internal sealed partial class World
    {
        /// <summary>Runs an effect's modifiers on base values, and returns the change to the first one's attribute.</summary>
        private Value Execute(in Scope s, in Effect fx, Entity e)
        {
            EffectDef def = Rules.Effects[fx.Def];
            if (def.Modifiers.Length == 0) return Value.Zero;
            ref Attr first = ref e.Attrs[def.Modifiers[0].Attr];
            Value before = first.Base;
            foreach (int i in def.Order)
            {
                Modifier m = def.Modifiers[i];
                if (BlindTo(e, m.Attr)) DoubterOf(s.Source, Grade.Faint).Change(e, m.Attr);
                bool staysDead = m.Attr == Rules.Life && e.Dead && !Revives(def);
                if (!Has(e, m.Attr) || staysDead) continue;
                Value amount = m.Op.Stack(fx.Magnitudes[i], fx.Stacks);
                if (m.Op == Op.Add && amount < Value.Zero) amount = -Absorb(e, m.Attr, def, -amount);
                int cut = e.Book.CutIndex(m.Attr);
                if (cut >= 0 && m.Op == Op.Override) e.Book.Cuts[cut].Amount = Value.Zero;
                SetBase(e, m.Attr, m.Op.Execute(e.Attrs[m.Attr].Base, amount));
            }
            return first.Base - before;
        }

        /// <summary>Spends e's shields, oldest first, and returns the loss that gets through.</summary>
        private Value Absorb(Entity e, int attr, EffectDef incoming, Value loss)
        {
            foreach (int i in EffectsIn(e, Role.Shielding))
            {
                if (loss == Value.Zero) break;
                ref Effect fx = ref e.Effects[i];
                Shield shield = Rules.Effects[fx.Def].Shield;
                if (!fx.Active || shield.Amount.Empty || shield.Attr != attr) continue;
                if (shield.Only.Length > 0 && !Rules.AnyIs(incoming.Tags, shield.Only)) continue;
                Value taken = Value.Min(fx.Shield, loss);
                loss -= taken;
                fx.Shield -= taken;
                if (fx.Shield != Value.Zero) continue;
                NoteLapse(e, fx);
                RemoveEffect(e, ref fx);
            }
            return loss;
        }

        /// <summary>Counts an execution even if it cannot run, so that later ones keep their numbers.</summary>
        private void ExecutePeriodic(Entity e, ref Effect fx)
        {
            EffectDef def = Rules.Effects[fx.Def];
            fx.Executions++;
            if (e.Dead || Doomed(e) || Exhausted(e)) return;
            if (def.Opaque || Doubts(e, DoubtKind.Effect, fx.Def, Grade.Firm) || DoubtsModifiers(e, def))
            {
                DoubterOf(SourceOf(e, fx), Grade.Faint).Execution(def, e);
                return;
            }
            if (def.Live) RefreshEffect(e, ref fx, executing: true);
            Scope s = ScopeOf(e, fx);
            Event ev = EffectEvent(EventKind.EffectExecuted, e, fx);
            ev.ID = Hashing.Mix(ev.ID, fx.Origin, fx.Executions);
            ev.Value = Execute(s, fx, e);
            Measure(ref ev, def);
            Emit(ev);
            SideEffects(s, def, e, ev);
        }

        /// <summary>Does what follows an execution or application, which ev describes.</summary>
        private void SideEffects(in Scope s, EffectDef def, Entity e, in Event ev)
        {
            foreach (CooldownChange change in def.Cooldowns) ShortenCooldowns(s, e, change);
            if (!def.Contributes) Steal(s, def.Lifesteal, e, ev);
            foreach (SignalDef signal in def.Signals)
            {
                if (!signal.ToSource) Announce(e, signal.Tag, s.Key.Entity, ev);
                else if (s.Source != null) Announce(s.Source, signal.Tag, e.ID, ev);
            }
        }

        /// <summary>Gives the source its share of the loss that ev describes.</summary>
        private void Steal(in Scope s, Lifesteal steal, Entity victim, in Event ev)
        {
            Entity? thief = s.Source;
            if (steal.Share.Empty || thief == null) return;
            bool canGain = thief != victim && !thief.Dead && Has(thief, steal.Attr);
            if (!canGain) return;
            bool blind = BlindTo(victim, ev.Attr);
            if (ev.Value >= Value.Zero && !blind) return;
            Reason reason = Eval(steal.Share, s, victim, out Value share);
            bool unknowable = reason == Reasons.Unsure || blind || !Drives(thief) || DoubtsValue(thief, steal.Attr);
            if (unknowable) DoubterOf(thief, Grade.Faint).Value(thief, steal.Attr, DoubtKind.Value);
            else if (reason == Reason.OK) SetBase(thief, steal.Attr, thief.Attrs[steal.Attr].Base + -ev.Value * share);
            else ReportFailure(reason, s, victim);
        }

        /// <summary>Sends a gameplay event with the key and magnitude of the event that it is given.</summary>
        private void Announce(Entity e, int tag, uint other, Event ev)
        {
            if (mode == Mode.Derive) return;
            ev.Hidden = ev.Measured && Entity(ev.Entity) is Entity affected && BlindTo(affected, ev.Attr);
            ev.Kind = EventKind.Signal;
            ev.Entity = e.ID;
            ev.Other = other;
            ev.Def = tag;
            ev.Value = ev.Value.Abs();
            ev.Position = e.Position;
            Signal(e, ev);
        }
    }
}
