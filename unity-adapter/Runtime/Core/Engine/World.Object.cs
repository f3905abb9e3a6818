#nullable enable

namespace GasMirror.Core
{
    internal sealed partial class World
    {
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
            if (!SizeLaunch(def, s, e)) return;
            Vec at = e?.Position ?? s.Aim;
            Vec dir = Vec.Rotate(e != null && at != s.Origin ? Scenery.Heading(s.Origin, at) : s.Dir, action.Yaw);
            if (!def.Area)
            {
                at = Scenery.Ahead(s.Origin, dir, def.Offset);
                if (!def.ThroughWalls) at = TerrainBetween(s.Source, s.Object, null).Reach(s.Origin, at);
            }

            WorldObject o = TakeObject();
            o.ID = ++lastObject;
            o.Def = action.Object;
            o.Key = s.Key;
            o.Team = s.Team;
            o.Born = Tick;
            o.Pose = new Pose(at, dir);
            // What another object launches starts at its offset, which keeps it clear of the body that was hit.
            o.Origin = def.Area || s.Object != null ? at : s.Origin;
            o.Level = s.Level;
            o.Values = s.Values;
            o.Borrowed = s.Object is { Borrowed: true };
            o.Sizes.CopyFrom(launchSizes);
            foreach (int attr in def.Captures)
            {
                o.Unsure |= ReadSource(s, attr, out Value v) == Reasons.Unsure;
                o.Captured.Add(v);
            }
            Objects.Add(o);
            Emit(ObjectEvent(EventKind.ObjectAdded, o));
            NoteArea(o);
            SettleBarriers();
            if (def.Area && def.PulseOnStart && !GoesAstray(o)) PulseArea(o, 0, s.Depth);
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
            Origin = o.Position, Aim = o.Position, Dir = o.Facing, Object = o, Hop = o.Hop,
        };

        private void RunObject(WorldObject o)
        {
            if (o.Gone) return; // an earlier operation has removed it
            ObjectDef def = Rules.Objects[o.Def];
            long age = Tick - o.Born;
            Entity? source = Entity(o.Key.Entity);
            Begin(Hashing.Mix(CauseObject, o.Key.Hash(), (ulong)age), o.Key.Activation);
            bool acts = Drives(source) && !Exhausted(source) && !GoesAstray(o);
            if (acts && doubted.Count > 0) DoubtHits(o);
            bool over = age >= ExtentOf(o).Lifetime;
            if (!def.Area)
            {
                over |= Fly(o, acts);
            }
            else if (IsUntied(o, source))
            {
                CutShort(o, 0);
            }
            else if (acts)
            {
                over |= RunArea(o, def);
            }
            else if (def.Watch != null && mode == Mode.Predict && !Drives(source))
            {
                ReleaseOwn(o, over);
            }
            // Confirmed objects stay until the server says where they ended.
            if (over && !o.Gone && mode != Mode.Derive) EndObject(o, acts, 0);
            Finish();
        }

        /// <summary>Follows up a hit on each whom the object may find, wherever the view has them.</summary>
        private void DoubtHits(WorldObject o)
        {
            ObjectDef def = Rules.Objects[o.Def];
            Scope s = ObjectScope(o);
            for (int i = 0; NextStray(ref i, s, def.Filter) is Entity stray;) DoubterOf(s.Source, Grade.Firm).Reach(def, stray);
        }

        /// <summary>A tick of an area that acts. It reports whether that has had its last entry.</summary>
        private bool RunArea(WorldObject o, ObjectDef def)
        {
            bool spent = def.Watch != null && WatchArea(o);
            for (long repeat = 0; def.Period.IsSet && repeat < def.Period.BeatsAt(Tick - o.Born); repeat++) PulseArea(o, (ulong)repeat, 0);
            return spent;
        }

        private void EndObject(WorldObject o, bool acts, int depth)
        {
            o.Gone = true;
            NoteArea(o);
            if (!Rules.Objects[o.Def].Area) o.Position = Scenery.Impact(o.Position);
            Emit(ObjectEvent(EventKind.ObjectRemoved, o));
            acts &= !o.Astray;
            Vacate(o, acts, depth);
            if (!acts) return;
            Scope s = ObjectScope(o);
            s.Depth = depth;
            s.Key.Occurrence = o.Key.Nested(0);
            RunActions(s, Rules.Objects[o.Def].OnEnd);
        }

        private void PulseArea(WorldObject o, ulong repeat, int depth)
        {
            ObjectDef def = Rules.Objects[o.Def];
            int from = found.Count;
            Search(ObjectScope(o), o.Position, o.Facing, ExtentOf(o).Shape, def.Filter, def.ThroughWalls);
            for (int i = from, to = found.Count; i < to; i++) Hit(o, found[i].Entity, repeat << 32 | (ulong)(Tick - o.Born), depth);
            found.Resize(from);
        }

        /// <summary>Runs an object's actions on e. An area's pulses differ by their age, with a count of those before in the tick above it.</summary>
        private void Hit(WorldObject o, Entity e, ulong pulse, int depth)
        {
            ObjectDef def = Rules.Objects[o.Def];
            Scope s = ObjectScope(o);
            if (o.Gone || o.Astray || Exhausted(s.Source) || Strays(e, def.Filter) || DoubtsHit(s, e)) return;
            s.Key.Occurrence = o.Key.Nested(Hashing.Mix(pulse, e.ID));
            s.Retarget(e);
            s.Depth = depth;
            Event ev = ObjectEvent(EventKind.ObjectHit, o);
            ev.Entity = e.ID;
            ev.Other = o.Key.Entity;
            if (def.Area)
            {
                ev.Position = e.Position;
                ev.Age = Tick - o.Born;
            }
            Emit(ev);
            RunActions(s, def.OnHit);
        }
    }
}
