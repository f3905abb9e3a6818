#nullable enable
using static GasMirror.Core.Point;

namespace GasMirror.Core
{
    internal sealed partial class Ground
    {
        private const int MaxSlides = 16;

        /// <summary>Walks straight toward to's x and z, over connected polygons, up to the first edge of the ground.</summary>
        public Vec Trace(Vec from, Vec to, out bool blocked) =>
            Trace(new Footing(new Point(from.Clamp()), null), new Point(to.Clamp()), out blocked).At.Vec;

        /// <summary>Traces, and then goes on along edges. Seen from above, it ends no further from from than to is.</summary>
        public Vec Slide(Vec start, Vec goal, out bool blocked)
        {
            Point from = new Point(start.Clamp()), to = new Point(goal.Clamp());
            var here = new Footing(from, null);
            for (int i = 0; i < MaxSlides; i++)
            {
                Footing reached = Trace(here, to, out blocked);
                if (!blocked) return reached.At.Vec;
                here = reached.Tethered(from, to, here);
                Footing next = AlongEdge(here, to).Tethered(from, to, here);
                if (FlatSquare(next.At, to) >= FlatSquare(here.At, to)) break;
                here = next;
            }
            blocked = true;
            return here.At.Vec;
        }

        private Footing Trace(Footing here, in Point to, out bool blocked)
        {
            blocked = false;
            if (FlatSquare(here.At, to) == 0) return here;
            var way = new Way(here.At, to);
            for (long done = 0; done < Way.Whole;)
            {
                Polygon? next = Carrier(way, here.At, done, out long exit);
                if (next == null)
                {
                    blocked = true;
                    return here.Inside();
                }
                (here, done) = (new Footing(next.On(way.At(exit)), next), exit);
            }
            return here;
        }

        // The polygon that takes a walk on from a point, of which a share is done, and the share at which the walk leaves it.
        private Polygon? Carrier(in Way way, in Point at, long done, out long exit)
        {
            Rank best = Rank.None;
            Polygon? carrier = null;
            for (var near = new Near(meshes, at, Gap, Step, Step); near.Next(out int id, out Polygon polygon);)
            {
                if (!polygon.Climb(at, out long climb)) continue;
                long leaves = polygon.Exit(way);
                var rank = new Rank(climb, -leaves, id);
                if (leaves > done && rank.Before(best)) (best, carrier) = (rank, polygon);
            }
            exit = -best.Second;
            return carrier;
        }

        // The point nearest to a goal on the edges that pass by here.
        private Footing AlongEdge(in Footing here, in Point goal)
        {
            Rank best = Rank.None;
            Footing next = here;
            for (var near = new Near(meshes, here.At, Gap, Step, Step); near.Next(out int id, out Polygon polygon);)
            {
                if (!polygon.Climb(here.At, out long climb)) continue;
                for (int i = 0; i < polygon.Corners.Length; i++)
                {
                    (Point a, Point b) = polygon.Edge(i);
                    if (FlatSquare(ClosestOnEdge(a, b, here.At), here.At) > Gap * Gap) continue;
                    Point point = ClosestOnEdge(a, b, goal);
                    var rank = new Rank(FlatSquare(point, goal), climb, id);
                    if (rank.Before(best)) (best, next) = (rank, new Footing(polygon.On(point), polygon));
                }
            }
            return next;
        }

        // A point of the ground with its polygon, which is null where a walk starts.
        private readonly struct Footing
        {
            public readonly Point At;
            private readonly Polygon? polygon;

            public Footing(in Point at, Polygon? polygon) => (At, this.polygon) = (at, polygon);

            // Takes it out of its polygon's margin, so that rounding does not add up along an edge.
            public Footing Inside() => polygon == null ? this : new Footing(polygon.On(polygon.Closest(At)), polygon);

            // Pulls it back until it is no further from from than to is. If that takes it off its polygon, it gives fallback.
            public Footing Tethered(in Point from, in Point to, in Footing fallback)
            {
                if (FlatSquare(from, At) <= FlatSquare(from, to)) return this;
                long allowed = from.Vec.Flat().Dist(to.Vec.Flat()).Raw - 1; // rounding may add most of a step
                long needed = from.Vec.Flat().Dist(At.Vec.Flat()).Raw + 1;
                return polygon!.Floor(Lerp(from, At, allowed, needed), out Point floor) ? new Footing(floor, polygon) : fallback;
            }
        }
    }
}
