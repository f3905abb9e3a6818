#nullable enable
using System;

namespace GasMirror.Core
{
    /// <summary>Estimates when a message sent now reaches the server. Times are nanoseconds.</summary>
    internal sealed class Timing
    {
        public const long PingInterval = 100_000_000;

        /// <summary>How many pongs are remembered: about three seconds' worth.</summary>
        public const int Window = 32;

        /// <summary>Covers the time from the start of a frame to its flush.</summary>
        public const long MinMargin = 2_000_000;

        private readonly long[] offsets = new long[Window];
        private readonly long[] roundTrips = new long[Window];
        private readonly long[] sorted = new long[Window];
        private long pongs;

        /// <summary>Takes the client's clock to that arrival, on the server's clock.</summary>
        public long Offset { get; private set; }

        public long RoundTrip { get; private set; }

        /// <summary>Gives a first estimate, which lacks the delay, until a pong comes.</summary>
        public void ObserveBatch(double sent, long arrived)
        {
            if (pongs == 0)
            {
                Offset = Duration(sent) - arrived;
            }
        }

        /// <summary>Uses quartiles, so that the few late pongs of a stall move nothing.</summary>
        public void ObservePong(double localTime, double errorUnadjusted, long arrived)
        {
            offsets[pongs % Window] = Duration(errorUnadjusted);
            roundTrips[pongs % Window] = arrived - Duration(localTime);
            pongs++;
            int n = (int)Math.Min(pongs, Window);
            Sort(offsets, n);
            // With even jitter, the slowest message is one interquartile range past the median.
            long spread = sorted[n * 3 / 4] - sorted[n / 4];
            Offset = sorted[n / 2] + spread * 5 / 4 + MinMargin;
            Sort(roundTrips, n);
            RoundTrip = sorted[n / 2];
        }

        /// <summary>Converts seconds, and turns what is no time at all into 0.</summary>
        public static long Duration(double seconds) =>
            Math.Abs(seconds) < 1e9 ? (long)Math.Round(seconds * 1e9, MidpointRounding.AwayFromZero) : 0;

        // Array.Sort allocates on some of Unity's runtimes.
        private void Sort(long[] samples, int n)
        {
            for (int i = 0; i < n; i++)
            {
                int at = i;
                for (; at > 0 && sorted[at - 1] > samples[i]; at--)
                {
                    sorted[at] = sorted[at - 1];
                }
                sorted[at] = samples[i];
            }
        }
    }
}
