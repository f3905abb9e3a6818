#nullable enable
using System;

namespace GasMirror.Core
{
    internal sealed partial class World
    {
        /// <summary>Takes a request into its entity's queue.</summary>
        private void Receive(Request r)
        {
            r.Early = r.Tick - Tick;
            if (!(Entity(r.Entity) is Entity e))
            {
                Verdict(r, Reason.NotAllowed);
                return;
            }
            Private p = e.Private;
            if (r.Seq <= p.LastSeq) return; // a repeat: it has had its verdict, or will
            p.LastSeq = r.Seq;
            if (p.Queue.Count == MaxQueued)
            {
                Verdict(r, Reason.QueueFull);
                return;
            }
            if (-r.Early > MaxLate && !r.Stop)
            {
                Verdict(r, Reason.Stale);
                return;
            }
            long asked = r.Tick;
            r.Tick = Math.Clamp(Math.Max(asked, p.LastStamp), Tick, Tick + Rules.TickRate);
            r.Late = Math.Clamp(r.Tick - asked, 0, MaxLate);
            p.LastStamp = r.Tick;
            p.Queue.Add(r);
            Ask(e);
        }

        /// <summary>Notes that e may have requests to run in this tick.</summary>
        private static void Ask(Entity e) => e.Book.Asking |= e.Private.Queue.Count > 0 || e.Private.BufferedUntil != 0;

        private void RunRequests(bool withBuffer)
        {
            foreach (Entity e in Entities)
            {
                if (!e.Book.Asking) continue;
                e.Book.Asking = false;
                Mark(e);
                if (withBuffer) RunBuffered(e);
                Slice<Request> queue = e.Private.Queue;
                int kept = 0;
                foreach (ref Request r in queue)
                {
                    if (r.Tick <= Tick && !KeepsWaiting(e, ref r)) RunRequest(e, ref r);
                    if (r.Tick > Tick) queue[kept++] = r; // its turn is to come, or it has been put off
                }
                queue.Resize(kept);
            }
        }

        private void RunBuffered(Entity e)
        {
            Private p = e.Private;
            if (p.BufferedUntil == 0) return;
            long wait = ReadyIn(e, p.Buffered.Ability);
            if (wait > 0 && Tick + wait <= p.BufferedUntil && !DoubtsWait(e, p.Buffered.Ability)) return;
            Request r = p.Unbuffer();
            BeginRequest(r);
            CarryAim(e, ref r);
            Decide(e, r, Check(e, r));
            Finish();
        }

        private void BeginRequest(in Request r)
        {
            Begin(Hashing.Mix(CauseRequest, r.Entity, r.Seq), r.Activation);
            Assure();
        }

        private void RunRequest(Entity e, ref Request r)
        {
            BeginRequest(r);
            bool heedsPlace = r.Placed && !r.Held; // a held one's was heeded when it first had its turn
            if (heedsPlace && HasMotor(e))
            {
                e.Face(r.Pose.Facing.Flat());
                NoteMoved(e);
            }
            else if (heedsPlace)
            {
                TakeClaim(e, r.Pose, r.Warps);
            }
            CarryAim(e, ref r);
            Private p = e.Private;
            Reason reason = Check(e, r);
            if (HeldUp(e, r, reason))
            {
                r.PutOff();
                Finish();
                return;
            }
            bool waits = Buffers(e, r, reason) && !DoubtsWait(e, r.Ability);
            if (reason == Reason.OK) NoteDelay(ref p.Delay, DelayOf(r));
            // Letting go of a key must also call off the press that still waits.
            bool callsOff = r.Stop && p.Buffered.Ability == r.Ability;
            if (p.BufferedUntil != 0 && (waits || callsOff))
            {
                Request older = p.Unbuffer();
                Verdict(older, Reason.Replaced);
                DoubtReplacement(e, r, older);
            }
            if (waits)
            {
                p.Buffered = r;
                p.BufferedUntil = Tick + Rules.InputBuffer;
                Mark(e);
            }
            else
            {
                Decide(e, r, reason);
            }
            Finish();
        }

        /// <summary>Reports whether a request that failed for this reason is early enough to wait.</summary>
        private bool Buffers(Entity e, in Request r, Reason reason)
        {
            bool cooling = reason is Reason.Cooldown or Reason.NoCharges;
            bool barred = reason is Reason.AlreadyActive or Reason.Blocked or Reason.SourceTags;
            bool recovering = barred && RecoveryWait(e, r.Ability) > 0;
            return (cooling || recovering) && ReadyIn(e, r.Ability) <= Rules.InputBuffer;
        }

        /// <summary>Gives a request its verdict and, if that is OK, carries it out.</summary>
        private void Decide(Entity e, in Request r, Reason reason)
        {
            if (!Foresees(e, r, reason)) return;
            Verdict(r, reason);
            if (reason != Reason.OK) return;
            if (r.Stop) Stop(e, e.RunningIndex(r.Ability), r);
            else Start(e, r);
        }

        private void Verdict(in Request r, Reason reason) => Emit(new Event
        {
            Kind = reason == Reason.OK ? EventKind.Accepted : EventKind.Refused,
            Entity = r.Entity, Def = r.Ability, Key = new Key(r.Activation), Reason = reason, Early = r.Early,
        });
    }
}
