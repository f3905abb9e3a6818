#nullable enable

namespace GasMirror.Core
{
    /// <summary>Asks to start or stop an ability.</summary>
    internal struct Request
    {
        public uint Entity;
        public ulong Seq;
        public int Ability;
        public bool Stop;
        public StopKind StopKind;
        public long After; // a release takes effect no sooner than so long after the press
        public long Tick; // to run at
        public long Early; // how long before Tick it arrived; negative when late
        public long Late; // how far the queue has moved Tick past the tick that was asked for
        public bool Held; // it has had a turn, and waits for what a late request before it set going
        public int Lent; // the level of a triggered ability whose lender has just ended
        public uint Other; // a trigger's other party
        public Targets Target;
        public Values Values;

        // Placed requests carry these.
        public bool Placed;
        public Pose Pose;
        public uint Warps;
        public long Seen; // at which the caster saw the others

        public Activation Activation
        {
            readonly get => new Activation(Entity, Seq);
            set => (Entity, Seq) = (value.Entity, value.Seq);
        }

        /// <summary>Whether it has a target.</summary>
        public readonly bool Aims => !Stop || StopKind is StopKind.Release or StopKind.Turn;

        public void PutOff()
        {
            Held = true;
            Tick++;
            Late++;
        }
    }

    /// <summary>What a request aims at (core.Target in Go). The ability says which part counts.</summary>
    internal struct Targets
    {
        public int Count;
        public Inline8<uint> Entities;
        public Vec Vec; // a point or a direction

        public static Targets At(uint id)
        {
            var target = new Targets { Count = 1 };
            target.Entities[0] = id;
            return target;
        }

        public readonly bool Names(uint id)
        {
            for (int i = 0; i < Count; i++)
            {
                if (Entities[i] == id) return true;
            }
            return false;
        }

        public readonly bool Same(in Targets other)
        {
            for (int i = 0; i < Tables.MaxTargets; i++)
            {
                if (Entities[i] != other.Entities[i]) return false;
            }
            return Count == other.Count && Vec == other.Vec;
        }
    }

    internal struct Pose
    {
        public Vec Position, Facing;

        public Pose(Vec position, Vec facing)
        {
            Position = position;
            Facing = facing;
        }

        public readonly bool Same(in Pose other) => Position == other.Position && Facing == other.Facing;
    }
}
