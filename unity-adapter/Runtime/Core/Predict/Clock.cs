#nullable enable
using System;

namespace GasMirror.Core
{
    /// <summary>Says which tick a request sent now is for. Times are nanoseconds.</summary>
    internal sealed class Clock
    {
        public const long Millisecond = 1_000_000;
        public const long Second = 1000 * Millisecond;

        /// <summary>A phase is a time in parts of a tick, which has this many.</summary>
        public const long WholeTick = 1024;

        private const long MaxMargin = 200 * Millisecond;

        // How many requests in a row must have a tick to spare before the margin shrinks.
        private const int CalmVerdicts = 8;
        private const long CalmSeconds = 10;

        private readonly long rate; // ticks a second
        private long tick, at; // that tick ran at that time
        private int calm;

        // Requests up to this one were sent before the margin last grew.
        private ulong raisedAt;

        // So were the inputs to motors up to this tick.
        private long lateUntil;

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

        public static long PhaseOf(long tick) => tick * WholeTick;

        /// <summary>Returns a time on the server's batch clock as a phase.</summary>
        public long PhaseAt(long time) => PhaseOf(tick) + Phases(time - at);

        public long Phases(long duration)
        {
            long perSecond = rate * WholeTick;
            return duration / Second * perSecond + duration % Second * perSecond / Second;
        }

        /// <summary>Takes in that the input for a tick was late, as the view is at another.</summary>
        public void SteerByInput(long late, long now)
        {
            if (late > lateUntil)
            {
                Margin = Math.Min(Margin + Second / rate, MaxMargin);
                lateUntil = now + 2;
                calm = 0;
            }
        }

        /// <summary>Shrinks a margin that late inputs have raised, once they have been on time for a while.</summary>
        public void Relax(long now)
        {
            if (lateUntil != 0 && now >= lateUntil + CalmSeconds * rate)
            {
                Margin = Math.Max(Margin - Second / rate / 2, 0);
                lateUntil = now;
            }
        }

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
