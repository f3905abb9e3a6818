#nullable enable
using System.Collections.Generic;

namespace GasMirror.Core
{
    // An entity can leave the confirmed state and return before game code hears of either: over a lost
    // connection, or out of view and back within a stall. It may have died or respawned in between.
    internal sealed partial class Predictor
    {
        // Of entities that have left the confirmed state since game code was last told.
        private readonly Dictionary<uint, bool> wasDead = new Dictionary<uint, bool>();

        // Takes an entity out of the confirmed state.
        private void Remove(uint id)
        {
            bool noted = wasDead.ContainsKey(id); // if a connection ended between its snapshot and its changes
            if (confirmed.Entity(id) is Entity e && !noted && wasDead.Count < MaxInView)
            {
                wasDead[id] = e.Dead;
            }
            confirmed.Remove(id);
            places.Remove(id);
            bases.Remove(id);
            tracks.Remove(id);
        }

        // Puts the deaths and respawns that returned entities had meanwhile ahead of the events from first on.
        private void AddMissedDeaths(int first)
        {
            foreach (Entity e in confirmed.Entities)
            {
                if (wasDead.Remove(e.ID, out bool was) && was != DeadBefore(e, first))
                {
                    EventKind kind = was ? EventKind.Respawned : EventKind.Died;
                    arrived.Insert(first++, new Event { Kind = kind, Tick = confirmed.Tick, Entity = e.ID, Def = e.Unit, Resumed = true });
                }
            }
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
