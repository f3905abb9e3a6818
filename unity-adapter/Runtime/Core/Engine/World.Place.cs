#nullable enable

namespace GasMirror.Core
{
    /// <summary>Where an entity stood when an action had it remember that.</summary>
    internal struct Place
    {
        public int Name;
        public Vec At;
    }

    internal sealed partial class World
    {
        private static int PlaceIndex(Entity e, int name, out bool known) => e.Places.Search(name, static place => place.Name, out known);

        private void Remember(Entity e, int name)
        {
            if (DoubtsPlace(e, Grade.Firm))
            {
                DoubterOf(e, Grade.Firm).Add(e, DoubtKind.Memory, name);
                return;
            }
            if (!e.Owned) return; // only its owner is sent them
            int i = PlaceIndex(e, name, out bool known);
            if (!known) e.Places.Insert(i, new Place { Name = name });
            e.Places[i].At = e.Position;
            Mark(e);
        }

        /// <summary>Teleports e to a place that it remembers, whatever stands between.</summary>
        private void ReturnTo(in Scope s, Entity e, int name)
        {
            if (Fixed(e)) return;
            if (DoubtsReturn(e, name))
            {
                DoubterOf(s.Source, Grade.Firm).Add(e, DoubtKind.Place);
                return;
            }
            int i = PlaceIndex(e, name, out bool known);
            if (e.Dead || !known) return;
            Vec to = e.Places[i].At;
            LeavePath(e);
            // The landing is part of the warp, so an owner who foresaw another gives way.
            uint warp = (uint)(Hashing.Mix(s.Key.Hash(), (ulong)to.X.Raw, (ulong)to.Z.Raw) | 1) << 8;
            StartWarp(e, s.Imposes(e) ? warp + Warp.ImposedWarp : warp);
            e.Book.SweptAt = 0;
            Place(e, to);
            ReportJump(e);
        }

        /// <summary>Reports whether only the server knows where e would land: it alone finds the way out of a wall.</summary>
        private bool DoubtsReturn(Entity e, int name)
        {
            if (!e.Owned || Doubts(e, DoubtKind.Memory, name, Grade.Firm) || DoubtsLife(e, Grade.Firm)) return true;
            int i = PlaceIndex(e, name, out bool known);
            if (!known) return false;
            Vec at = e.Places[i].At;
            return DoubtsWalls(at, Radius(e), Grade.Firm) || (standing.Length > 0 && TerrainFor(e).Walls.Overlaps(at, Radius(e)));
        }
    }
}
