#nullable enable
using System;

namespace GasMirror.Core
{
    /// <summary>
    /// Follows how long pings take, in nanoseconds, and leaves out those that a stall held up.
    /// A stall lets its pings through together, so each has waited less than the one
    /// before. After a real rise they all take equally long. A fall is believed at
    /// once, since no ping is faster than its link. Either change starts the window anew.
    /// </summary>
    internal sealed class Delays
    {
        /// <summary>How many delays are remembered: about three seconds' worth.</summary>
        public const int Window = 32;

        /// <summary>A delay is not taken for jitter if it is a jump over the longest, or a fall under the shortest.</summary>
        public const long Jump = 100_000_000, Fall = 50_000_000;

        /// <summary>How many delays in a row must be a jump too long, and alike, to be believed.</summary>
        public const int LastingRise = 8;

        private readonly long[] recent = new long[Window];
        private readonly long[] sorted = new long[Window];
        private long count; // since the window started

        // The run of delays that are too long, and the first of it.
        private int rising;
        private long risingTo;

        public bool Empty => count == 0;

        /// <summary>The median.</summary>
        public long Usual { get; private set; }

        /// <summary>Allows for jitter.</summary>
        public long Longest { get; private set; }

        public void Add(long delay)
        {
            if (Empty || delay < sorted[0] - Fall)
            {
                count = 0;
            }
            else if (delay > Longest + Jump)
            {
                if (!RiseLasts(delay))
                {
                    return;
                }
                count = 0;
            }
            recent[count % Window] = delay;
            count++;
            rising = 0;
            Estimate(delay);
        }

        private bool RiseLasts(long delay)
        {
            if (rising == 0 || delay < risingTo - Jump)
            {
                rising = 0;
                risingTo = delay;
            }
            rising++;
            return rising == LastingRise;
        }

        private void Estimate(long latest)
        {
            int n = (int)Math.Min(count, Window);
            Sort(n);
            // With even jitter, the slowest message is one interquartile range past the median.
            int last = n - 1;
            long spread = sorted[last * 3 / 4] - sorted[last / 4];
            Usual = sorted[last / 2];
            // While a queue drains, the window is wide and lags behind.
            Longest = Math.Min(Usual + spread * 5 / 4, latest + 2 * Jump);
        }

        // Array.Sort allocates on some of Unity's runtimes.
        private void Sort(int n)
        {
            for (int i = 0; i < n; i++)
            {
                int at = i;
                for (; at > 0 && sorted[at - 1] > recent[i]; at--)
                {
                    sorted[at] = sorted[at - 1];
                }
                sorted[at] = recent[i];
            }
        }
    }
}
