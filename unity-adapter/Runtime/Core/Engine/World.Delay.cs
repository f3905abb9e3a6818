#nullable enable
using System;

namespace GasMirror.Core
{
    internal sealed partial class World
    {
        // A request that the link held up runs late, and so its cooldown or cast ends late. Its player, who could not
        // know, makes the next ones on time by its own view. These are given the same delay, if they need it.

        /// <summary>How late a request may arrive and still run, and how long a client may take to learn of a delay.</summary>
        private long MaxLate => 2L * Rules.TickRate;

        /// <summary>Takes in that a request ran so long after its tick.</summary>
        public void NoteDelay(ref Delay delay, long late)
        {
            if (late <= 0 || (late < delay.Ticks && Tick < delay.Until)) return;
            delay = new Delay { Ticks = Math.Min(late, MaxLate), Until = Tick + MaxLate };
        }

        /// <summary>How late a request runs. A stop's wait for the press that it follows is no delay: its player foresaw that.</summary>
        private static long DelayOf(in Request r) => r.Stop ? Math.Min(r.Late, -r.Early) : r.Late;

        /// <summary>Reports whether a request, whose checks have given this reason, waits for an earlier one.</summary>
        private bool HeldUp(Entity e, in Request r, Reason reason)
        {
            if (!r.Activation.Requested) return false;
            Private p = e.Private;
            foreach (ref Request other in p.Queue)
            {
                bool stillHeld = other.Held && other.Tick > Tick;
                if (stillHeld && other.Ability == r.Ability && other.Seq < r.Seq) return true;
            }
            if (FollowsBufferedPress(e, r)) return true;
            long left = p.Delay.Ticks - r.Late;
            if (left <= 0 || r.Tick - r.Late >= p.Delay.Until || e.Dead) return false;
            if (reason is Reason.Cooldown or Reason.NoCharges) return Wait(e, r.Ability, out _) <= left + Rules.InputBuffer;
            // What the earlier one does may put these right.
            return reason is Reason.NotGranted or Reason.AlreadyActive or Reason.Blocked or Reason.SourceTags
                or Reason.Cost or Reason.OutOfRange or Reason.NoLineOfSight or Reason.TargetTags;
        }

        /// <summary>Puts a request that is held up off again, unless its wait is over.</summary>
        private bool KeepsWaiting(Entity e, ref Request r)
        {
            if (!r.Held || !HeldUp(e, r, Check(e, r))) return false;
            r.PutOff();
            return true;
        }

        /// <summary>
        /// Puts a request whose tick has passed with no verdict into a view's input buffer, and reports
        /// true, if that is where the server has it. Run again, it would be taken for a late one.
        /// One that was early when it was made may be there with no wait left, if that has just been cut short.
        /// If a later request has overtaken it, it has arrived, and is there even if its wait has just grown too long.
        /// </summary>
        public bool Rebuffer(in Request r, bool early, bool overtaken)
        {
            if (!(Entity(r.Entity) is Entity e) || r.Stop || r.Tick > Tick) return false;
            long until = r.Tick + Rules.InputBuffer;
            long wait = ReadyIn(e, r.Ability);
            if (early && (wait == 0 || overtaken)) wait = 1;
            if (wait == 0 || Tick + wait > until) return false;
            Private p = e.Private;
            p.Buffered = r;
            p.BufferedUntil = until;
            CarryAim(e, ref p.Buffered);
            Reschedule(e);
            return true;
        }

        /// <summary>Reports whether a request's ability has yet to cool down, to regain a charge or to see a recovery end.</summary>
        public bool IsEarly(Entity e, in Request r) => ReadyIn(e, r.Ability) > 0;
    }
}
