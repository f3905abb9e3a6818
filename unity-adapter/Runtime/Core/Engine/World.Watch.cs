#nullable enable

namespace GasMirror.Core
{
    /// <summary>Counts an entity's crossings of an area's edge. They name what each causes, whatever its tick.</summary>
    internal struct Visitor
    {
        public uint Entity, Crossings;

        public readonly bool Inside => Crossings % 2 == 1;
    }

    // An area with a watch looks once a tick for who has crossed its edge. A stay lasts from an entry until the entity
    // is no longer found, dies or leaves the world, or the area ends.
    internal sealed partial class World
    {
        private static int VisitorIndex(WorldObject o, uint id, out bool known)
        {
            int i = 0;
            while (i < o.Visitors.Count && o.Visitors[i].Entity < id) i++;
            known = i < o.Visitors.Count && o.Visitors[i].Entity == id;
            return i;
        }

        private static bool Holds(WorldObject o, uint id)
        {
            int i = VisitorIndex(o, id, out bool known);
            return known && o.Visitors[i].Inside;
        }

        /// <summary>Names an entity's stay in an area, for the effects that are tied to it. It is never 0.</summary>
        private static uint StayOf(WorldObject o, uint id) => o.Key.Nested(id) | 1;

        /// <summary>Reports whether an area has had its last entry.</summary>
        private static bool UsedUp(WorldObject o, ObjectDef def)
        {
            long entries = 0;
            foreach (ref Visitor v in o.Visitors) entries += (v.Crossings + 1) / 2;
            return def.MaxHits > 0 && entries >= def.MaxHits;
        }

        /// <summary>Ends and begins stays, and reports whether the area is used up.</summary>
        private bool WatchArea(WorldObject o)
        {
            ObjectDef def = Rules.Objects[o.Def];
            Scope s = ObjectScope(o);
            int from = found.Count;
            Search(s, o.Position, o.Facing, ExtentOf(o).Shape, def.Filter, def.ThroughWalls);
            for (int i = 0; i < o.Visitors.Count && !o.Gone; i++)
            {
                Visitor v = o.Visitors[i];
                if (v.Inside && Entity(v.Entity) is Entity e && !HasFound(from, e) && ForeseesCrossing(o, e)) LeaveArea(o, i, acts: true, 0);
            }
            bool spent = false;
            for (int i = from, to = found.Count; i < to && !o.Gone && !spent; i++)
            {
                Entity e = found[i].Entity;
                if (Holds(o, e.ID) || !ForeseesCrossing(o, e) || Exhausted(s.Source)) continue;
                EnterArea(o, e);
                spent = UsedUp(o, def);
            }
            found.Resize(from);
            return spent;
        }

        /// <summary>
        /// Reports whether this world may run a crossing of e's, and doubts it if not. A view has the others
        /// where they were a moment ago, so it would see them cross back after each crossing that the server has made.
        /// </summary>
        private bool ForeseesCrossing(WorldObject o, Entity e)
        {
            if (o.Astray) return false;
            ObjectDef def = Rules.Objects[o.Def];
            bool placeKnown = e.Owned || Tick == o.Born + 1 || e.Book.SweptAt == Tick;
            if (placeKnown && !Strays(e, def.Filter) && !DoubtsEntry(o, e)) return true;
            Doubter d = DoubterOf(Entity(o.Key.Entity), Grade.Firm);
            d.Reach(def, e);
            if (def.MaxHits > 0)
            {
                o.Astray = true;
                d.Object(def);
            }
            return false;
        }

        private void EnterArea(WorldObject o, Entity e)
        {
            int i = VisitorIndex(o, e.ID, out bool known);
            if (!known) o.Visitors.Insert(i, new Visitor { Entity = e.ID });
            Visitor v = Cross(o, i);
            Event ev = ObjectEvent(EventKind.ObjectHit, o);
            ev.Entity = e.ID;
            ev.Other = o.Key.Entity;
            ev.Position = e.Position;
            ev.Age = Tables.MaxTicks + v.Crossings; // which no pulse has
            Emit(ev);
            RunActions(CrossingScope(o, v), Rules.Objects[o.Def].Watch!.OnEnter);
            if (o.Gone) EndStay(o, e.ID); // one of the actions has removed the area, and a later one may have tied an effect
        }

        /// <summary>Ends the stay of one of an area's visitors, with its actions if it acts.</summary>
        private void LeaveArea(WorldObject o, int index, bool acts, int depth)
        {
            Visitor v = Cross(o, index);
            EndStay(o, v.Entity);
            if (!acts) return;
            Scope s = CrossingScope(o, v);
            s.Depth = depth;
            RunActions(s, Rules.Objects[o.Def].Watch!.OnLeave);
        }

        private static Visitor Cross(WorldObject o, int index)
        {
            o.Visitors[index].Crossings++;
            return o.Visitors[index];
        }

        /// <summary>Aims at a visitor, even one that has left the world.</summary>
        private Scope CrossingScope(WorldObject o, Visitor v)
        {
            Scope s = ObjectScope(o);
            s.Key.Occurrence = o.Key.Nested(Hashing.Mix(CauseObject, v.Entity, v.Crossings));
            s.Target = Targets.At(v.Entity);
            s.Party = v.Entity;
            s.Stay = StayOf(o, v.Entity);
            if (Entity(v.Entity) is Entity e) s.Retarget(e);
            return s;
        }

        /// <summary>Takes the effects that are tied to a stay from the visitor and the source.</summary>
        private void EndStay(WorldObject o, uint id)
        {
            var ties = new Ties { Stay = StayOf(o, id) };
            if (Entity(id) is Entity visitor) Withdraw(visitor, ties);
            if (Entity(o.Key.Entity) is Entity source) Withdraw(source, ties);
            Settle();
        }

        /// <summary>Ends every stay in an area that has ended.</summary>
        private void Vacate(WorldObject o, bool acts, int depth)
        {
            for (int i = 0; i < o.Visitors.Count; i++)
            {
                if (o.Visitors[i].Inside) LeaveArea(o, i, acts, depth);
            }
        }

        /// <summary>Frees the player's entities from what another's area has tied to them, as they leave it or it ends.</summary>
        private void ReleaseOwn(WorldObject o, bool over)
        {
            Shape shape = ExtentOf(o).Shape;
            foreach (Entity e in Entities)
            {
                if (e.Owned && (over || !Scenery.Touches(shape, o.Position, o.Facing, e.Position, Radius(e)))) Withdraw(e, new Ties { Stay = StayOf(o, e.ID) });
            }
        }

        /// <summary>Returns the stay that the effect which s applies is tied to, or 0.</summary>
        private uint TiedStay(in Scope s) => s.Stay != 0 && Rules.Actions[s.Key.Action].TiedToStay ? s.Stay : 0;

        private readonly partial struct Doubter
        {
            /// <summary>All that an object of the source's does to one whom it reaches.</summary>
            public void Reach(ObjectDef def, Entity e)
            {
                Actions(def.OnHit, Targets.At(e.ID));
                if (def.Watch == null) return;
                Actions(def.Watch.OnEnter, Targets.At(e.ID));
                Actions(def.Watch.OnLeave, Targets.At(e.ID));
            }
        }
    }
}
