#nullable enable
using System;

namespace GasMirror.Core
{
    // The time that the display shows. Only a game with motors keeps it.
    internal sealed partial class Predictor
    {
        // The most that the lead is eased by. A greater change is made at once.
        private const long MaxSlew = 100 * Clock.Millisecond;

        private readonly Playback playback = new Playback();
        private Frame frame;

        // Whether a jump of the view's time would be seen.
        private bool ShowsMovement => view.Walkers.Count > 0 || view.Entities.Exists(static e => e.Motion.End != 0);

        /// <summary>Gives the client's own time, before each Update. Only what motors show depends on it.</summary>
        public void SetNow(long now) => frame.Now = now;

        // Returns the tick that the view is to reach. A second Update at the same time goes on with the same frame.
        private long BeginFrame(long arrival)
        {
            if (!rules.HasMotor)
            {
                return clock.TickFor(arrival);
            }
            frame.Length = Math.Clamp(frame.Now - frame.Began, 0, Clock.Second);
            frame.Began = frame.Now;
            playback.Advance(frame.Length, confirmed.Tick, clock);
            clock.Relax(view.Tick);
            long change = arrival + clock.Margin - frame.Now - frame.Lead;
            if (Math.Abs(change) <= MaxSlew && ShowsMovement)
            {
                change = Math.Clamp(change, -frame.Length / 16, frame.Length / 8);
            }
            frame.Lead += change;
            if (frame.Length > 0)
            {
                frame.Start = frame.End;
            }
            frame.End = clock.PhaseAt(frame.Now + frame.Lead);
            if (frame.End < frame.Start && frame.Start <= Clock.PhaseOf(view.Tick))
            {
                frame.End = frame.Start; // the view stands still, and so does the display
            }
            return clock.TickFor(frame.Now + frame.Lead - clock.Margin);
        }

        // Returns how far a time is into the view's tick.
        private long WithinTick(long phase) => Math.Clamp(phase - Clock.PhaseOf(view.Tick - 1), 0, Clock.WholeTick);

        private struct Frame
        {
            public long Now, Began, Length; // by the client's own clock
            // Takes Now to when a message arrives. It follows its estimate gently, since each jump would show in the player's walk.
            public long Lead;
            // The view's time, as a phase, in the last frame and in this one.
            public long Start, End;
        }
    }
}
