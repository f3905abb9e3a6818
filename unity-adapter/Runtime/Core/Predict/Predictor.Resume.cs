#nullable enable
using System.Collections.Generic;

namespace GasMirror.Core
{
    internal sealed partial class Predictor
    {
        private Dictionary<uint, bool>? wasDead; // as last confirmed before the connection was lost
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
            if (wasDead == null) // or else the last connection ended between its snapshot and its changes
            {
                wasDead = new Dictionary<uint, bool>();
                foreach (Entity e in confirmed.Entities)
                {
                    wasDead[e.ID] = e.Dead;
                }
            }
            while (confirmed.Entities.Count > 0)
            {
                confirmed.Remove(confirmed.Entities[confirmed.Entities.Count - 1].ID);
            }
            while (confirmed.Objects.Count > 0)
            {
                confirmed.RemoveObjectAt(confirmed.Objects.Count - 1);
            }
            confirmed.Tick = tick - 1;
            stream.LastSeq.Clear();
            claims.Clear();
            places.Clear();
        }

        // Puts the deaths and respawns that were missed ahead of the events from first on.
        private void CatchUp(int first)
        {
            foreach (Entity e in confirmed.Entities)
            {
                bool dead = DeadBefore(e, first);
                if (wasDead != null && wasDead.TryGetValue(e.ID, out bool was) && was != dead)
                {
                    EventKind kind = dead ? EventKind.Died : EventKind.Respawned;
                    arrived.Insert(first++, new Event { Kind = kind, Tick = confirmed.Tick, Entity = e.ID, Def = e.Unit, Resumed = true });
                }
            }
            Away = false;
            wasDead = null;
            shown.Gap = true;
            unsent.Clear(); // the server has answered for them
        }

        private bool DeadBefore(Entity e, int first)
        {
            for (int i = first; i < arrived.Count; i++)
            {
                if (arrived[i].Entity == e.ID && arrived[i].Kind is EventKind.Died or EventKind.Respawned)
                {
                    return arrived[i].Kind == EventKind.Respawned;
                }
            }
            return e.Dead;
        }
    }
}
