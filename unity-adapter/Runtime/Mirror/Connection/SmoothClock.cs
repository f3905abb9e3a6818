#nullable enable
using System;
using GasMirror.Core;

namespace GasMirror
{
    /// <summary>The view's tick with a fraction that grows frame by frame, for what is drawn.</summary>
    internal sealed class SmoothClock
    {
        // A server with no news confirms this many ticks a second.
        const double QuietRate = 10;

        readonly World view;
        double now, advancedAt, slack = 1;

        public SmoothClock(World view) => this.view = view;

        /// <summary>It is never before the view's tick, and stops soon after it if the view does.</summary>
        public double Now => Math.Clamp(now, view.Tick, view.Tick + slack);

        public void Advance(double time, bool predicting)
        {
            slack = predicting ? 1 : Math.Ceiling(view.Rules.TickRate / QuietRate);
            now = advancedAt == 0 ? view.Tick : now + (time - advancedAt) * view.Rules.TickRate;
            now = Now;
            advancedAt = time;
        }

        public float Seconds(double ticks) => (float)(ticks / view.Rules.TickRate);

        /// <summary>The seconds until a tick, or 0 if it is none or has passed.</summary>
        public float Until(long tick) => Seconds(Math.Max(tick - Now, 0));

        /// <summary>The seconds until an end, where none means never.</summary>
        public float UntilEnd(long tick) => tick == 0 ? float.PositiveInfinity : Until(tick);
    }
}
