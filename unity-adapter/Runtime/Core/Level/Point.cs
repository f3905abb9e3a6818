#nullable enable
using System;

namespace GasMirror.Core
{
    /// <summary>A <see cref="Vec"/> in raw steps. A level's points are within the limit, so their arithmetic need not saturate.</summary>
    internal readonly struct Point
    {
        public readonly long X, Y, Z;

        public Point(long x, long y, long z)
        {
            X = x;
            Y = y;
            Z = z;
        }

        public Point(Vec v) : this(v.X.Raw, v.Y.Raw, v.Z.Raw) { }

        public Vec Vec => Vec.FromRaw(X, Y, Z);

        /// <summary>Positive if p is left of the way from a to b, seen from above. It is twice the area of the three.</summary>
        public static long Side(in Point a, in Point b, in Point p) => (b.X - a.X) * (p.Z - a.Z) - (b.Z - a.Z) * (p.X - a.X);

        /// <summary>The square of a distance seen from above.</summary>
        public static long FlatSquare(in Point a, in Point b) => (a.X - b.X) * (a.X - b.X) + (a.Z - b.Z) * (a.Z - b.Z);

        public static long Square(in Point a, in Point b) => FlatSquare(a, b) + (a.Y - b.Y) * (a.Y - b.Y);

        /// <summary>The distance along x and then z.</summary>
        public static long Blocks(in Point a, in Point b) => Math.Abs(a.X - b.X) + Math.Abs(a.Z - b.Z);

        public static Point Lowest(in Point a, in Point b) => new Point(Math.Min(a.X, b.X), Math.Min(a.Y, b.Y), Math.Min(a.Z, b.Z));

        public static Point Highest(in Point a, in Point b) => new Point(Math.Max(a.X, b.X), Math.Max(a.Y, b.Y), Math.Max(a.Z, b.Z));

        public static Point Lerp(in Point a, in Point b, long num, long den) => new Point(Vec.Lerp(a.Vec, b.Vec, num, den));

        public static Point ClosestOnEdge(in Point a, in Point b, in Point at) =>
            Lerp(a, b, (b.X - a.X) * (at.X - a.X) + (b.Z - a.Z) * (at.Z - a.Z), FlatSquare(a, b));
    }
}
