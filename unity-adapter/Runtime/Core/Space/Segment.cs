#nullable enable
using System;

namespace GasMirror.Core
{
    /// <summary>
    /// The part of a segment that lies in a convex solid, as raw distances from its start. Intersecting stretches, and
    /// never sampling points, is what keeps thin walls solid.
    /// </summary>
    internal readonly struct Stretch
    {
        public readonly long Enter, Exit;

        public Stretch(long enter, long exit)
        {
            Enter = enter;
            Exit = exit;
        }

        public static Stretch Nowhere => new Stretch(long.MaxValue, -long.MaxValue);

        public bool Empty => Enter > Exit;

        public Stretch And(Stretch other) => new Stretch(Math.Max(Enter, other.Enter), Math.Min(Exit, other.Exit));

        public Stretch Earlier(Stretch other) => Empty || (!other.Empty && other.Enter < Enter) ? other : this;

        public bool First(out Value dist)
        {
            dist = Value.FromRaw(Empty ? 0 : Enter);
            return !Empty;
        }
    }

    /// <summary>A segment carries its length, so that it keeps the same scale of distances in every frame.</summary>
    internal readonly struct Segment
    {
        private readonly Vec from, to;
        private readonly long length;

        public Segment(Vec from, Vec to) : this(from, to, from.Dist(to).Raw) { }

        private Segment(Vec from, Vec to, long length)
        {
            this.from = from;
            this.to = to;
            this.length = length;
        }

        public Vec From => from;

        public Vec To => to;

        public long Length => length;

        /// <summary>The point at a raw distance from the start.</summary>
        public Vec At(long dist) => Vec.Lerp(from, to, dist, length);

        public Segment Local(Vec origin, in Frame frame) => new Segment(frame.Local(from - origin), frame.Local(to - origin), length);

        public Stretch InBox(Vec low, Vec high) => InSlab(from.X.Raw, to.X.Raw, low.X.Raw, high.X.Raw)
            .And(InSlab(from.Y.Raw, to.Y.Raw, low.Y.Raw, high.Y.Raw))
            .And(InSlab(from.Z.Raw, to.Z.Raw, low.Z.Raw, high.Z.Raw));

        public Stretch InSphere(Vec center, long radius)
        {
            Stretch inside = Stretch.Nowhere;
            Vec offset = center - from, unit = (to - from).ToFine();
            long gap = offset.Across(unit);
            if (gap <= radius && length > 0)
            {
                long middle = offset.Along(unit), half = Fine.Sqrt((ulong)(radius - gap) * (ulong)(radius + gap));
                var chord = new Stretch(Math.Max(middle - half, 0), Math.Min(middle + half, length));
                if (!chord.Empty) inside = chord;
            }
            // The ends are tested directly, so that rounding in the chord cannot disagree with Dist.
            if (offset.Len().Raw <= radius) inside = new Stretch(0, Math.Max(inside.Exit, 0));
            if (center.Dist(to).Raw <= radius) inside = new Stretch(Math.Min(inside.Enter, length), length);
            return inside;
        }

        /// <summary>For a cylinder about the y axis that runs from -halfHeight to halfHeight.</summary>
        public Stretch InCylinder(long radius, long halfHeight)
        {
            var shadow = new Segment(from.Flat(), to.Flat());
            Stretch inside = shadow.InSphere(default, radius);
            if (inside.Empty) return Stretch.Nowhere;
            inside = shadow.length == 0
                ? new Stretch(inside.Enter, length)
                : new Stretch(Fine.MulDiv(inside.Enter, length, shadow.length), Fine.MulDiv(inside.Exit, length, shadow.length));
            return inside.And(InSlab(from.Y.Raw, to.Y.Raw, -halfHeight, halfHeight));
        }

        // Where one coordinate, which runs from a to b along the segment, is within low and high.
        private Stretch InSlab(long a, long b, long low, long high)
        {
            if (Math.Max(a, b) < low || Math.Min(a, b) > high) return Stretch.Nowhere;
            if (a > b) (a, b, low, high) = (-a, -b, -high, -low);
            return new Stretch(
                a < low ? Fine.MulDiv(low - a, length, b - a) : 0,
                b > high ? Fine.MulDiv(high - a, length, b - a) : length);
        }
    }
}
