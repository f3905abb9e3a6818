#nullable enable
using System;

namespace GasMirror.Core
{
    internal sealed partial class Predictor
    {
        /// <summary>
        /// Is SetClock for a clock that may have slipped. The view has run on through ticks that
        /// the room put off, so it goes back by as many: each request would wait for them.
        /// </summary>
        public void FollowClock(long tick, long at)
        {
            long slipped = clock.TickAt(at) - tick;
            SetClock(tick, at);
            if (!started || slipped <= 0)
            {
                return;
            }
            view.Tick = Math.Max(view.Tick - slipped, confirmed.Tick);
            stale = true;
            foreach (ref PendingRequest r in pending)
            {
                r.Request.Tick = Math.Min(r.Request.Tick, view.Tick);
            }
            SlipDrivers();
        }
    }
}
