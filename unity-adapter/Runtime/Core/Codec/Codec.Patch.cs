#nullable enable
using System;

namespace GasMirror.Core
{
    internal sealed partial class Codec
    {
        // A patch is a list of steps. Each starts with argument<<4 | step<<1 | last.
        private enum Step
        {
            Attribute, Cooldown, Charges, SetEffect, RemoveEffect, SetRunning, RemoveRunning, Part,
        }

        // The arguments of Step.Part.
        private enum Part
        {
            Position, Facing, Motion, Life, Grants, Identity, Stacks, Direction, Look, Path, Steered, Places,
        }

        public Entity ReadEntity()
        {
            uint id = ID();
            if (id == 0)
            {
                throw new ProtocolException("an entity has the id 0");
            }
            Entity e = World.Blank(id, r.Index(rules.Units.Length), r.Flags(1) != 0);
            if (e.Owned)
            {
                // A new owner counts on from the last, so that no GUID comes twice.
                e.Private.LastSeq = (ulong)r.Range(0, (long)Core.Activation.ServerSeq / 2);
            }
            ReadPatch(e);
            return e;
        }

        /// <summary>Applies a patch to e. The caller then rebuilds e's derived fields.</summary>
        public void ReadPatch(Entity e)
        {
            var effects = new Cursor<Effect>(e.Effects);
            var running = new Cursor<Running>(e.Running);
            try
            {
                int head;
                do
                {
                    head = r.Index(MaxList << 4);
                    ReadStep(e, ref effects, ref running, (Step)(head >> 1 & 7), head >> 4);
                }
                while ((head & 1) == 0);
            }
            finally
            {
                effects.Finish();
                running.Finish();
            }
        }

        private void ReadStep(Entity e, ref Cursor<Effect> effects, ref Cursor<Running> running, Step step, int arg)
        {
            int limit = step switch
            {
                Step.Attribute => rules.Attributes.Length,
                Step.Cooldown => rules.Tags.Length,
                Step.Charges => rules.Abilities.Length,
                Step.SetEffect => effects.Count + 1,
                Step.RemoveEffect => effects.Count,
                Step.SetRunning => running.Count + 1,
                Step.RemoveRunning => running.Count,
                _ => (int)Part.Places + 1,
            };
            if (arg >= limit)
            {
                throw new ProtocolException($"step {(int)step} of entity {e.ID} names entry {arg} of {limit}");
            }
            switch (step)
            {
                case Step.Attribute:
                    // The difference wraps around, so it always fits.
                    e.Attrs[arg].Base = Value.FromRaw(unchecked(e.Attrs[arg].Base.Raw + r.Value().Raw));
                    break;
                case Step.Cooldown: ReadCooldown(e, arg); break;
                case Step.Charges: ReadCharges(e, arg); break;
                case Step.SetEffect: ReadEffect(e, ref effects, arg); break;
                case Step.RemoveEffect: effects.Remove(arg); break;
                case Step.SetRunning when arg < running.Count: Progress(ref running.At(arg)); break;
                case Step.SetRunning: e.Running.Add(Running()); break;
                case Step.RemoveRunning: running.Remove(arg); break;
                case Step.Part: ReadPart(e, (Part)arg); break;
            }
        }

        private void ReadCooldown(Entity e, int tag)
        {
            var entry = new TagCooldown { Tag = tag };
            entry.Cooldown.End = Future();
            if (entry.Cooldown.End != 0)
            {
                entry.Cooldown.Length = Tick();
            }
            Put(e.Cooldowns, e.CooldownIndex(tag, out bool held), held, entry, entry.Cooldown.End != 0);
        }

        private void ReadCharges(Entity e, int ability)
        {
            var entry = new AbilityCharges { Ability = ability };
            entry.Charges.Spent = r.Index((int)(Tables.MaxTicks - 1));
            if (entry.Charges.Spent != 0)
            {
                entry.Charges.Next = Future();
                entry.Charges.Length = Tick();
            }
            Put(e.Charges, e.ChargesIndex(ability, out bool held), held, entry, entry.Charges.Spent != 0);
        }

        // Sets, inserts or deletes the entry of a sorted list.
        private static void Put<T>(Slice<T> list, int i, bool held, in T entry, bool keep) where T : struct
        {
            if (held)
            {
                list.RemoveAt(i);
            }
            if (keep)
            {
                list.Insert(i, entry);
            }
        }

        private void ReadPart(Entity e, Part part)
        {
            switch (part)
            {
                case Part.Position: e.Position = Vec(); break;
                case Part.Facing: e.Facing = Vec(); break;
                case Part.Motion: ReadMotion(e); break;
                case Part.Places: ReadPlaces(e); break;
                case Part.Life:
                    e.Dead = r.Flags(1) != 0;
                    e.RespawnAt = Future();
                    break;
                case Part.Grants: ReadGrants(e); break;
                case Part.Identity:
                    e.Team = Team();
                    Span<byte> prefix = stackalloc byte[Prefix.Length];
                    r.Raw(prefix);
                    e.Prefix = new Prefix(prefix);
                    int flags = r.Flags(2);
                    e.Carried = (flags & 1) != 0;
                    e.Summoner = (flags & 2) != 0 ? r.UInt32() : 0;
                    break;
                case Part.Stacks: Parts(e); break;
                default: ReadWalkPart(e, part); break;
            }
        }

        private void ReadGrants(Entity e)
        {
            int count = r.Count(rules.Abilities.Length);
            e.Grants.Clear();
            for (int i = 0; i < count; i++)
            {
                var grant = new Grant(Ability(), Level());
                if (i > 0 && grant.Ability <= e.Grants[i - 1].Ability)
                {
                    throw new ProtocolException($"the abilities of entity {e.ID} are out of order");
                }
                e.Grants.Add(grant);
            }
        }

        private Running Running()
        {
            var run = new Running { Ability = Ability(), Seq = Seq(), Level = Level(), Start = Past() };
            run.Target = Target(run.Ability);
            Values(ref run.Values);
            if (rules.Abilities[run.Ability].Holds) run.Released = r.Flags(1) != 0;
            Progress(ref run);
            return run;
        }

        private void Progress(ref Running run)
        {
            run.End = Future();
            AbilityDef def = rules.Abilities[run.Ability];
            if (def.Plan.LastWait > 0) run.Phase = r.Range(0, def.Plan.LastWait);
            run.Next = Beat(def.Period);
            run.Pulses = run.Next != 0 ? r.UInt32() : 0;
        }
    }
}
