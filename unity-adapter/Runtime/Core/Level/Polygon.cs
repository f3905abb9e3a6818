#nullable enable
using System;
using static GasMirror.Core.Point;

namespace GasMirror.Core
{
    /// <summary>
    /// A piece of ground. Seen from above it is convex, and its corners run counter-clockwise. Its surface is the fan of
    /// triangles about its first corner.
    /// </summary>
    internal sealed class Polygon
    {
        private const long GapSquare = Ground.Gap * Ground.Gap;

        public readonly Point[] Corners;

        public Polygon(Point[] corners) => Corners = corners;

        public (Point A, Point B) Edge(int i) => (Corners[i], Corners[i + 1 == Corners.Length ? 0 : i + 1]);

        public bool Convex()
        {
            for (int i = 2; i < Corners.Length; i++)
            {
                if (Side(Corners[0], Corners[i - 1], Corners[i]) <= 0) return false;
            }
            foreach (Point corner in Corners)
            {
                if (!Contains(corner)) return false;
            }
            return Corners.Length >= 3;
        }

        /// <summary>The point of the surface that is nearest to at, seen from above.</summary>
        public Point Closest(in Point at)
        {
            if (Contains(at)) return new Point(at.X, HeightInside(at), at.Z);
            Point closest = default;
            long least = long.MaxValue;
            for (int i = 0; i < Corners.Length; i++)
            {
                (Point a, Point b) = Edge(i);
                if (Side(a, b, at) >= 0) continue;
                Point point = ClosestOnEdge(a, b, at);
                long apart = FlatSquare(point, at);
                if (apart < least) (closest, least) = (point, apart);
            }
            return closest;
        }

        /// <summary>A point, moved up or down to the polygon's height there.</summary>
        public Point On(in Point at) => new Point(at.X, Closest(at).Y, at.Z);

        /// <summary>Gives <see cref="On"/>, and says whether the point is within the gap of the polygon.</summary>
        public bool Floor(in Point at, out Point floor)
        {
            Point closest = Closest(at);
            floor = new Point(at.X, closest.Y, at.Z);
            return FlatSquare(closest, at) <= GapSquare;
        }

        /// <summary>Whether a body can step onto the polygon from a point, and by what change of height.</summary>
        public bool Climb(in Point at, out long climb)
        {
            bool beside = Floor(at, out Point floor);
            climb = Math.Abs(floor.Y - at.Y);
            return beside && climb <= Ground.Step;
        }

        /// <summary>The share of a way at which it leaves, or a negative one if it misses. One that ends in the gap before counts as in.</summary>
        public long Exit(in Way way)
        {
            long misses = Way.Part.Nowhere.Exit;
            Way.Part inside = Way.Part.All;
            bool fallsShort = false;
            for (int i = 0; i < Corners.Length; i++)
            {
                (Point a, Point b) = Edge(i);
                long margin = Ground.Slack * Blocks(a, b);
                long first = Side(a, b, way.From) + margin, last = Side(a, b, way.To) + margin;
                bool approaches = first <= last && last < 0;
                if (approaches) fallsShort = true;
                else inside = inside.Where(first, last);
            }
            if (inside.Empty) return misses;
            if (fallsShort) return Floor(way.To, out _) && inside.Exit == Way.Whole && DrawsNear(way) ? Way.Whole : misses;
            // The margins of a sharp corner meet far beyond it, so the box cuts them off.
            (Point low, Point high) = Bounds();
            Way.Part boxed = way.InBox(low, high, 2 * Ground.Slack);
            if (inside.Enter > boxed.Exit || boxed.Enter > inside.Exit || boxed.Empty) return misses;
            return Math.Min(inside.Exit, boxed.Exit);
        }

        public (Point Low, Point High) Bounds()
        {
            Point low = Corners[0], high = Corners[0];
            foreach (Point corner in Corners) (low, high) = (Lowest(low, corner), Highest(high, corner));
            return (low, high);
        }

        private bool DrawsNear(in Way way) => FlatSquare(Closest(way.To), way.To) <= FlatSquare(Closest(way.From), way.From);

        private bool Contains(in Point at)
        {
            Point a = Corners[Corners.Length - 1];
            foreach (Point b in Corners)
            {
                if (Side(a, b, at) < 0) return false;
                a = b;
            }
            return true;
        }

        private long HeightInside(in Point at)
        {
            int last = 2;
            while (last + 1 < Corners.Length && Side(Corners[0], Corners[last], at) > 0) last++;
            Point a = Corners[0], b = Corners[last - 1], c = Corners[last];
            long area = Side(a, b, c);
            return a.Y + Fine.MulDiv(b.Y - a.Y, Side(c, a, at), area) + Fine.MulDiv(c.Y - a.Y, Side(a, b, at), area);
        }
    }
}
