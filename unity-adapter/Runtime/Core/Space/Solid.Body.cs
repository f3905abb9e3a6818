#nullable enable
using System;

namespace GasMirror.Core
{
    // A body is a sphere about its position, which is also where its feet are. So a wall that is underfoot (a floor, a
    // kerb, a slope) stops only the position itself, and any other wall stops the whole sphere. All numbers here are raw.
    internal sealed partial class Solid
    {
        // How far above a body's feet a wall may rise and still be underfoot. It is Unity's default step offset.
        public const long Step = Value.Scale * 3 / 10;
        // The cosine of the steepest slope that is underfoot: 60 degrees.
        public const long SlopeCos = Fine.One / 2;
        // How much closer than it started a body may come to a wall, so that rounding cannot stop it along one.
        public const long Graze = Value.Scale / 500;
        // How deep a body may be in a wall and count as touching it.
        public const long OverlapSlack = Value.Scale / 200;
        // Twice what the longest grazing approach takes. Only sizes past the limit could need more.
        public const int MaxRounds = 64;

        public bool Overlaps(Vec at, long bodyRadius)
        {
            long gap = Gap(at);
            return gap <= 0 || (gap < bodyRadius - OverlapSlack && !Underfoot(at));
        }

        /// <summary>Reports whether the solid stops a body on a path, and how far the body gets.</summary>
        public bool Stops(in Segment path, long bodyRadius, out long dist)
        {
            bodyRadius = Math.Max(bodyRadius, Graze); // even a point stays off the surface
            bool meets = Cast(path).First(out Value surface);
            // What a body stands on must not let it down through a crack.
            bool passesUnder = !meets && path.To.Y.Raw < bottom && path.From.Y.Raw >= bottom;
            long clearance = passesUnder ? bodyRadius : Math.Min(bodyRadius, Gap(path.From));
            if (Approach(path, Math.Max(clearance - Graze, 0), out _))
            {
                Approach(path, bodyRadius, out dist);
                if (passesUnder || !Underfoot(path.At(dist))) return true;
            }
            dist = Math.Max(surface.Raw - Graze, 0);
            return meets;
        }

        /// <summary>Whether the surface at a point is gentle enough to walk on.</summary>
        public bool WalkableAt(Vec surface) => Normal(surface + Vec.FromRaw(0, Skin, 0)).Y.Raw >= SlopeCos;

        // The way to a point from the nearest one of the core, in the solid's frame. The core is the box, or the axis of the capsule.
        private Vec Away(Vec point)
        {
            Vec local = frame.Local(point - Center);
            return local - local.AtLeast(default(Vec) - half).AtMost(half);
        }

        // The distance to a point. It is not positive for a point inside.
        private long Gap(Vec point) => Away(point).Len().Raw - radius;

        // The fine direction to a point, or zero for a point in the core.
        private Vec Normal(Vec point) => frame.World(Away(point).ToFine());

        private bool Underfoot(Vec at) => top <= at.Y.Raw + Step || Normal(at).Y.Raw >= SlopeCos;

        // Reports whether a point comes within clearance of the solid along a path, and how far it gets before.
        // The solid lies wholly behind the plane through its nearest point, so each round can go straight to that plane.
        private bool Approach(in Segment path, long clearance, out long dist)
        {
            Vec heading = frame.Local((path.To - path.From).ToFine());
            dist = 0;
            for (int round = 0; round < MaxRounds; round++)
            {
                Vec away = Away(path.At(dist));
                long gap = away.Len().Raw - radius - clearance;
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
