#nullable enable
using GasMirror.Core;

namespace GasMirror
{
    /// <summary>A dash or knockback: a straight move at even speed.</summary>
    internal readonly struct ForcedMove
    {
        internal ForcedMove(in Motion motion)
        {
            From = motion.From;
            To = motion.To;
            Start = motion.Start;
            End = motion.End;
        }

        /// <summary>Where it starts.</summary>
        public Vec From { get; }

        /// <summary>Where it ends.</summary>
        public Vec To { get; }

        /// <summary>The tick at which it starts.</summary>
        public long Start { get; }

        /// <summary>The tick at which it ends, or 0 if there is no such move.</summary>
        public long End { get; }
    }
}
