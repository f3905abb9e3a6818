#nullable enable
using System;

namespace GasMirror.Core
{
    internal sealed partial class Codec
    {
        // The fields of an effect, in the order of their bits in a mask. Those that change most come first.
        private enum Field
        {
            Key, Stacks, End, Next, Magnitudes, Flags, Shield, Executions, Length, Start, Level, Values, Origin, Lag, StackShield, Stay,
        }

        /// <summary>
        /// Makes the change to e that an event suggests. Both ends do so before
        /// the patch, which then holds only what the guess missed: usually nothing.
        /// </summary>
        public void Imply(Entity e, in Event ev)
        {
            bool measured = ev.Measured && World.Has(e, ev.Attr);
            if (rules.Effects[ev.Def].Lifetime == Lifetime.Instant || ev.Kind == EventKind.EffectExecuted)
            {
                if (measured)
                {
                    e.Attrs[ev.Attr].Base += ev.Value;
                }
                return;
            }
            Effect fx = UsualEffect(e, ev.Def);
            fx.Key = ev.Key;
            fx.Tied = rules.Actions[ev.Key.Action].Tied;
            fx.Origin = World.OriginOf(fx);
            if (measured)
            {
                fx.Magnitudes[0] = ev.Value;
            }
            if (World.StackOf(e, fx) < 0)
            {
                e.Effects.Add(fx);
            }
        }

        private void ReadEffect(Entity e, ref Cursor<Effect> effects, int index)
        {
            if (index == effects.Count)
            {
                e.Effects.Add(UsualEffect(e, r.Index(rules.Effects.Length)));
            }
            EffectFields(ref effects.At(index));
        }

        // Reads all the parts of an entity's shared stacks.
        private void Parts(Entity e)
        {
            e.Parts.Clear();
            for (int n = r.Count(MaxList); n > 0; n--)
            {
                var part = new Effect { Def = r.Index(rules.Effects.Length), Key = new Key { Target = e.ID }, Level = 1, Stacks = 1 };
                EffectFields(ref part);
                part.End = Tick(); // it may have passed
                part.Team = Team();
                e.Parts.Add(part);
            }
        }

        private void EffectFields(ref Effect fx)
        {
            int mask = r.Flags((int)Field.Stay + 1);
            for (Field field = 0; mask != 0; field++, mask >>= 1)
            {
                if ((mask & 1) != 0)
                {
                    EffectField(ref fx, field);
                }
            }
        }

        private void EffectField(ref Effect fx, Field field)
        {
            switch (field)
            {
                case Field.Key: Key(ref fx.Key); break;
                case Field.Stacks: fx.Stacks = r.Range(1, Tables.MaxStacks); break;
                case Field.End: fx.End = Future(); break;
                case Field.Next: fx.Next = Beat(rules.Effects[fx.Def].Period); break;
                case Field.Magnitudes:
                    for (int i = 0; i < rules.Effects[fx.Def].Modifiers.Length; i++)
                    {
                        fx.Magnitudes[i] = r.Value();
                    }
                    break;
                case Field.Flags:
                    int flags = r.Flags(2);
                    fx.Inhibited = (flags & 1) != 0;
                    fx.Tied = (flags & 2) != 0;
                    break;
                case Field.Shield: fx.Shield = r.Value(); break;
                case Field.Executions: fx.Executions = r.UInt32(); break;
                case Field.Length: fx.Length = Tick(); break;
                case Field.Start: fx.Start = Past(); break;
                case Field.Level: fx.Level = Level(); break;
                case Field.Values: Values(ref fx.Values); break;
                case Field.Stay: fx.Stay = r.UInt32(); break;
                case Field.Origin: fx.Origin = r.UInt32(); break;
                case Field.Lag: fx.Lag = Value.FromRaw(r.Range(0, Value.Scale - 1)); break;
                case Field.StackShield: fx.StackShield = r.Value(); break;
            }
        }

        // An effect as applied now, as far as the rules' constants say. Only what differs from it has to travel.
        private Effect UsualEffect(Entity e, int id)
        {
            EffectDef def = rules.Effects[id];
            var fx = new Effect { Def = id, Key = new Key { Target = e.ID }, Level = 1, Stacks = 1, Start = World.Tick };
            if (def.Duration.Const(out Value length) && def.Lifetime == Lifetime.Timed)
            {
                fx.Length = Math.Min(Math.Max(length.Ceil().Int(), 1), Tables.MaxTicks);
                fx.End = World.Tick + fx.Length;
            }
            if (def.Period.IsSet)
            {
                (fx.Next, fx.Lag) = def.Period.After(World.Tick, Value.Zero);
            }
            for (int i = 0; i < def.Modifiers.Length; i++)
            {
                if (World.Has(e, def.Modifiers[i].Attr) && def.Modifiers[i].Magnitude.Const(out Value magnitude))
                {
                    fx.Magnitudes[i] = magnitude;
                }
            }
            return fx;
        }
    }
}
