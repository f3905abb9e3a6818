#nullable enable
using System.Collections.Generic;

namespace GasMirror.Core
{
    // Objects are removed, detonated and reflected by actions, and projectiles by the guards of effects and areas.
    // What changes its source or its target is replaced by a new object, so clients need no other message.
    internal sealed partial class World
    {
        // How exactly it is found where a flight meets an area.
        private static readonly Value GuardStep = Value.FromRaw(Value.Scale / 20);
        private const int ObjectsPerWork = 32;

        private readonly List<WorldObject> handled = new List<WorldObject>(16), guards = new List<WorldObject>(4);

        /// <summary>Reports whether the handling of a source of the given team takes an object.</summary>
        private bool Handles(Handling h, uint source, int team, WorldObject o) =>
            !o.Gone && h.Takes(o.Def) && (h.Relations & RelationOfObject(source, team, o)) != 0;

        /// <summary>That of the object's source, but an object stays on the side that it was launched for.</summary>
        private Relation RelationOfObject(uint source, int team, WorldObject o)
        {
            if (Entity(o.Key.Entity) is Entity launcher && launcher.Team == o.Team) return RelationOf(source, team, launcher);
            if (o.Key.Entity == source) return Relation.Self;
            return team != 0 && team == o.Team ? Relation.Ally : Relation.Enemy;
        }

        /// <summary>Runs an action that deals a fate to objects.</summary>
        private void HandleObjects(in Scope s, int id)
        {
            ActionDef action = Rules.Actions[id];
            bool shaped = action.To == Recipients.ToShape;
            Extent query = default;
            if (shaped && !ShapeQuery(s, id, out query)) return;
            Handling h = action.Handling!;
            int from = handled.Count;
            work += Objects.Count / ObjectsPerWork;
            foreach (WorldObject o in Objects)
            {
                if (Handles(h, s.Key.Entity, s.Team, o) && (!shaped || InShape(s, action, query.Shape, o))) handled.Add(o);
            }
            for (int i = from, to = handled.Count - h.Keep; i < to && !Exhausted(s.Source); i++)
            {
                if (!handled[i].Gone) Deal(handled[i], h.Fate, s.Key.Activation, s.Team, s.Depth);
            }
            handled.RemoveRange(from, handled.Count - from);
        }

        private bool InShape(in Scope s, ActionDef action, in Shape shape, WorldObject o)
        {
            Vec center = s.Center(action);
            if (!Scenery.Touches(shape, center, s.Dir, o.Position, ExtentOf(o).Radius)) return false;
            return action.ThroughWalls || TerrainBetween(s.Source, o, null).Sees(center, o.Position);
        }

        /// <summary>Gives an object its fate. One that is reflected belongs to an activation of the given team from then on.</summary>
        private void Deal(WorldObject o, Fate fate, Activation by, int team, int depth)
        {
            switch (fate)
            {
                case Fate.Remove: CutShort(o, depth); break;
                case Fate.Detonate: EndObject(o, ActsOrDoubts(o), depth); break;
                case Fate.Reflect: Reflect(o, by, team); break;
            }
        }

        /// <summary>Reports whether this world runs the actions at an object's early end, and doubts them if not.</summary>
        private bool ActsOrDoubts(WorldObject o)
        {
            Entity? source = Entity(o.Key.Entity);
            if (Drives(source) && !o.Astray) return true;
            DoubterOf(source, Grade.Firm).Object(Rules.Objects[o.Def]);
            return false;
        }

        /// <summary>Ends an object with no OnEnd and no end cue.</summary>
        private void CutShort(WorldObject o, int depth)
        {
            o.Gone = true;
            NoteArea(o);
            Event ev = ObjectEvent(EventKind.ObjectRemoved, o);
            ev.Reason = Reason.Cancelled;
            Emit(ev);
            if (Rules.Objects[o.Def].Watch != null) Vacate(o, ActsOrDoubts(o), depth);
        }

        /// <summary>Ends a projectile, and returns a copy that starts afresh from where it is, for AddObject. It is null if there is no room.</summary>
        private WorldObject? Relaunch(WorldObject o)
        {
            CutShort(o, 0);
            if (Objects.Count >= MaxObjects)
            {
                Overrun(Entity(o.Key.Entity));
                return null;
            }
            WorldObject flight = CopyOf(o);
            flight.ID = ++lastObject;
            flight.Born = Tick;
            flight.Origin = o.Position;
            flight.Gone = flight.TargetLost = false;
            return flight;
        }

        private void AddObject(WorldObject o)
        {
            Objects.Add(o);
            Emit(ObjectEvent(EventKind.ObjectAdded, o));
        }

        /// <summary>Sends a projectile back the way that it came, or after its shooter if it homes. It keeps the shooter's numbers.</summary>
        private void Reflect(WorldObject o, Activation by, int team)
        {
            if (!(Relaunch(o) is WorldObject flight)) return;
            ObjectDef def = Rules.Objects[o.Def];
            bool changesSource = by.Entity != o.Key.Entity;
            flight.Key = new Key(by) { Action = o.Key.Action, Target = changesSource && def.Homing ? o.Key.Entity : 0, Occurrence = o.Key.Nested(by.Entity) };
            flight.Team = team;
            flight.Facing = default(Vec) - o.Facing;
            flight.Hits.Clear();
            flight.Hop = 0;
            flight.Borrowed |= changesSource;
            // A prediction shows the flight, but may lack its numbers.
            flight.Astray = true;
            if (Drives(Entity(by.Entity))) DoubterOf(Entity(by.Entity), Grade.Firm).Object(def);
            AddObject(flight);
        }

        /// <summary>Reports whether the owner of an object's source is sent what it has captured of an attribute.</summary>
        private bool Shows(WorldObject o, int attr) => Sees(attr, owner: true) && (!o.Borrowed || Sees(attr, owner: false));

        /// <summary>Lists the areas that stop projectiles in this tick. Confirmed ones fly on until the server says where they ended.</summary>
        private void FindGuards()
        {
            guards.Clear();
            if (!Rules.HasGuards || mode == Mode.Derive) return;
            foreach (WorldObject o in Objects)
            {
                if (Rules.Objects[o.Def].Guard != null) guards.Add(o);
            }
        }

        /// <summary>Takes a projectile along a leg, as far as the first area that guards against it, and reports whether it is spent.</summary>
        private bool FlyLeg(WorldObject o, Leg leg, bool stopped, bool acts)
        {
            WorldObject? area = FirstGuard(o, leg, out Value distance);
            if (area != null)
            {
                Value length = leg.From.Dist(leg.To);
                if (length > Value.Zero) leg.End = leg.Start + (leg.End - leg.Start) * distance / length;
                leg.To = leg.At(distance);
                stopped = false;
            }
            if (acts && Strike(o, leg, stopped)) return true;
            o.Position = leg.To;
            if (area == null || area.Gone) return stopped;
            Deal(o, Rules.Objects[area.Def].Guard!.Fate, area.Key.Activation, area.Team, 0);
            return true;
        }

        /// <summary>Returns the area that a projectile meets first on a leg, if any, and how far along.</summary>
        private WorldObject? FirstGuard(WorldObject o, in Leg leg, out Value nearest)
        {
            WorldObject? first = null;
            nearest = Value.Zero;
            work += guards.Count / ObjectsPerWork;
            foreach (WorldObject area in guards)
            {
                Handling guard = Rules.Objects[area.Def].Guard!;
                // What it has reflected is its own, and starts inside it.
                bool isOwn = guard.Fate == Fate.Reflect && o.Key.Entity == area.Key.Entity;
                if (area.Gone || isOwn || !Handles(guard, area.Key.Entity, area.Team, o)) continue;
                bool met = MeetsArea(area, leg, ExtentOf(o).Radius, Value.Zero, leg.From.Dist(leg.To), out Value distance);
                if (met && (first == null || distance < nearest)) (first, nearest) = (area, distance);
            }
            return first;
        }

        /// <summary>Halves a stretch of a leg until it has where a sphere on it first touches an area.</summary>
        private bool MeetsArea(WorldObject area, in Leg leg, Value radius, Value from, Value to, out Value distance)
        {
            distance = from;
            Value half = Value.FromRaw((to - from).Raw / 2);
            if (!Scenery.Touches(ExtentOf(area).Shape, area.Position, area.Facing, leg.At(from + half), radius + half)) return false;
            if (to - from <= GuardStep) return true;
            return MeetsArea(area, leg, radius, from, from + half, out distance) || MeetsArea(area, leg, radius, from + half, to, out distance);
        }

        /// <summary>Deals a projectile that has reached e the fate of e's oldest effect that guards against it, and reports whether there is one.</summary>
        private bool Parries(Entity e, WorldObject o)
        {
            if (!Rules.HasGuards) return false;
            foreach (ref Effect fx in e.Effects)
            {
                if (!fx.Active || !(Rules.Effects[fx.Def].Guard is Handling guard) || !Handles(guard, e.ID, e.Team, o)) continue;
                Activation by = fx.Key.Activation;
                if (by.Entity != e.ID) by = new Activation(e.ID, Activation.ServerSeq | Activation.CausedSeq | (fx.Key.Hash() & (Activation.CausedSeq - 1)));
                Deal(o, guard.Fate, by, e.Team, 0);
                return true;
            }
            return false;
        }

        /// <summary>Reports whether it is in doubt when an object ends, or where it goes next.</summary>
        private bool DoubtsFate(WorldObject o)
        {
            if (doubted.Count == 0) return false;
            ObjectDef def = Rules.Objects[o.Def];
            Scope s = ObjectScope(o);
            bool hitsMatter = def.Chain != null || (def.Area && def.MaxHits > 0);
            if (DoubtsObjects(s.Source) || (hitsMatter && AnyStrays(s, def.Filter))) return true;
            for (int i = 0; Rules.HasGuards && i < doubted.Count; i++)
            {
                Entity e = doubted[i];
                if (!s.Relates(e, def.Filter)) continue;
                if (DoubtsAny(e, DoubtKind.Effect, Grade.Firm, o.Def, static (w, id, def) => w.Rules.Effects[id].Guard?.Takes(def) == true)) return true;
            }
            return false;
        }

        /// <summary>Leaves out a doubt of everything: Go code has no hold on objects.</summary>
        private bool DoubtsObjects(Entity? source) => source != null && source.Book.Doubts.FindIndex(
            Tick, static (in Doubt d, long now) => d.Kind == DoubtKind.Objects && d.Grade == Grade.Firm && d.From <= now) >= 0;

        private readonly partial struct Doubter
        {
            /// <summary>A fate that the source deals to objects, or a guard that it raises against them.</summary>
            public void Handling(Handling h)
            {
                foreach (Entity e in w.Entities)
                {
                    if (e.Owned) Add(e, DoubtKind.Objects);
                }
                foreach (WorldObject o in w.Objects)
                {
                    if (o.Gone || !h.Takes(o.Def)) continue;
                    ObjectDef def = Rules.Objects[o.Def];
                    if (def.Barrier != null) AreaWall();
                    if (h.Fate == Fate.Reflect) Object(def);
                    else new Doubter(w, w.Entity(o.Key.Entity), grade, from).Object(def);
                }
            }
        }
    }
}
