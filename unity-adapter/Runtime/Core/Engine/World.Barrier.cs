#nullable enable
using System;
using System.Collections.Generic;

namespace GasMirror.Core
{
    // A barrier is a wall that changes: that of an entity or an area. Which of them stand follows from the state.
    // Whatever may change that sets barriersStale, and they are found again before the next action or operation.
    internal sealed partial class World
    {
        // The entities' by id, then the areas'. Worlds share the array, so it is replaced and never changed.
        private Barrier[] standing = Array.Empty<Barrier>();
        private bool barriersStale;
        // A second Terrain, whose walls are told which of them to lack. It is null while no barrier stands.
        private Terrain? partial;
        private readonly List<Stand> foundStands = new List<Stand>();
        private readonly List<Solid> risen = new List<Solid>();

        // Each rebuilding of a view passes through the same few layouts, whose indexes would be garbage in every frame.
        private const int MaxRecentLayouts = 8;
        private readonly List<Layout> recentLayouts = new List<Layout>(MaxRecentLayouts);

        private readonly struct Layout
        {
            public readonly Barrier[] Standing;
            public readonly Terrain Scenery, Terrain;
            public readonly Terrain? Partial;

            public Layout(Barrier[] standing, Terrain scenery, Terrain terrain, Terrain? partial) =>
                (Standing, Scenery, Terrain, Partial) = (standing, scenery, terrain, partial);
        }

        /// <summary>Whether e is a wall that only Go code moves.</summary>
        private bool Fixed(Entity e) => Rules.Units[e.Unit].Fixed;

        /// <summary>Whether e's state calls for a wall.</summary>
        private bool Stands(Entity e) =>
            Rules.Units[e.Unit].Barrier is BarrierDef b && Scope.Alive(e, b.Filter) && e.Meets(b.Filter.Require) && BarrierHolds(e, b);

        /// <summary>Returns null unless e's wall stands.</summary>
        public Barrier? BarrierOf(Entity? e)
        {
            if (e == null || Rules.Units[e.Unit].Barrier == null) return null;
            foreach (Barrier b in standing)
            {
                if (b.Stand.Entity == e.ID) return b;
            }
            return null;
        }

        /// <summary>Whether the area whose key has that hash stands as a wall.</summary>
        public bool IsWall(ulong id)
        {
            foreach (WorldObject o in Objects)
            {
                if (!o.Gone && Rules.Objects[o.Def].Barrier != null && o.Key.Hash() == id) return true;
            }
            return false;
        }

        // It looks from a place in the list on, since most barriers keep theirs.
        private Barrier? BarrierAt(in Stand stand, int first = 0)
        {
            for (int i = 0; i < standing.Length; i++)
            {
                Barrier b = standing[(first + i) % standing.Length];
                if (b.Stand.Same(stand)) return b;
            }
            return null;
        }

        private Solid PlaceWall(in Stand s) => new Solid((s.Entity == 0 ? Rules.Objects[s.Def].Barrier : Rules.Units[s.Def].Barrier)!.Wall, s.Pose);

        /// <summary>Follows a change of e's tags or life.</summary>
        private void NoteStanding(Entity e) => barriersStale |= Rules.HasBarriers && Stands(e) != (BarrierOf(e) != null);

        /// <summary>Follows a change of e's pose, or its removal.</summary>
        private void NoteMoved(Entity e) => barriersStale |= BarrierOf(e) != null;

        /// <summary>Follows the start or end of an object.</summary>
        private void NoteArea(WorldObject o) => barriersStale |= Rules.Objects[o.Def].Barrier != null;

        /// <summary>Must follow any change to entities or objects from outside a Step. It moves nobody.</summary>
        public void FindBarriers()
        {
            if (!Rules.HasBarriers) return;
            barriersStale = false;
            risen.Clear();
            FindStands();
            if (AreFound(standing)) return;
            foreach (Layout layout in recentLayouts)
            {
                if (layout.Scenery != Scenery || !AreFound(layout.Standing)) continue;
                NoteRisen(layout.Standing);
                (standing, Terrain, partial) = (layout.Standing, layout.Terrain, layout.Partial);
                return;
            }
            var now = new Barrier[foundStands.Count];
            for (int i = 0; i < now.Length; i++) now[i] = BarrierAt(foundStands[i], i) ?? new Barrier(foundStands[i], PlaceWall(foundStands[i]));
            NoteRisen(now);
            standing = now;
            JoinTerrain();
            if (recentLayouts.Count == MaxRecentLayouts) recentLayouts.RemoveAt(0);
            recentLayouts.Add(new Layout(standing, Scenery, Terrain, partial));
        }

        private bool AreFound(Barrier[] barriers)
        {
            bool same = foundStands.Count == barriers.Length;
            for (int i = 0; same && i < barriers.Length; i++) same = barriers[i].Stand.Same(foundStands[i]);
            return same;
        }

        private void NoteRisen(Barrier[] now)
        {
            for (int i = 0; i < now.Length; i++)
            {
                if (BarrierAt(now[i].Stand, i) == null) risen.Add(now[i].Wall);
            }
        }

        private void FindStands()
        {
            foundStands.Clear();
            foreach (Entity e in Entities)
            {
                if (Stands(e)) foundStands.Add(new Stand(e));
            }
            foreach (WorldObject o in Objects)
            {
                if (!o.Gone && Rules.Objects[o.Def].Barrier != null) foundStands.Add(new Stand(o));
            }
        }

        /// <summary>Finds them again if they may have changed, and fits the bodies to those that have risen.</summary>
        private void SettleBarriers()
        {
            for (int shoves = 0; barriersStale; shoves++)
            {
                FindBarriers();
                if (mode == Mode.Predict && risen.Count > 0 && shoves < MaxShoves) FitBodies();
            }
        }

        /// <summary>Follows a change of the scenery or the barriers.</summary>
        private void JoinTerrain()
        {
            Terrain = Scenery;
            partial = null;
            if (standing.Length == 0) return;
            var barriers = new Walls(Array.ConvertAll(standing, b => b.Wall));
            Terrain = Scenery.With(barriers);
            partial = Scenery.With(barriers);
        }

        private void CopyTerrain(World src)
        {
            (Scenes, Scenery, Terrain, partial) = (src.Scenes, src.Scenery, src.Terrain, src.partial);
            (standing, barriersStale) = (src.standing, src.barriersStale);
        }

        /// <summary>The terrain less e's own wall. It is valid until the next call of this or TerrainBetween.</summary>
        public Terrain TerrainFor(Entity? e) => TerrainBetween(e, null, null);

        /// <summary>TerrainFor, for what a confirmed state runs too. That meets no barrier, since clients differ in those that they know.</summary>
        private Terrain DerivedTerrain(Entity? e) => mode == Mode.Derive ? Scenery : TerrainFor(e);

        /// <summary>TerrainFor less the walls of a source, of the object that acts for it, and of a target.</summary>
        private Terrain TerrainBetween(Entity? source, WorldObject? o, Entity? target)
        {
            if (partial == null) return Terrain;
            Barrier? area = o is { Gone: false } && Rules.Objects[o.Def].Barrier != null ? BarrierAt(new Stand(o)) : null;
            partial.Walls.Lacking = partial.Obstacles.Lacking = (BarrierOf(source)?.Wall, area?.Wall, BarrierOf(target)?.Wall);
            return partial;
        }
    }
}
