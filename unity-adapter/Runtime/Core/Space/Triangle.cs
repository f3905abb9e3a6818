#nullable enable

namespace GasMirror.Core
{
    /// <summary>Three corners, in either winding. Distances are raw.</summary>
    internal readonly struct Triangle
    {
        public readonly Vec A, B, C;

        public Triangle(Vec a, Vec b, Vec c)
        {
            A = a;
            B = b;
            C = c;
        }

        private Vec this[int corner] => corner % 3 == 0 ? A : corner % 3 == 1 ? B : C;

        /// <summary>Groups corners in threes.</summary>
        public static Triangle[] Of(Vec[] corners)
        {
            var triangles = new Triangle[corners.Length / 3];
            for (int i = 0; i < triangles.Length; i++) triangles[i] = new Triangle(corners[3 * i], corners[3 * i + 1], corners[3 * i + 2]);
            return triangles;
        }

        /// <summary>A vector at right angles to the triangle, as long as twice its area.</summary>
        public Vec Perpendicular() => (B - A).Cross(C - A);

        /// <summary>
        /// Where a path crosses or touches the triangle. One that lies in its plane does neither. Each side is decided exactly,
        /// so no path slips between two triangles that share an edge, and none between two paths that share an end.
        /// </summary>
        public Stretch Cast(in Segment path)
        {
            Vec perpendicular = Perpendicular();
            Wide before = Wide.ExactDot(path.From - A, perpendicular), after = Wide.ExactDot(path.To - A, perpendicular);
            if (before.Sign == after.Sign) return Stretch.Nowhere;
            Vec heading = path.To - path.From;
            bool left = false, right = false;
            for (int i = 0; i < 3; i++)
            {
                int side = Wide.ExactDot((this[i] - path.From).Cross(this[i + 1] - path.From), heading).Sign;
                left |= side < 0;
                right |= side > 0;
            }
            if (left && right) return Stretch.Nowhere;
            long dist = Wide.Share(path.Length, before.Abs(), before.Abs() + after.Abs());
            return new Stretch(dist, dist);
        }

        /// <summary>The way to a point from the nearest one of the triangle, whose fine normal is given.</summary>
        public Vec Away(Vec point, Vec normal)
        {
            Vec nearest = default;
            bool overFace = true;
            for (int i = 0; i < 3; i++)
            {
                Vec edge = this[i + 1] - this[i], offset = point - this[i];
                if (Wide.ExactDot(edge.Cross(offset), normal).Sign >= 0) continue;
                long along = edge.X.Raw * offset.X.Raw + edge.Y.Raw * offset.Y.Raw + edge.Z.Raw * offset.Z.Raw;
                Vec fromEdge = offset - Vec.Lerp(default, edge, along, (long)edge.Squares());
                if (!overFace && fromEdge.Squares() >= nearest.Squares()) continue;
                nearest = fromEdge;
                overFace = false;
            }
            return overFace ? normal.Ratio((point - A).Along(normal), Fine.One) : nearest;
        }

        /// <summary>Reports whether a point comes within clearance of the triangle along a path, and how far it gets before.</summary>
        public bool Approach(in Segment path, Vec normal, long clearance, out long dist)
        {
            Vec heading = (path.To - path.From).ToFine();
            dist = 0;
            for (int round = 0; round < Solid.MaxRounds; round++)
            {
                Vec away = Away(path.At(dist), normal);
                long gap = away.Len().Raw - clearance;
                if (gap <= 0) return true;
                long closing = -heading.Along(away.ToFine());
                dist = closing > 0 ? dist.Plus(Fine.MulDiv(gap, Fine.One, closing)) : long.MaxValue;
                if (dist <= path.Length) continue;
                dist = path.Length;
                return false;
            }
            return true;
        }
    }
}
