#nullable enable
using System;

namespace GasMirror.Core
{
    // An entity's wall is part of it: what reaches the wall reaches the entity.
    internal sealed partial class World
    {
        // By grade, the tick from which an area's wall may stand that a prediction lacks, or 0.
        private readonly long[] areaWallsFrom = new long[(int)Grade.Firm + 1];

        /// <summary>Takes a leg that a wall has ended into that wall.</summary>
        private static Value Overshoot => Value.FromRaw(4 * Terrain.WallGap.Raw);

        /// <summary>Whether no wall, other than their own, hides a target or its wall from a viewer.</summary>
        public bool InSight(Entity viewer, Entity target)
        {
            Terrain t = TerrainBetween(viewer, null, target);
            Vec from = viewer.Position;
            return t.Sees(from, target.Position) || (BarrierOf(target) is Barrier b && t.Sees(from, b.Wall.Edge(from, Terrain.WallGap)));
        }

        /// <summary>Whether e is among the candidates from an index on.</summary>
        private bool HasFound(int from, Entity e)
        {
            for (int i = from; i < found.Count; i++)
            {
                if (found[i].Entity == e) return true;
            }
            return false;
        }

        /// <summary>Adds, to the candidates from an index on, the entities whose walls are in a shape.</summary>
        private void SearchBarriers(in Scope s, Vec center, Vec dir, Shape shape, Filter filter, bool throughWalls, int from)
        {
            foreach (Barrier b in standing)
            {
                if (!(Entity(b.Stand.Entity) is Entity e) || !b.Wall.Near(center, center, shape.Reach() + Overshoot)) continue;
                if (!s.Picks(e, filter) || HasFound(from, e)) continue;
                Terrain t = TerrainBetween(s.Source, s.Object, e);
                for (int i = 0; i < Solid.Spots; i++)
                {
                    Vec spot = b.Wall.Spot(i, center, dir, shape.Reach(), Terrain.WallGap);
                    if (!t.Touches(shape, center, dir, spot, Terrain.WallGap) || !(throughWalls || t.Sees(center, spot))) continue;
                    Rank(from, e, center.Dist(spot));
                    break;
                }
            }
        }

        /// <summary>Adds, to the candidates from an index on, the entities whose walls end a leg or are passed through on it.</summary>
        private void SweepBarriers(in Scope s, in Leg leg, bool stopped, int from)
        {
            WorldObject o = s.Object!;
            ObjectDef def = Rules.Objects[o.Def];
            Vec end = leg.To;
            Value length = leg.From.Dist(leg.To), furthest = length;
            Vec waist = Vec.FromRaw(0, Scenery.ShotHeight.Raw, 0), knee = Vec.FromRaw(0, Math.Min(Scenery.ShotHeight.Raw, Solid.Step), 0);
            if (stopped)
            {
                end += o.Facing.WithLen(Overshoot);
                TerrainFor(s.Source).Walls.Cast(leg.From + waist, end + waist, out furthest);
            }
            else if (!def.ThroughWalls && !Scenery.HasLevel)
            {
                return;
            }
            foreach (Barrier b in standing)
            {
                if (!(Entity(b.Stand.Entity) is Entity e) || !b.Wall.Near(leg.From, end, waist.Y)) continue;
                if (e == s.Source || !s.Picks(e, def.Filter) || o.HasHit(e.ID) || HasFound(from, e)) continue;
                bool passesBy = !stopped && o.Homes(def) && e.ID != o.Key.Target;
                // A wall that is too low to stop a shot can still be its target.
                bool hit = b.Wall.Cast(leg.From + waist, end + waist, out Value distance) || b.Wall.Cast(leg.From + knee, end + knee, out distance);
                if (hit && distance <= furthest && !passesBy) Rank(from, e, Value.Min(distance, length));
            }
        }

        /// <summary>Whether it is in doubt what stands within reach of a point.</summary>
        private bool DoubtsWalls(Vec center, Value reach, Grade least)
        {
            if (mode != Mode.Predict || !Rules.HasBarriers) return false;
            if (Reached(areaWallsFrom[(int)least])) return true;
            foreach (Entity e in doubted)
            {
                if (!(Rules.Units[e.Unit].Barrier is BarrierDef b)) continue;
                if (!Fixed(e) && DoubtsPlace(e, least)) return true;
                Grade lesser = least < Grade.Faint ? least : Grade.Faint;
                bool asks = DoubtsRequirement(e, b.Filter.Require, lesser) || DoubtsFormula(b.Filter.Require.When, new Scope { Source = e }, e, lesser);
                if (!DoubtsLife(e, least) && !asks) continue;
                if (PlaceWall(new Stand(e)).DistanceTo(center) <= reach + Rules.MaxRadius) return true;
            }
            return false;
        }

        /// <summary>Whether it is in doubt what walls an object has met. It then doubts all that the object does.</summary>
        private bool GoesAstray(WorldObject o)
        {
            if (mode != Mode.Predict || o.Astray) return o.Astray;
            ObjectDef def = Rules.Objects[o.Def];
            Extent x = ExtentOf(o);
            Value reach = def.Area ? x.Shape.Reach() : x.Speed / Value.FromInt(Rules.TickRate) + x.Radius + def.Offset;
            o.Astray = DoubtsWalls(o.Position, reach, Grade.Firm) || DoubtsFate(o);
            if (o.Astray) DoubterOf(Entity(o.Key.Entity), Grade.Firm).Object(def);
            return o.Astray;
        }

        private readonly partial struct Doubter
        {
            /// <summary>An area's wall that rises, and nobody knows where.</summary>
            private void AreaWall()
            {
                for (int g = 0; g <= (int)grade; g++)
                {
                    if (w.areaWallsFrom[g] == 0 || from < w.areaWallsFrom[g]) w.areaWallsFrom[g] = from;
                }
            }
        }
    }
}
