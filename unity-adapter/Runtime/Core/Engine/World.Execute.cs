#nullable enable

namespace GasMirror.Core
{
    internal sealed partial class World
    {
        /// <summary>Runs an effect's modifiers on base values, and returns the change to the first one's attribute.</summary>
        private Value Execute(in Effect fx, Entity e)
        {
            EffectDef def = Rules.Effects[fx.Def];
            if (def.Modifiers.Length == 0) return Value.Zero;
            ref Attr first = ref e.Attrs[def.Modifiers[0].Attr];
            Value before = first.Base;
            foreach (int i in def.Order)
            {
                Modifier m = def.Modifiers[i];
                if (!Has(e, m.Attr) || (m.Attr == Rules.Life && e.Dead && !Revives(def))) continue;
                Value amount = m.Op.Stack(fx.Magnitudes[i], fx.Stacks);
                if (m.Op == Op.Add && amount < Value.Zero) amount = -Absorb(e, m.Attr, def, -amount);
                SetBase(e, m.Attr, m.Op.Execute(e.Attrs[m.Attr].Base, amount));
            }
            return first.Base - before;
        }

        /// <summary>Spends e's shields, oldest first, and returns the loss that gets through.</summary>
        private Value Absorb(Entity e, int attr, EffectDef incoming, Value loss)
        {
            for (int i = 0; i < e.Effects.Count && loss > Value.Zero; i++)
            {
                ref Effect fx = ref e.Effects[i];
                Shield shield = Rules.Effects[fx.Def].Shield;
                if (!fx.Active || shield.Amount.Empty || shield.Attr != attr) continue;
                if (shield.Only.Length > 0 && !Rules.AnyIs(incoming.Tags, shield.Only)) continue;
                Value taken = Value.Min(fx.Shield, loss);
                loss -= taken;
                fx.Shield -= taken;
                if (fx.Shield == Value.Zero) RemoveEffect(e, ref fx);
            }
            return loss;
        }

        /// <summary>Reports whether e has no life left. A client waits for the server to say that it died.</summary>
        private bool Doomed(Entity e) => Rules.Life != Tables.None && Has(e, Rules.Life) && e.Attrs[Rules.Life].Current <= Value.Zero;

        /// <summary>Counts an execution even if it cannot run, so that later ones keep their numbers.</summary>
        private void ExecutePeriodic(Entity e, ref Effect fx)
        {
            EffectDef def = Rules.Effects[fx.Def];
            fx.Executions++;
            if (e.Dead || def.Opaque || Doomed(e)) return;
            Scope s = ScopeOf(e, fx);
            Event ev = EffectEvent(EventKind.EffectExecuted, e, fx);
            ev.ID = Hashing.Mix(ev.ID, fx.Origin, fx.Executions);
            ev.Value = Execute(fx, e);
            Measure(ref ev, def);
            Emit(ev);
            SideEffects(s, def, e, ev);
        }

        /// <summary>Does what follows an execution or application, which ev describes.</summary>
        private void SideEffects(in Scope s, EffectDef def, Entity e, in Event ev)
        {
            foreach (CooldownChange change in def.Cooldowns) ShortenCooldowns(s, e, change);
            if (!def.Contributes && ev.Value < Value.Zero) Steal(s, def.Lifesteal, e, -ev.Value);
            foreach (SignalDef signal in def.Signals)
            {
                if (!signal.ToSource) Announce(e, signal.Tag, s.Key.Entity, ev);
                else if (s.Source != null) Announce(s.Source, signal.Tag, e.ID, ev);
            }
        }

        private void Steal(in Scope s, Lifesteal steal, Entity victim, Value taken)
        {
            Entity? thief = s.Source;
            if (steal.Share.Empty || thief == null || thief == victim || thief.Dead || !Drives(thief) || !Has(thief, steal.Attr)) return;
            Reason reason = Eval(steal.Share, s, victim, out Value share);
            if (reason == Reasons.Unsure) thief.Attrs[steal.Attr].Unsure = true;
            if (reason == Reason.OK) SetBase(thief, steal.Attr, thief.Attrs[steal.Attr].Base + taken * share);
        }

        /// <summary>Sends a gameplay event with the key and magnitude of the event that it is given.</summary>
        private void Announce(Entity e, int tag, uint other, Event ev)
        {
            if (mode == Mode.Derive) return;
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
