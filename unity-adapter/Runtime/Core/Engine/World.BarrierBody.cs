#nullable enable
using System;

namespace GasMirror.Core
{
    // What a barrier that rises does to bodies. A prediction cuts motions short, and leaves the rest to the server.
    internal sealed partial class World
    {
        // Bounds a chain of bodies that are put out of walls, and whose own walls then land on others.
        private const int MaxShoves = 4;

        private void FitBodies()
        {
            foreach (Entity e in Entities)
            {
                if (Fixed(e) || e.Book.Bodiless) continue;
                if (e.Motion.End != 0 && MayMeetRisen(e, e.Motion.To)) CutMotion(e);
                if (OverlapsRisen(e) && TerrainFor(e).Walls.Overlaps(e.Position, Radius(e))) DoubterOf(e, Grade.Firm).Add(e, DoubtKind.Place);
            }
        }

        private bool MayMeetRisen(Entity e, Vec to)
        {
            foreach (Solid wall in risen)
            {
                if (wall.Near(e.Position, to, Radius(e) + Obstacle.Headroom)) return true;
            }
            return false;
        }

        private bool OverlapsRisen(Entity e)
        {
            foreach (Solid wall in risen)
            {
                if (wall.Overlaps(e.Position, Radius(e).Raw)) return true;
            }
            return false;
        }

        /// <summary>Makes a dash or knockback end at the first wall, at the speed that it had.</summary>
        private void CutMotion(Entity e)
        {
            Motion m = e.Motion;
            Vec to = TravelOn(TerrainFor(e), e, e.Position, m.To, out _);
            long left = e.Position.Dist(m.To).Raw, kept = e.Position.Dist(to).Raw;
            if (left - kept <= Terrain.WallGap.Raw) return;
            long ticks = Math.Max((m.End - Tick) * kept / left, 1);
            e.Warps += Warp.ImposedWarp;
            if (e.Course.Count > 0) e.Course[0].Blocked = true;
            Mark(e);
            Place(e, e.Position);
            e.Motion = new Motion { From = e.Position, To = to, Start = Tick, End = Tick + ticks, Imposed = true };
        }
    }
}
