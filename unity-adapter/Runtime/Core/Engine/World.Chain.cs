#nullable enable
using System;

namespace GasMirror.Core
{
    internal sealed partial class World
    {
        // Those whom the chains in hand have reached. Each keeps its own stretch.
        private readonly Slice<uint> chained = Slice<uint>.Reserved(16);

        /// <summary>Runs an action for its first recipient, and then for each that it hops to.</summary>
        private void RunChain(in Scope outer, int id, Entity first)
        {
            ActionDef action = Rules.Actions[id];
            ChainDef chain = action.Chain!;
            Scope s = outer;
            s.Chain = chain;
            s.Hop = 0;
            Filter filter = chain.FilterFor(action.Filter, RelationOf(s.Key.Entity, s.Team, first));
            int from = chained.Count;
            bool goesOn = s.Relates(first, action.Filter) && Satisfies(s, action.Filter.Require, first) != Reason.TargetTags;
            for (Entity? e = first; e != null && !Exhausted(s.Source); s.Hop++)
            {
                chained.Add(e.ID);
                Vec center = e.Position; // the action may move it
                ActOn(ref s, id, e);
                if (!goesOn) break;
                if (!NextHop(s, chain, e, center, filter, action.ThroughWalls, chained.Span.Slice(from), out e)) DoubterOf(s.Source, Grade.Firm).ActOnAnyone(id);
                if (e == null) break;
                s.Key.Occurrence = outer.Key.Nested(Hashing.Mix(first.ID, (ulong)s.Hop));
                s.Party = 0;
                s.Retarget(e);
            }
            chained.Resize(from);
        }

        /// <summary>Finds whom a chain goes to from e, who stood at center: nobody if it ends there. It returns false if that is not known.</summary>
        private bool NextHop(in Scope s, ChainDef chain, Entity e, Vec center, Filter filter, bool throughWalls, ReadOnlySpan<uint> passed, out Entity? next)
        {
            next = null;
            Value reach = Value.Zero;
            Reason reason = Eval(chain.Hops, s, e, out Value hops);
            if (reason == Reason.OK && s.Hop >= Math.Min(hops.Int(), ChainDef.MaxHops)) return true;
            if (reason == Reason.OK) reason = Eval(chain.Range, s, e, out reach);
            if (reason != Reason.OK)
            {
                ReportFailure(reason, s, e);
                return reason != Reasons.Unsure;
            }
            var sphere = new Shape { Kind = ShapeKind.Sphere, Radius = Value.Min(Value.Max(reach, Value.Zero), Vec.Limit) };
            if (DoubtsPlace(e, Grade.Firm) || AnyStrays(s, filter) || DoubtsWalls(center, sphere.Radius, Grade.Firm)) return false;
            int from = found.Count;
            Search(s, center, s.Dir, sphere, filter, throughWalls);
            DropHidden(s, from);
            for (int i = from; i < found.Count && next == null; i++)
            {
                if (passed.IndexOf(found[i].Entity.ID) < 0) next = found[i].Entity;
            }
            found.Resize(from);
            return true;
        }

        /// <summary>Reports whether there is someone of whom it is in doubt that a filter finds it.</summary>
        private bool AnyStrays(in Scope s, Filter f)
        {
            int first = 0;
            return DoubtsAnyone(s, f) || NextStray(ref first, s, f) != null;
        }

        /// <summary>Sends a projectile on from its last hit, if its chain has a next target. Each hop is a flight of its own.</summary>
        private void HopOn(WorldObject o, Entity victim, Vec center)
        {
            ObjectDef def = Rules.Objects[o.Def];
            Scope s = ObjectScope(o);
            if (!NextHop(s, def.Chain!, victim, center, def.Filter, def.ThroughWalls, o.Hits.Span, out Entity? next))
            {
                DoubterOf(s.Source, Grade.Firm).Object(def);
                CutShort(o, 0);
            }
            if (next == null || !(Relaunch(o) is WorldObject flight)) return;
            flight.Hop++;
            flight.Key.Target = next.ID;
            flight.Key.Occurrence = o.Key.Nested((ulong)flight.Hop);
            if (next.Position != o.Position) flight.Facing = Scenery.Pursue(o.Position, next.Position).Unit();
            AddObject(flight);
        }
    }
}
