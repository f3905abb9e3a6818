#nullable enable
using System;

namespace GasMirror.Core
{
    internal enum WallKind : byte { BoxWall, SphereWall, CapsuleWall }

    /// <summary>A static solid, described as Unity describes a collider. The signs of sizes are ignored.</summary>
    internal struct Wall
    {
        public WallKind Kind;
        public Vec Center, Size, Rotation;
        public Value Radius, Height;
    }

    /// <summary>A wall prepared for casting: a box, or else a capsule whose straight part may have no length.</summary>
    internal sealed partial class Solid
    {
        // Far more than a cast can be off by, so the index never changes a result.
        public const long BoundsSlack = Value.Scale / 100;
        // How much lower than described every wall stands. What lies on a wall's top, give or take the
        // rounding of a NetworkTransform, is thus clear of it: feet, a line of sight, a shot.
        public const long Skin = Value.Scale / 50;

        public readonly Vec Center;

        private readonly bool isBox;
        private readonly Frame frame;
        private readonly Vec half; // of the box, or of the capsule's axis
        private readonly long radius;
        private readonly long bottom, top; // its lowest and highest points

        public Solid(in Wall wall)
        {
            isBox = wall.Kind == WallKind.BoxWall;
            Center = wall.Center - Vec.FromRaw(0, Skin, 0);
            frame = Frame.Euler(wall.Rotation);
            if (isBox) half = wall.Size.Half();
            else radius = wall.Radius.Abs().Raw;
            if (wall.Kind == WallKind.CapsuleWall) half = Vec.FromRaw(0, Math.Max(Fine.MulDiv(wall.Height.Abs().Raw, 1, 2) - radius, 0), 0);
            (Vec low, Vec high) = Bounds();
            bottom = low.Y.Raw + BoundsSlack;
            top = high.Y.Raw - BoundsSlack;
        }

        /// <summary>The corners of an axis-aligned box around the solid.</summary>
        public (Vec Low, Vec High) Bounds()
        {
            Vec extent = Vec.Splat(Value.FromRaw(radius) + Value.FromRaw(BoundsSlack))
                + frame.Right.Abs().Ratio(half.X.Raw, Fine.One)
                + frame.Up.Abs().Ratio(half.Y.Raw, Fine.One)
                + frame.Forward.Abs().Ratio(half.Z.Raw, Fine.One);
            return (Center - extent, Center + extent);
        }

        /// <summary>A stretch that starts where the path first touches the solid.</summary>
        public Stretch Cast(in Segment path)
        {
            if (!isBox && half.Y.Raw == 0) return path.InSphere(Center, radius);
            Segment local = path.Local(Center, frame);
            Vec opposite = default(Vec) - half;
            if (isBox) return local.InBox(opposite, half);
            return local.InCylinder(radius, half.Y.Raw).Earlier(local.InSphere(half, radius)).Earlier(local.InSphere(opposite, radius));
        }
    }
}
