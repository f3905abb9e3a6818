#nullable enable
using System;

namespace GasMirror.Core
{
    internal sealed partial class World
    {
        // The longest straight stretch of a flight along the floor, raw, unless a tick would have more than MaxLegs.
        private const long MaxLeg = Value.Scale, MaxLegs = 32;

        /// <summary>
        /// Moves a projectile by one tick's flight and reports whether it is spent.
        /// The whole path is swept, so nothing is too thin or too small to be hit.
        /// </summary>
        private bool Fly(WorldObject o, bool acts)
        {
            ObjectDef def = Rules.Objects[o.Def];
            // Its offset must not carry it past a body at point-blank range.
            bool leavesMuzzle = Tick == o.Born + 1 && o.Origin != o.Position;
            if (acts && leavesMuzzle && FlyLeg(o, new Leg { From = o.Origin, To = o.Position }, stopped: false, acts: true)) return true;
            if (o.Homes(def)) Steer(o, def);
            Extent x = ExtentOf(o);
            Value perTick = x.Speed / Value.FromInt(Rules.TickRate);
            long length = perTick.Raw, age = Tick - o.Born;
            if (x.Range > Value.Zero && age >= x.Lifetime) length = Math.Max((x.Range - perTick * Value.FromInt(age - 1)).Raw, 0);
            long legs = 1;
            if (Scenery.FollowsFloor(o.Facing)) legs += Math.Min(Math.Max(length - 1, 0) / MaxLeg, MaxLegs - 1);
            for (long i = 0; i < legs; i++)
            {
                Leg leg = NextLeg(o, def, Value.FromRaw(length * i / legs), Value.FromRaw(length * (i + 1) / legs), perTick, out bool stopped);
                if (FlyLeg(o, leg, stopped, acts)) return true;
            }
            return false;
        }

        /// <summary>Returns a projectile's flight between two distances into this tick's, and says whether a wall ends it.</summary>
        private Leg NextLeg(WorldObject o, ObjectDef def, Value start, Value end, Value perTick, out bool stopped)
        {
            var leg = new Leg { From = o.Position, To = Scenery.Ahead(o.Position, o.Facing, end - start), Start = start / perTick, End = Value.One };
            Terrain terrain = o.Astray ? Scenery : DerivedTerrain(Entity(o.Key.Entity));
            stopped = !def.ThroughWalls && terrain.Stops(leg.From, leg.To);
            if (stopped)
            {
                leg.To = terrain.Reach(leg.From, leg.To);
                end = start + leg.From.Dist(leg.To);
            }
            if (end < perTick) leg.End = end / perTick;
            return leg;
        }

        /// <summary>Hits what a projectile meets on a leg, and reports whether it has made its last hit.</summary>
        private bool Strike(WorldObject o, in Leg leg, bool stopped)
        {
            ObjectDef def = Rules.Objects[o.Def];
            int from = found.Count;
            SweepBodies(o, leg, stopped);
            bool spent = false;
            for (int i = from, to = found.Count; i < to && !spent; i++)
            {
                Entity e = found[i].Entity;
                Vec center = e.Position;
                o.Position = Scenery.Impact(leg.At(found[i].Distance));
                spent = Parries(e, o);
                if (spent) break;
                o.Hits.Add(e.ID);
                Hit(o, e, 0, 0);
                if (def.Chain != null && !o.Gone) HopOn(o, e, center);
                spent = o.Gone || o.Hits.Count >= def.MaxHits || o.Homes(def);
            }
            found.Resize(from);
            return spent;
        }

        private void Steer(WorldObject o, ObjectDef def)
        {
            if (!(Entity(o.Key.Target) is Entity target)) return;
            o.TargetLost |= !Scope.Alive(target, def.Filter); // for good, whatever comes back to life
            o.TargetLost |= HiddenFrom(o.Key.Entity, o.Team, target);
            if (o.TargetLost || target.Position == o.Position) return;
            Vec toward = Scenery.Pursue(o.Position, target.Position);
            if (def.Turn == Value.Zero && def.TurnGain == Value.Zero)
            {
                o.Facing = toward.Unit();
                return;
            }
            Value rate = Value.FromInt(Rules.TickRate);
            Value age = Value.FromInt(Tick - o.Born) / rate;
            o.Facing = Vec.Turn(o.Facing, toward, (def.Turn + def.TurnGain * age) / rate);
        }

        /// <summary>Appends to found what a projectile hits on a leg, in order.</summary>
        private void SweepBodies(WorldObject o, in Leg leg, bool stopped)
        {
            ObjectDef def = Rules.Objects[o.Def];
            Scope s = ObjectScope(o);
            int from = found.Count;
            Value radius = ExtentOf(o).Radius;
            foreach (Entity e in Entities)
            {
                bool wanted = o.Homes(def) ? e.ID == o.Key.Target && !o.TargetLost : e.ID != o.Key.Entity && !Fixed(e); // an open door is no target
                if (!wanted || !s.Picks(e, def.Filter) || o.HasHit(e.ID)) continue;
                Value reach = radius + Rules.Units[e.Unit].Radius;
                if (!leg.Meets(PositionBefore(e), e.Position, reach, out Value distance, out Vec body)) continue;
                // A wide projectile must not reach a body through the wall that it stands behind.
                if (def.ThroughWalls || TerrainBetween(s.Source, null, e).Sees(Scenery.Impact(leg.At(distance)), body)) Rank(from, e, distance);
            }
            if (standing.Length > 0) SweepBarriers(s, leg, stopped, from);
            Sift(s, def.Filter, from);
            KeepNearest(from, Math.Max(def.MaxHits - o.Hits.Count, 1));
        }
    }
}
