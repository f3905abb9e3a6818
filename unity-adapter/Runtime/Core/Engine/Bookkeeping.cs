#nullable enable
using System.Collections.Generic;

namespace GasMirror.Core
{
    /// <summary>What a world notes on an entity. It follows from the state.</summary>
    internal sealed class Bookkeeping
    {
        public long Wake; // the tick of its first timer, or 0
        public long AsOf; // the tick of its snapshot
        public bool Changed, Unsettled, Asking;
        public bool Walking; // in Walkers
        public bool Bodiless; // as its unit is
        public World? Summoning; // its world, in a game that may have summons
        public bool Regrant; // a check of its grants is queued
        /// <summary>These say that requirements, or live magnitudes, may be out of date.</summary>
        public bool Retest, Reask, Refresh;
        public bool Awaited; // its triggers' conditions are to be tested
        public readonly HashSet<int> Met = new HashSet<int>(); // those that were true
        /// <summary>In the tick SweptAt, a motion took it from SweptFrom.</summary>
        public Vec SweptFrom;
        public long SweptAt;
        /// <summary>These entities, by id, may hold effects that are tied to this one or follow it live.</summary>
        public readonly Slice<uint> Carriers = Slice<uint>.Reserved(4);
        /// <summary>These, by id, may have a running ability that is aimed at this one.</summary>
        public readonly Slice<uint> Aimers = Slice<uint>.Reserved(4);
        public readonly Slice<Cut> Cuts = new Slice<Cut>();
        public readonly Slice<Doubt> Doubts = new Slice<Doubt>(firstCapacity: 64); // they come many at a time

        public EffectIndex? Index; // only if it has had many effects
        public int Ended; // effects that are gone but still in its list
        public int Counted; // effects that the world has counted

        /// <summary>Returns where an attribute is in Cuts, or -1.</summary>
        public int CutIndex(int attr) => Cuts.FindIndex(attr, static (in Cut cut, int attr) => cut.Attr == attr);

        public void Clear()
        {
            Wake = AsOf = SweptAt = 0;
            Changed = Unsettled = Asking = Walking = Regrant = Retest = Refresh = false;
            Ended = Counted = 0;
            Reask = Awaited = false;
            Met.Clear();
            Carriers.Clear();
            Aimers.Clear();
            Cuts.Clear();
            Doubts.Clear();
            Index?.Reset();
        }
    }

    /// <summary>What a bound has taken from a base value in this tick. It comes back if the bound does.</summary>
    internal struct Cut
    {
        public int Attr;
        public Value Amount; // negative if a minimum added it
        public Bounds Bounds; // when the amount last changed
    }
}
