#nullable enable
using System;

namespace GasMirror.Core
{
    /// <summary>
    /// Reads state as of a world's tick, and checks it against the world's rules.
    /// docs/protocol.md states the layouts.
    /// </summary>
    internal sealed partial class Codec
    {
        /// <summary>Keeps sums of ticks far from overflow.</summary>
        public const long MaxTick = 1L << 48;

        // Bounds an entity's effects and running abilities, and other lists.
        private const int MaxList = 1 << 16;

        private readonly Tables rules;
        private readonly Reader r = new Reader();

        public Codec(World world)
        {
            World = world;
            rules = world.Rules;
        }

        public World World { get; }

        public bool More => r.More;

        /// <summary>Starts on a message, and returns the reader for what is only a number.</summary>
        public Reader Read(ReadOnlySpan<byte> body) => r.Reset(body);

        public uint ID() => r.UInt32();

        public long Tick() => r.Range(0, MaxTick);

        /// <summary>Reads a whole object into a blank one.</summary>
        public void Object(WorldObject o)
        {
            o.ID = r.UInt32();
            o.Def = r.Index(rules.Objects.Length);
            Key(ref o.Key);
            o.Key.Target = ID();
            o.Team = Team();
            o.Born = Past();
            o.Pose = new Pose(Vec(), Vec());
            for (int n = r.Count(MaxList); n > 0; n--)
            {
                o.Hits.Add(ID());
            }
            ReadHoming(o);
            foreach (Varying varying in rules.Objects[o.Def].Varying)
            {
                Value size = r.Value();
                o.Sizes.Add(size == Varying.Fit(varying.Size, size) ? size : throw new ProtocolException($"a size of {size} is out of range"));
            }
            // Only its owner is told the level, and with it the rest.
            o.Level = Level();
            if (o.Level == 0)
            {
                return;
            }
            o.Origin = Vec();
            o.Borrowed = rules.HasReflections && r.Flags(1) != 0;
            ReadVisitors(o);
            Values(ref o.Values);
            for (int n = rules.Objects[o.Def].Captures.Length; n > 0; n--)
            {
                o.Captured.Add(r.Value());
            }
        }

        // An optional later tick, by its distance; 0 is none.
        private long Future()
        {
            long ahead = Tick();
            return ahead == 0 ? 0 : World.Tick + ahead;
        }

        // The next beat of a period; 0 is none.
        private long Beat(Period period)
        {
            long next = Future();
            return next == 0 || period.IsSet ? next : throw new ProtocolException("something with no period has a next beat");
        }

        // A tick that has come, by its age.
        private long Past() => World.Tick - r.Range(0, World.Tick);

        // The server's flag travels in the lowest bit, so that its counter stays short too.
        private ulong Seq()
        {
            ulong x = (ulong)r.Range(0, (long)Core.Activation.MaxSeq);
            return x >> 1 | (x & 1) * Core.Activation.ServerSeq;
        }

        private Activation Activation() => new Activation(ID(), Seq());

        private int Ability() => r.Index(rules.Abilities.Length);

        private int Team() => r.Index(rules.Teams.Length);

        private int Level() => r.Range(0, Tables.MaxLevel);

        // Leaves the target, which the place of a key usually implies. Its
        // action only names it, and is 0 in keys that no action made.
        private void Key(ref Key k)
        {
            k.Activation = Activation();
            k.Action = r.Index(Tables.MaxEntries);
            k.Occurrence = r.UInt32();
        }

        private Vec Vec()
        {
            var v = new Vec(r.Value(), r.Value(), r.Value());
            return v.Valid() ? v : throw new ProtocolException(World.OutOfBounds().Message);
        }

        private void Values(ref Values v)
        {
            v = default;
            int count = r.Range(0, Tables.MaxCallerValues);
            int least = 0;
            for (int i = 0; i < count; i++)
            {
                int name = r.Range(least, rules.CallerValues.Length - 1);
                v.Put(name, r.Value());
                least = name + 1;
            }
            for (int i = 0; i < count; i++) v.Secrecy[i] = (Secrecy)r.Range(0, (int)Secrecy.Hidden);
        }

        // Only the part of a target that an ability uses travels.
        private Targets Target(int ability)
        {
            Targets t = default;
            if (AimsAtVec(rules, ability))
            {
                t.Vec = Vec();
                return t;
            }
            t.Count = r.Range(0, Tables.MaxTargets);
            for (int i = 0; i < t.Count; i++)
            {
                t.Entities[i] = ID();
            }
            return t;
        }

        private static bool AimsAtVec(Tables rules, int ability) =>
            rules.Abilities[ability].Target.Kind is TargetKind.Point or TargetKind.Direction;
    }
}
