#nullable enable
using System;

namespace GasMirror.Core
{
    /// <summary>Says which tick a request sent now is for. Times are nanoseconds.</summary>
    internal sealed class Clock
    {
        private const long Millisecond = 1_000_000;
        private const long Second = 1000 * Millisecond;
        private const long MaxMargin = 200 * Millisecond;

        // How many requests in a row must have a tick to spare before the margin shrinks.
        private const int CalmVerdicts = 8;

        private readonly long rate; // ticks a second
        private long tick, at; // that tick ran at that time
        private int calm;

        // Requests up to this one were sent before the margin last grew.
        private ulong raisedAt;

        public Clock(long rate) => this.rate = rate;

        /// <summary>Is added to the caller's estimate, and steered by the verdicts.</summary>
        public long Margin { get; private set; }

        public void Set(long tick, long at)
        {
            this.tick = tick;
            this.at = at;
        }

        /// <summary>Returns the first tick that runs at or after an arrival.</summary>
        public long TickFor(long arrival)
        {
            long since = arrival + Margin - at;
            long part = since % Second * rate;
            long ticks = since / Second * rate + part / Second;
            if (part % Second > 0)
            {
                ticks++;
            }
            return tick + ticks;
        }

        /// <summary>Returns the last tick that ran by a time. The millisecond covers the rounding of batch stamps.</summary>
        public long TickAt(long time) => TickFor(time + Millisecond - Margin) - 1;

        /// <summary>
        /// Takes in how early request seq arrived. A stall makes many requests very
        /// late at once, so lateness adds one tick for each round trip and no more.
        /// </summary>
        public void Steer(ulong seq, ulong lastSeq, long early)
        {
            long length = Second / rate;
            if (early < 0 && seq > raisedAt)
            {
                Margin = Math.Min(Margin + length, MaxMargin);
                raisedAt = lastSeq;
                calm = 0;
            }
            else if (early <= 0)
            {
                calm = 0;
            }
            else if (++calm == CalmVerdicts)
            {
                Margin = Math.Max(Margin - length / 2, 0);
                calm = 0;
            }
        }
    }
}
