#nullable enable
using System.Collections.Generic;

namespace GasMirror.Core
{
    internal sealed partial class Predictor
    {
        private readonly List<ulong> unsent = new List<ulong>(); // the counters of requests that were lost before they left

        /// <summary>Whether the predictor has been suspended and has yet to catch up.</summary>
        public bool Away { get; private set; }

        /// <summary>
        /// Takes in that the connection is lost. The view runs on, as in a stall, and requests fail, until
        /// the next connection's first snapshot and changes have replaced the confirmed state. Nothing
        /// is sent again: the server answers for every pending request, whether it got it or not.
        /// </summary>
        public void Suspend()
        {
            ReleaseAll();
            Away = started;
            DropOutbox();
        }

        private void DropOutbox()
        {
            for (int i = 0; i < outbox.Count; i++)
            {
                unsent.Add(outbox[i].Seq);
            }
            outbox.Clear();
        }

        /// <summary>
        /// Takes in that no connection will follow, and refuses what is pending: as Disconnected if it never
        /// left, and else as Unanswered, since the server may have run it. Only AppendEvents is of use after it.
        /// </summary>
        public void Abandon()
        {
            DropOutbox();
            for (int i = 0; i < arrived.Count; i++) // a snapshot may have held them up
            {
                if (arrived[i].Kind is EventKind.Accepted or EventKind.Refused)
                {
                    Confirm(arrived[i]);
                }
            }
            foreach (ref PendingRequest r in pending)
            {
                Reason reason = unsent.Contains(r.Request.Seq) ? Reason.Disconnected : Reason.Unanswered;
                Confirm(new Event
                {
                    Kind = EventKind.Refused, Reason = reason, Entity = r.Entity, Def = r.Request.Ability,
                    Key = new Key(r.Request.Activation), GUID = r.Guid,
                });
            }
            arrived.Clear();
            pending.Clear();
        }

        // Empties the confirmed state for a snapshot of the given tick. What game
        // code has been told stays, so that it next hears only of the difference.
        private void StartOver(long tick)
        {
            while (confirmed.Entities.Count > 0)
            {
                Remove(confirmed.Entities[confirmed.Entities.Count - 1].ID);
            }
            while (confirmed.Objects.Count > 0)
            {
                confirmed.RemoveObjectAt(confirmed.Objects.Count - 1);
            }
            confirmed.Tick = tick - 1;
            stream.LastSeq.Clear();
            claims.Clear();
        }
    }
}
