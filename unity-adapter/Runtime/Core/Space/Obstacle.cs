#nullable enable
using System;

namespace GasMirror.Core
{
    /// <summary>A wall as a walker meets it: its convex outline seen from above, rounded by Radius, between two heights.</summary>
    internal struct Obstacle
    {
        public Value Radius, Bottom, Top;

        // At y = 0. Each edge has the inside where the cross product is positive.
        private Inline8<Vec> corners;
        private int count;

        public Obstacle(in Facet facet) : this()
        {
            Bottom = Value.FromRaw(facet.Low.Y + Solid.Skin);
            Top = Value.FromRaw(facet.High.Y + Solid.Skin);
            Triangle t = facet.Triangle;
            bool reversed = FlatCross(t.B - t.A, t.C - t.A) < 0;
            corners[0] = t.A.Flat();
            corners[1] = (reversed ? t.C : t.B).Flat();
            corners[2] = (reversed ? t.B : t.C).Flat();
            count = 3;
        }

        /// <summary>How far above a walker's feet a wall must begin for it to pass under.</summary>
        public static Value Headroom => Value.FromRaw(Value.Scale * 3 / 2);

        /// <summary>How far above a walker's feet a wall may rise for it to step onto.</summary>
        public static Value Step => Value.FromRaw(Solid.Step);

        /// <summary>Reports whether it is too high to step onto and too low to pass under.</summary>
        public readonly bool Stops(Value feet) => Top > feet + Step && Bottom < feet + Headroom;

        /// <summary>Goes round the shadow of a box: along each of its axes in the order of their angles, and back along each.</summary>
        public void OutlineBox(Vec center, ReadOnlySpan<Vec> halfAxes)
        {
            Vec corner = center.Flat();
            Inline4<Vec> sides = default;
            int n = 0;
            foreach (Vec half in halfAxes)
            {
                Vec axis = half.Flat();
                if (axis.Z.Raw < 0 || (axis.Z.Raw == 0 && axis.X.Raw < 0)) axis = default(Vec) - axis;
                if (axis.IsZero()) continue;
                corner -= axis;
                Vec side = axis + axis;
                int at = n++;
                for (; at > 0 && FlatCross(side, sides[at - 1]) > 0; at--) sides[at] = sides[at - 1];
                sides[at] = side;
            }
            corners[0] = corner;
            count = Math.Max(2 * n, 1);
            for (int i = 0; i < n; i++)
            {
                corners[i] = corner;
                corners[i + n] = (center + center).Flat() - corner;
                corner += sides[i];
            }
        }

        /// <summary>Returns how far a point is outside, seen from above, and gives a level vector of any length that leads out.</summary>
        public readonly Value Gap(Vec point, out Vec wayOut)
        {
            point = point.Flat();
            bool inside = count > 2;
            long least = long.MaxValue;
            Vec nearestEdge = wayOut = default;
            for (int i = 0; i < count; i++)
            {
                Vec from = corners[i], to = corners[(i + 1) % count];
                Vec edge = to - from, offset = point - from;
                inside = inside && FlatCross(edge, offset) > 0;
                Vec away = point - Vec.Lerp(from, to, FlatDot(offset, edge), FlatDot(edge, edge));
                long square = FlatDot(away, away);
                if (square < least) (least, wayOut, nearestEdge) = (square, away, edge);
            }
            long gap = Fine.Sqrt((ulong)least);
            if (inside) gap = -gap;
            if (gap <= 0) wayOut = nearestEdge.Right();
            return Value.FromRaw(gap) - Radius;
        }

        private static long FlatCross(Vec a, Vec b) => a.X.Raw * b.Z.Raw - a.Z.Raw * b.X.Raw;

        public static long FlatDot(Vec a, Vec b) => a.X.Raw * b.X.Raw + a.Z.Raw * b.Z.Raw;
    }

    internal sealed partial class Solid
    {
        public Obstacle Obstacle()
        {
            var o = new Obstacle { Radius = Value.FromRaw(radius), Bottom = Value.FromRaw(bottom + Skin), Top = Value.FromRaw(top + Skin) };
            o.OutlineBox(Center, stackalloc Vec[]
            {
                frame.Right.Ratio(half.X.Raw, Fine.One),
                frame.Up.Ratio(half.Y.Raw, Fine.One),
                frame.Forward.Ratio(half.Z.Raw, Fine.One),
            });
            return o;
        }
    }

    internal sealed partial class Walls
    {
        /// <summary>Lists the obstacles that may be within reach of a walker, in no order.</summary>
        public void Obstacles(Vec feet, Value reach, Slice<Obstacle> into)
        {
            into.Clear();
            var body = new Segment(feet, feet + new Vec(0, Obstacle.Headroom, 0));
            foreach (Node[] tree in trees)
            {
                for (int i = 0; Next(tree, ref i, body, reach) is Solid solid;) into.Add(solid.Obstacle());
            }
            foreach (FacetTree mesh in meshes)
            {
                foreach (ref readonly Facet facet in mesh.Near(new Probe(body.From, body.To, Vec.Splat(reach)))) into.Add(new Obstacle(facet));
            }
        }
    }
}
