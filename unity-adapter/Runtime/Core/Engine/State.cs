#nullable enable

namespace GasMirror.Core
{
    internal struct Attr
    {
        public Value Base, Current;
        /// <summary>Marks, in a prediction, a value that something unpredicted may have changed.</summary>
        public bool Unsure;
    }

    /// <summary>A dash or knockback under way. End is 0 when there is none.</summary>
    internal struct Motion
    {
        public Vec From, To;
        public long Start, End;
    }

    /// <summary>A lasting effect on an entity. Its source is Key.Entity.</summary>
    internal struct Effect
    {
        public int Def;
        public Key Key; // of the newest application
        public int Level;
        public int Stacks;

        public long Start; // of the first application
        public long End; // 0 when infinite
        public long Length;
        public long Next; // execution; 0 with no period
        public uint Executions;
        /// <summary>Tells a stack from earlier ones of its identity: a hash of its first key.</summary>
        public uint Origin;

        public bool Inhibited, Tied;
        public Value Shield; // left to absorb
        public Inline12<Value> Magnitudes; // for one stack
        public Values Values;
        /// <summary>The source's team, for when the source is out of sight. The server does not send it.</summary>
        public int Team;

        /// <summary>Gone entries keep their place until the tick ends, so that indexes hold.</summary>
        public bool Gone;

        public readonly bool Active => !Gone && !Inhibited;
    }

    /// <summary>An ability in progress.</summary>
    internal struct Running
    {
        public int Ability;
        public ulong Seq;
        public int Level;
        public long Start;
        public long End; // 0 until stopped
        public long Next; // pulse; 0 with no period
        public uint Pulses;
        public Targets Target;
        public Values Values;
        public bool Gone;
    }

    internal struct TagCooldown
    {
        public int Tag;
        public Cooldown Cooldown;
    }

    internal struct AbilityCharges
    {
        public int Ability;
        public Charges Charges;
    }

    /// <summary>The requests of an entity that have yet to run. A copy of the entity starts without them.</summary>
    internal sealed class Private
    {
        public ulong LastSeq;
        public long LastStamp;
        public readonly Slice<Request> Queue = new Slice<Request>(); // waiting for their ticks
        /// <summary>Waits for a cooldown until BufferedUntil, which is 0 when there is none.</summary>
        public Request Buffered;
        public long BufferedUntil;

        public Request Unbuffer()
        {
            Request r = Buffered;
            Buffered = default;
            BufferedUntil = 0;
            return r;
        }

        public void Clear()
        {
            LastSeq = 0;
            LastStamp = 0;
            Queue.Clear();
            if (BufferedUntil != 0) Unbuffer();
        }
    }

    /// <summary>What a world notes on an entity. It follows from the state.</summary>
    internal sealed class Bookkeeping
    {
        public long Wake; // the tick of its first timer, or 0
        public bool Changed, Unsettled, Asking;
        /// <summary>These entities, by id, may hold effects that are tied to this one or follow it live.</summary>
        public readonly Slice<uint> Carriers = new Slice<uint>();
        public readonly Slice<int> UnsureTags = new Slice<int>();

        public void Clear()
        {
            Wake = 0;
            Changed = Unsettled = Asking = false;
            Carriers.Clear();
            UnsureTags.Clear();
        }
    }
}
