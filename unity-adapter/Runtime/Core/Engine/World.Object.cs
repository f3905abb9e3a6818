#nullable enable
using System;

namespace GasMirror.Core
{
    internal sealed partial class World
    {
        /// <summary>Keeps what happens at an impact on the near side of the wall.</summary>
        private static Value WallGap => Value.FromRaw(Value.One.Raw / 100);

        private uint lastObject;

        /// <summary>Describes something that happened to an object.</summary>
        public static Event ObjectEvent(EventKind kind, WorldObject o) => new Event
        {
            Kind = kind, Entity = o.Key.Entity, Other = o.Key.Target, Def = o.Def, Key = o.Key,
            ID = o.Key.Hash(), Object = o.ID, Position = o.Position,
        };

        /// <summary>Launches a projectile at, or places an area on, e or else the aim.</summary>
        private void CreateObject(in Scope s, ActionDef action, Entity? e)
        {
            if (Objects.Count >= MaxObjects)
            {
                Overrun(s.Source);
                return;
            }
            ObjectDef def = Rules.Objects[action.Object];
            Vec at = e?.Position ?? s.Aim;
            Vec dir = Vec.Rotate(e != null && at != s.Origin ? (at - s.Origin).Unit() : s.Dir, action.Yaw);
            if (!def.Area)
            {
                at = (s.Origin + dir.WithLen(def.Offset)).Clamp();
                if (!def.ThroughWalls) at = Rules.Space.Reach(s.Origin, at, WallGap);
            }

            WorldObject o = TakeObject();
            o.ID = ++lastObject;
            o.Def = action.Object;
            o.Key = s.Key;
            o.Team = s.Team;
            o.Born = Tick;
            o.Pose = new Pose(at, dir);
            o.Level = s.Level;
            o.Values = s.Values;
            foreach (int attr in def.Captures)
            {
                o.Unsure |= ReadSource(s, attr, out Value v) == Reasons.Unsure;
                o.Captured.Add(v);
            }
            Objects.Add(o);
            Emit(ObjectEvent(EventKind.ObjectAdded, o));
            if (def.Area && def.PulseOnStart) PulseArea(o, s.Depth);
        }

        /// <summary>Returns where an object is, or belongs, in Objects.</summary>
        public int ObjectIndex(uint id, out bool known)
        {
            int low = 0, high = Objects.Count;
            while (low < high)
            {
                int middle = (low + high) / 2;
                if (Objects[middle].ID < id) low = middle + 1;
                else high = middle;
            }
            known = low < Objects.Count && Objects[low].ID == id;
            return low;
        }

        private Scope ObjectScope(WorldObject o) => new Scope
        {
            Key = o.Key, Source = Entity(o.Key.Entity), Team = o.Team, Level = o.Level, Values = o.Values,
            Origin = o.Position, Aim = o.Position, Dir = o.Facing, Object = o,
        };

        private void RunObjects()
        {
            // Objects made in this tick first act in the next.
            for (int i = 0; i < Objects.Count && Objects[i].Born < Tick; i++)
            {
                WorldObject o = Objects[i];
                ObjectDef def = Rules.Objects[o.Def];
                long age = Tick - o.Born;
                bool acts = Drives(Entity(o.Key.Entity));
                Begin(Hashing.Mix(CauseObject, o.Key.Hash(), (ulong)age), o.Key.Activation);
                bool over = age >= def.Lifetime;
                if (!def.Area) over |= Fly(o, acts);
                else if (acts && def.Period > 0 && age % def.Period == 0) PulseArea(o, 0);
                // Confirmed objects stay until the server says where they ended.
                if (over && mode != Mode.Derive) EndObject(o, acts);
                Finish();
            }
        }

        private void EndObject(WorldObject o, bool acts)
        {
            o.Gone = true;
            Emit(ObjectEvent(EventKind.ObjectRemoved, o));
            if (!acts) return;
            Scope s = ObjectScope(o);
            s.Key.Occurrence = o.Key.Nested(0);
            RunActions(s, Rules.Objects[o.Def].OnEnd);
        }

        private void PulseArea(WorldObject o, int depth)
        {
            ObjectDef def = Rules.Objects[o.Def];
            int from = found.Count;
            Search(ObjectScope(o), o.Position, o.Facing, def.Shape, def.Filter, def.ThroughWalls);
            for (int i = from, to = found.Count; i < to; i++) Hit(o, found[i].Entity, Tick - o.Born, depth);
            found.Resize(from);
        }

        /// <summary>
        /// Moves a projectile by one tick's flight and reports whether it is spent.
        /// The whole path is swept, so nothing is too thin or too small to be hit.
        /// </summary>
        private bool Fly(WorldObject o, bool acts)
        {
            ObjectDef def = Rules.Objects[o.Def];
            if (def.Homing) Steer(o, def);
            Vec start = o.Position;
            Vec end = (start + o.Facing.WithLen(def.Speed / Value.FromInt(Rules.TickRate))).Clamp();
            bool spent = !def.ThroughWalls && !Rules.Space.Clear(start, end);
            if (spent) end = Rules.Space.Reach(start, end, WallGap);
            if (acts)
            {
                int from = found.Count;
                SweepBodies(o, start, end);
                for (int i = from, to = found.Count; i < to; i++)
                {
                    Candidate c = found[i];
                    o.Position = start + (end - start).WithLen(c.Distance);
                    o.Hits.Add(c.Entity.ID);
                    Hit(o, c.Entity, 0, 0);
                }
                found.Resize(from);
                if (o.Hits.Count >= def.MaxHits || (def.Homing && o.Key.Target != 0 && o.Hits.Count > 0)) return true;
            }
            o.Position = end;
            return spent;
        }

        private void Steer(WorldObject o, ObjectDef def)
        {
            Entity? target = Entity(o.Key.Target);
            if (target == null || target.Position == o.Position) return;
            Vec toward = target.Position - o.Position;
            if (def.Turn == Value.Zero && def.TurnGain == Value.Zero)
            {
                o.Facing = toward.Unit();
                return;
            }
            Value rate = Value.FromInt(Rules.TickRate), age = Value.FromInt(Tick - o.Born) / rate;
            o.Facing = Vec.Turn(o.Facing, toward, (def.Turn + def.TurnGain * age) / rate);
        }

        /// <summary>Appends to found what a projectile hits between two places, in order.</summary>
        private void SweepBodies(WorldObject o, Vec start, Vec end)
        {
            ObjectDef def = Rules.Objects[o.Def];
            Scope s = ObjectScope(o);
            int from = found.Count;
            foreach (Entity e in Entities)
            {
                bool wanted = def.Homing && o.Key.Target != 0 ? e.ID == o.Key.Target : e.ID != o.Key.Entity;
                if (!wanted || !s.Picks(e, def.Filter) || o.HasHit(e.ID)) continue;
                if (!Vec.Sweep(start, end, e.Position, def.Radius + Rules.Units[e.Unit].Radius, out Value distance)) continue;
                // A wide projectile must not reach a body through the wall that it stands behind.
                if (def.ThroughWalls || Rules.Space.Clear(start + (end - start).WithLen(distance), e.Position)) Rank(from, e, distance);
            }
            KeepNearest(from, Math.Max(def.MaxHits - o.Hits.Count, 1));
        }

        /// <summary>Runs an object's actions on e. An area's pulses differ by their age.</summary>
        private void Hit(WorldObject o, Entity e, long age, int depth)
        {
            ObjectDef def = Rules.Objects[o.Def];
            Scope s = ObjectScope(o);
            s.Key.Occurrence = o.Key.Nested(Hashing.Mix((ulong)age, e.ID));
            s.Retarget(e);
            s.Depth = depth;
            Event ev = ObjectEvent(EventKind.ObjectHit, o);
            ev.Entity = e.ID;
            ev.Other = o.Key.Entity;
            ev.Age = age;
            if (def.Area) ev.Position = e.Position;
            Emit(ev);
            RunActions(s, def.OnHit);
        }
    }
}
