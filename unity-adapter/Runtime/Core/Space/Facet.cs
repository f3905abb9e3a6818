#nullable enable
using System;

namespace GasMirror.Core
{
    /// <summary>
    /// A triangle of a mesh, in half the room. It has no inside, and two faces. All numbers here are raw.
    /// No facet is crossed by a body's feet, or lies between them and the centre of its trunk. The trunk is a sphere
    /// that starts a step above the feet, and keeps clear of facets too steep to walk on.
    /// </summary>
    internal readonly struct Facet
    {
        private readonly Corner a, b, c;

        public Facet(Vec a, Vec b, Vec c)
        {
            this.a = Corner.Of(a);
            this.b = Corner.Of(b);
            this.c = Corner.Of(c);
        }

        public Triangle Triangle => new Triangle(a.Vec, b.Vec, c.Vec);

        public Corner Low => a.AtMost(b).AtMost(c);

        public Corner High => a.AtLeast(b).AtLeast(c);

        /// <summary>Three times its centre, which still fits.</summary>
        public Corner Middle => new Corner(a.X + b.X + c.X, a.Y + b.Y + c.Y, a.Z + b.Z + c.Z);

        /// <summary>Its fine normal.</summary>
        public Vec Normal => Triangle.Perpendicular().ToFine();

        public static bool Steep(Vec normal) => Math.Abs(normal.Y.Raw) < Solid.SlopeCos;

        public bool Overlaps(Vec at, long radius)
        {
            bool buried = !Triangle.Cast(new Segment(at, Trunk(at, radius))).Empty;
            if (buried) return true;
            Vec normal = Normal;
            return Steep(normal) && Triangle.Away(Trunk(at, radius), normal).Len().Raw < radius - Solid.OverlapSlack;
        }

        /// <summary>Reports whether the facet stops a body on a path, and how far the body gets.</summary>
        public bool Stops(in Segment path, long radius, out long dist)
        {
            Triangle t = Triangle;
            Vec normal = Normal;
            dist = 0;
            bool hit = !t.Cast(path).Empty;
            // The feet stay off the surface, however shallow their way to it.
            if (hit) t.Approach(path, normal, Solid.Graze, out dist);
            if (!Steep(normal)) return hit;
            radius = Math.Max(radius, Solid.Graze);
            var above = new Segment(Trunk(path.From, radius), Trunk(path.To, radius));
            long clearance = Math.Min(radius, t.Away(above.From, normal).Len().Raw);
            if (!t.Approach(above, normal, Math.Max(clearance - Solid.Graze, 0), out _)) return hit;
            t.Approach(above, normal, radius, out long touch);
            dist = hit ? Math.Min(dist, touch) : touch;
            return true;
        }

        private static Vec Trunk(Vec feet, long radius) => feet + Vec.FromRaw(0, Solid.Step + radius, 0);

        /// <summary>A Vec within the limit.</summary>
        internal readonly struct Corner
        {
            public readonly int X, Y, Z;

            public Corner(int x, int y, int z)
            {
                X = x;
                Y = y;
                Z = z;
            }

            public Vec Vec => Vec.FromRaw(X, Y, Z);

            public long this[int axis] => axis == 0 ? X : axis == 1 ? Y : Z;

            public static Corner Of(Vec v) => new Corner((int)v.X.Raw, (int)v.Y.Raw, (int)v.Z.Raw);

            public Corner AtMost(Corner p) => new Corner(Math.Min(X, p.X), Math.Min(Y, p.Y), Math.Min(Z, p.Z));

            public Corner AtLeast(Corner p) => new Corner(Math.Max(X, p.X), Math.Max(Y, p.Y), Math.Max(Z, p.Z));
        }
    }
}
