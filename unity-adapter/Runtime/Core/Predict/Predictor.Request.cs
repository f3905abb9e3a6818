#nullable enable
using System;

namespace GasMirror.Core
{
    internal sealed partial class Predictor
    {
        // Bounds the list that every view replays. The server queues no more either.
        private const int MaxPending = World.MaxQueued;

        private readonly Slice<PendingRequest> pending = Slice<PendingRequest>.Reserved(32);
        private readonly Slice<Request> outbox = Slice<Request>.Reserved(32);
        private readonly Writer encoded = new Writer();
        private ulong lastSeq;
        private Delay delay; // as the verdicts have told it

        /// <summary>How many requests have had no verdict.</summary>
        public int Pending => pending.Count;

        /// <summary>Returns one of those, oldest first.</summary>
        public PendingRequest PendingAt(int index) => pending[index];

        /// <summary>
        /// Requests an ability of an owned entity and shows it at once.
        /// If the view says that it must fail, nothing is sent and the result says why. Otherwise exactly
        /// one Accepted or Refused event with the GUID follows. Repeating a request that waits, or whose
        /// cooldown only the server knows, gives the GUID of the earlier one. A mistake throws <see cref="ArgumentException"/>.
        /// </summary>
        public Reason Activate(uint entity, string ability, in Target target, out Guid guid)
        {
            Request r = view.NewRequest(ability, target);
            return MakeRequest(entity, ref r, out guid);
        }

        /// <summary>Requests that a cast or channel be cancelled, a toggle switched off or a hold released. It answers as Activate does.</summary>
        public Reason Stop(uint entity, string ability, out Guid guid) => StopAs(StopKind.Plain, entity, ability, default, out guid);

        /// <summary>Sends each new request. If the sender throws, those not yet sent still wait.</summary>
        public void Flush(ISender sender)
        {
            while (outbox.Count > 0)
            {
                encoded.Reset();
                codec.WriteRequest(encoded, outbox[0]);
                sender.Send(MessageKind.Request, encoded.Bytes);
                outbox.RemoveAt(0);
            }
        }

        private Entity Owned(uint id) =>
            view.Entity(id) is { Owned: true } e ? e : throw new ArgumentException($"this client does not own entity {id}");

        private Reason MakeRequest(uint id, ref Request r, out Guid guid)
        {
            guid = Guid.Empty;
            if (Away)
            {
                return Reason.Disconnected;
            }
            Refresh();
            Entity e = Owned(id);
            r.Activation = new Activation(id, lastSeq + 1);
            r.Tick = view.Tick;
            AbilityDef def = rules.Abilities[r.Ability];
            FitToHold(e, ref r);
            if (view.TakesPlace(e, r))
            {
                r.Placed = true;
                r.Pose = e.Pose;
                r.Warps = e.Warps;
                r.Seen = playback.Tick != 0 ? playback.Tick : seen != 0 ? seen : confirmed.Tick;
                if (FindDriver(id) is Driver d && !d.Facing.IsZero())
                {
                    r.Pose.Facing = d.Facing; // its motor turns only in the next step
                }
            }
            bool doubtful = false;
            if (!disabled)
            {
                Reason reason = view.Judge(r, out doubtful);
                int earlier = Repeated(e, r, doubtful);
                if (earlier >= 0)
                {
                    guid = pending[earlier].Guid;
                    return Reason.OK;
                }
                if (reason != Reason.OK && !MayBeRunning(r, reason))
                {
                    return reason;
                }
            }
            if (pending.Count == MaxPending)
            {
                return Reason.QueueFull;
            }
            if (r.StopKind == StopKind.Turn)
            {
                turned = r.Tick;
            }
            lastSeq++;
            guid = e.Prefix.GUID(r.Seq);
            pending.Add(new PendingRequest
            {
                Request = r, Ability = def.Name, Guid = guid, Predicted = !disabled, Early = view.IsEarly(e, r), Doubtful = doubtful,
            });
            outbox.Add(r);
            if (!disabled)
            {
                Submit(e, r);
                Collect();
                Publish();
            }
            return Reason.OK;
        }

        // Returns where the pending request is that r only asks for again, as a held key does in every frame, or -1.
        private int Repeated(Entity e, in Request r, bool doubtful)
        {
            for (int i = pending.Count - 1; i >= 0 && !r.Stop; i--)
            {
                ref Request earlier = ref pending[i].Request;
                if (earlier.Entity != r.Entity || earlier.Ability != r.Ability)
                {
                    continue;
                }
                bool same = !earlier.Stop && earlier.Target.Same(r.Target) && earlier.Values.Same(r.Values);
                bool unanswerable = pending[i].Doubtful ? doubtful && r.Tick - earlier.Tick <= rules.InputBuffer : view.MayBeCooling(e, r.Ability);
                return same && (unanswerable || e.Private.Waits(earlier.Seq)) ? i : -1;
            }
            return -1;
        }

        // Reports whether a stop must be sent although the view shows nothing
        // to stop: the start may still wait, or not have been predicted.
        private bool MayBeRunning(in Request stop, Reason reason)
        {
            for (int i = 0; reason == Reason.NotActive && i < pending.Count; i++)
            {
                ref Request r = ref pending[i].Request;
                if (r.Entity == stop.Entity && r.Ability == stop.Ability && !r.Stop)
                {
                    return true;
                }
            }
            return false;
        }

        // Returns where the request with a counter is in the list, or -1. No two have the same.
        private int PendingIndex(ulong seq) => pending.FindIndex(seq, static (in PendingRequest r, ulong seq) => r.Request.Seq == seq);

        // Takes the request that a verdict answers off the list, and completes the event.
        private void Settle(ref Event verdict)
        {
            int i = PendingIndex(verdict.Key.Seq);
            if (i < 0)
            {
                throw new ProtocolException("a verdict names no pending request");
            }
            ref PendingRequest r = ref pending[i];
            verdict.Entity = r.Entity;
            verdict.Def = r.Request.Ability;
            verdict.Key.Activation = r.Request.Activation;
            verdict.GUID = r.Guid;
            if (r.Predicted)
            {
                clock.Steer(r.Request.Seq, lastSeq, verdict.Early);
            }
            if (verdict.Kind == EventKind.Accepted)
            {
                confirmed.NoteDelay(ref delay, -verdict.Early);
            }
            for (int earlier = 0; earlier < i; earlier++)
            {
                pending[earlier].Overtaken = true;
            }
            pending.RemoveAt(i);
        }
    }
}
