#nullable enable
using System;

namespace GasMirror.Core
{
    /// <summary>
    /// Turns what a player holds, from frame to frame, into an owned motor's inputs, one a tick.
    /// While the view is at a tick, the display shows the step into the next. That step's input is the mean of what was held
    /// over the tick. So a key that goes down or up shows in its own frame, with no jump, and takes the body as far at any frame rate.
    /// </summary>
    internal sealed class Driver
    {
        // More inputs than the longest lead has ticks.
        private const long MaxSteers = Predictor.MaxLead * Tables.MaxTickRate + 2;

        public readonly uint Entity;
        public Direction Held, Look;
        public Vec Facing; // Look, exactly

        /// <summary>The inputs that the server has yet to acknowledge. The view has run the first few.</summary>
        public readonly Slice<Steer> Pending = Slice<Steer>.Reserved(64);
        public int Applied;

        public int Sends; // since Pending last grew
        public uint SentSeq;
        public long SentAt;

        // In the view's tick, the sums add up what was held before the phase since.
        private long since, sumX, sumZ;

        public Driver(uint entity) => Entity = entity;

        /// <summary>The tick that the sums are of.</summary>
        public long Tick { get; private set; }

        /// <summary>Starts the sum of a tick, unless it has.</summary>
        public void Begin(long tick)
        {
            if (Tick == tick) return;
            Tick = tick;
            since = sumX = sumZ = 0;
        }

        /// <summary>Changes the direction, as of a phase of the tick.</summary>
        public void Hold(Direction direction, long at)
        {
            at = Math.Max(at, since);
            sumX += Held.X * (at - since);
            sumZ += Held.Z * (at - since);
            Held = direction;
            since = at;
        }

        /// <summary>Forgets what was held in this tick, which would otherwise undo an order.</summary>
        public void Release()
        {
            Held = default;
            sumX = sumZ = 0;
        }

        /// <summary>Returns the mean of what was held in the tick, up to a phase.</summary>
        public Direction Mean(long until)
        {
            until = Math.Max(until, since);
            if (until == 0) return Held;
            long rest = until - since;
            return new Direction { X = (sbyte)((sumX + Held.X * rest) / until), Z = (sbyte)((sumZ + Held.Z * rest) / until) };
        }

        /// <summary>Makes an input pending, in place of those that were for its tick or a later one, as the server does.</summary>
        public void Add(Steer s)
        {
            for (int n = Pending.Count; n > 0 && Pending[n - 1].Tick >= s.Tick; n--)
            {
                s.Input = Pending[n - 1].Input.Then(s.Input);
                Pending.RemoveAt(n - 1);
            }
            Pending.Add(s);
            Applied = Math.Min(Applied, Pending.Count - 1);
            // If there are too many, the oldest are long late, and become one.
            if (Pending.Count > MaxSteers)
            {
                Pending[1].Input = Pending[0].Input.Then(Pending[1].Input);
                Pending.RemoveAt(0);
                Applied = Math.Max(Applied - 1, 0);
            }
            Sends = 0;
        }

        /// <summary>Drops the inputs up to a number, for a view that is to be built again.</summary>
        public void Acknowledge(uint seq)
        {
            int done = 0;
            while (done < Pending.Count && Pending[done].Seq <= seq) done++;
            Pending.RemoveRange(0, done);
            Applied = 0;
        }

        /// <summary>Returns the inputs that the view has yet to run by a tick.</summary>
        public Span<Steer> Due(long tick)
        {
            int end = Applied;
            while (end < Pending.Count && Pending[end].Tick <= tick) end++;
            return Pending.Span.Slice(Applied, end - Applied);
        }
    }
}
