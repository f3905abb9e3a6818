#nullable enable
using System;

namespace GasMirror.Core
{
    /// <summary>Estimates when a message sent now reaches the server. Times are nanoseconds.</summary>
    internal sealed class Timing
    {
        public const long PingInterval = 100_000_000;

        /// <summary>Covers the time from the start of a frame to its flush.</summary>
        public const long MinMargin = 2_000_000;

        // Each of offsets is the way up, plus the difference between the clocks.
        private readonly Delays offsets = new Delays(), roundTrips = new Delays();

        /// <summary>Takes the client's clock to that arrival, on the server's clock.</summary>
        public long Offset { get; private set; }

        public long RoundTrip => roundTrips.Usual;

        /// <summary>Gives a first estimate, which lacks the delay, until a pong comes.</summary>
        public void ObserveBatch(double sent, long arrived)
        {
            if (offsets.Empty)
            {
                Offset = Duration(sent) - arrived;
            }
        }

        public void ObservePong(double localTime, double errorUnadjusted, long arrived)
        {
            offsets.Add(Duration(errorUnadjusted));
            roundTrips.Add(arrived - Duration(localTime));
            Offset = offsets.Longest + MinMargin;
        }

        /// <summary>Converts seconds, and turns what is no time at all into 0.</summary>
        public static long Duration(double seconds) =>
            Math.Abs(seconds) < 1e9 ? (long)Math.Round(seconds * 1e9, MidpointRounding.AwayFromZero) : 0;
    }
}
