#nullable enable

namespace GasMirror.Core
{
    internal struct Attr
    {
        public Value Base, Current;
    }

    /// <summary>A dash or knockback under way. End is 0 when there is none.</summary>
    internal struct Motion
    {
        public Vec From, To;
        public long Start, End;
        public bool Imposed; // it is not the entity's own doing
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
        public Value Lag; // how far Next is past the exact time
        public uint Executions;
        /// <summary>Tells a stack from earlier ones of its identity: a hash of its first key.</summary>
        public uint Origin;

        public bool Inhibited, Tied;
        public uint Stay; // in an area, which it is tied to; or 0
        public Value Shield; // left to absorb
        public Value StackShield; // what one stack absorbs, in an effect that stacks
        public Inline12<Value> Magnitudes; // for one stack
        public Values Values;
        /// <summary>The source's team, for when the source is out of sight. The server does not send it.</summary>
        public int Team;

        /// <summary>Gone entries keep their place until the tick ends, so that indexes hold.</summary>
        public bool Gone;

        public readonly bool Active => !Gone && !Inhibited;

        /// <summary>The running ability, stay in an area or unit that keeps it in place, if there is one.</summary>
        public readonly Activation Holder => Stay != 0 ? new Activation(0, Stay) : Tied || Key.Seq == Activation.InnateSeq ? Key.Activation : default;

        /// <summary>Returns it as a part of a stack, without what belongs to the stack as a whole.</summary>
        public readonly Effect AsPart()
        {
            var part = new Effect { Def = Def, Stacks = Stacks, End = End, Length = Length };
            part.CopyNumbers(this);
            return part;
        }

        public void CopyNumbers(in Effect from)
        {
            Key = from.Key;
            Level = from.Level;
            Tied = from.Tied;
            Stay = from.Stay;
            Team = from.Team;
            Magnitudes = from.Magnitudes;
            StackShield = from.StackShield;
            Values = from.Values;
        }
    }

    /// <summary>An ability in progress.</summary>
    internal struct Running
    {
        public int Ability;
        public ulong Seq;
        public int Level;
        public long Start; // of the phase
        public int Phase; // in the ability's plan
        public long End; // of the phase; 0 until stopped
        public long Next; // pulse; 0 with no period
        public uint Pulses;
        public bool Released; // its hold is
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

    /// <summary>How long after their ticks an entity's recent requests ran. It counts before Until.</summary>
    internal struct Delay
    {
        public long Ticks, Until;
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
        public Delay Delay;

        /// <summary>Whether a request is in the input buffer, or held up.</summary>
        public bool Waits(ulong seq)
        {
            foreach (ref Request r in Queue)
            {
                if (r.Held && r.Seq == seq) return true;
            }
            return BufferedUntil != 0 && Buffered.Seq == seq;
        }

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
            Delay = default;
            Queue.Clear();
            if (BufferedUntil != 0) Unbuffer();
        }
    }
}
