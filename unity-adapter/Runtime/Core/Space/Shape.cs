#nullable enable
using System;

namespace GasMirror.Core
{
    internal enum ShapeKind : byte
    {
        /// <summary>Everything within Radius of the origin.</summary>
        Sphere,
        /// <summary>The part of that sphere within Angle/2 degrees of the direction.</summary>
        Cone,
        /// <summary>Runs Length forward from the origin. Its Width and Height are centred on the origin.</summary>
        Box,
        /// <summary>Everything within Radius of a line that runs Length forward from the origin.</summary>
        Ray,
    }

    /// <summary>An area of effect, placed by an origin and a direction.</summary>
    internal struct Shape
    {
        public ShapeKind Kind;
        public Value Radius, Angle, Length, Width, Height;

        /// <summary>Whether the shape meets a spherical body. dir may have any length; zero means forward.</summary>
        public readonly bool Touches(Vec origin, Vec dir, Vec center, Value radius)
        {
            Vec offset = center - origin;
            dir = dir.OrForward();
            switch (Kind)
            {
                case ShapeKind.Sphere:
                    return offset.Len() <= Radius + radius;
                case ShapeKind.Cone:
                    return offset.Len() <= Radius + radius && WithinAngle(offset, dir.ToFine(), radius);
                case ShapeKind.Box:
                    Vec local = Frame.Look(dir).Local(offset), half = Corner();
                    Vec nearest = local.AtLeast(new Vec(-half.X, -half.Y, 0)).AtMost(half);
                    return local.Dist(nearest) <= radius;
                default:
                    Vec unit = dir.ToFine();
                    return GapToLine(offset.Along(unit), offset.Across(unit), Length.Raw) <= Radius + radius;
            }
        }

        /// <summary>The radius of a sphere about the origin that holds the shape.</summary>
        public readonly Value Reach()
        {
            if (Kind == ShapeKind.Ray) return Length + Radius;
            if (Kind != ShapeKind.Box) return Radius;
            Vec corner = Corner();
            long reach = corner.Len().Raw;
            return Value.FromRaw((ulong)(reach * reach) < corner.Squares() ? reach + 1 : reach);
        }

        // The distance from a point of a plane to the part of the first axis from 0 to length.
        private static Value GapToLine(long along, long across, long length) =>
            Vec.FromRaw(along - Math.Max(Math.Min(along, length), 0), across, 0).Len();

        // The far top right corner of a box, in its own frame.
        private readonly Vec Corner()
        {
            Vec half = new Vec(Width, Height, 0).Half();
            return new Vec(half.X, half.Y, Length);
        }

        // Whether a body is inside the cone's angle or touches its side. It works in the plane through the axis and
        // the body, turned so that the side of the cone lies along the first axis.
        private readonly bool WithinAngle(Vec offset, Vec unit, Value radius)
        {
            if (Angle.Raw >= Fine.FullTurn - 1) return true;
            (long sin, long cos) = Fine.SinCos(Fine.MulDiv(Math.Max(Angle.Raw, 0), 1, 2));
            long along = offset.Along(unit), across = offset.Across(unit);
            long outside = across * cos - along * sin;
            return outside < 0 || GapToLine(Fine.Unfine(along * cos + across * sin), Fine.Unfine(outside), Radius.Raw) <= radius;
        }
    }
}
