#nullable enable
using System;

namespace GasMirror.Core
{
    /// <summary>The time at which the others' motors are shown. It runs evenly, whatever the jitter.</summary>
    internal sealed class Playback
    {
        // The others are shown so far behind the latest tick that the next is there in time, with half a tick to spare.
        private const long SpareDelay = Clock.WholeTick / 2, FirstDelay = 2 * Clock.WholeTick;
        // After a stall they catch up at double speed until within LongDelay, and at once until within MaxDelay.
        private const long LongDelay = 200 * Clock.Millisecond, MaxDelay = Clock.Second;

        // The least delay since the window began, a second ago at most.
        private long least, window;
        // The delay that it is working off, or if negative building up.
        private long excess;

        /// <summary>The time, as a phase.</summary>
        public long At { get; private set; }

        /// <summary>The nearest tick.</summary>
        public long Tick => (At + Clock.WholeTick / 2) / Clock.WholeTick;

        public void Advance(long length, long latest, Clock clock)
        {
            long newest = Clock.PhaseOf(latest), step = clock.Phases(length);
            if (At == 0)
            {
                At = Math.Max(newest - FirstDelay, 1);
                least = SpareDelay;
                return;
            }
            long haste = Math.Clamp(excess, -step / 16, step / 16);
            excess -= haste;
            if (newest - At > clock.Phases(LongDelay) + step) (haste, excess) = (step, 0);
            At = Math.Min(Math.Max(At + step + haste, newest - clock.Phases(MaxDelay)), newest);
            least = Math.Min(least, newest - At);
            window += length;
            if (window >= Clock.Second) (excess, least, window) = (least - SpareDelay, newest - At, 0);
        }
    }
}
