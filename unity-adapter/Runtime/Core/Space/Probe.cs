#nullable enable
using System;
using Corner = GasMirror.Core.Facet.Corner;

namespace GasMirror.Core
{
    /// <summary>A box that moves along a straight line.</summary>
    internal readonly struct Probe
    {
        private readonly Vec from, heading, half;
        private readonly Vec least, most; // of all that it passes

        public Probe(Vec from, Vec to, Vec half)
        {
            this.from = from;
            this.half = half + Vec.Splat(Value.FromRaw(Solid.BoundsSlack));
            heading = to - from;
            least = from.AtMost(to) - this.half;
            most = from.AtLeast(to) + this.half;
        }

        /// <summary>Holds a body from its feet to the top of its trunk.</summary>
        public static Probe OfBody(in Segment path, Value radius)
        {
            var lift = new Vec(0, radius + Value.FromRaw(Solid.Step / 2), 0);
            return new Probe(path.From + lift, path.To + lift, new Vec(radius, lift.Y, radius));
        }

        /// <summary>Looks for an axis that separates its way from a box, which takes no division.</summary>
        public bool Meets(Corner low, Corner high)
        {
            if (low.X > most.X.Raw || high.X < least.X.Raw || low.Z > most.Z.Raw || high.Z < least.Z.Raw) return false;
            if (low.Y > most.Y.Raw || high.Y < least.Y.Raw) return false;
            Vec center = Vec.FromRaw((low.X + high.X) / 2 - from.X.Raw, (low.Y + high.Y) / 2 - from.Y.Raw, (low.Z + high.Z) / 2 - from.Z.Raw);
            long halfX = (high.X - low.X) / 2 + half.X.Raw, halfY = (high.Y - low.Y) / 2 + half.Y.Raw, halfZ = (high.Z - low.Z) / 2 + half.Z.Raw;
            long x = Math.Abs(heading.X.Raw), y = Math.Abs(heading.Y.Raw), z = Math.Abs(heading.Z.Raw);
            Vec off = center.Cross(heading).Abs();
            return off.Y.Raw <= halfX * z + halfZ * x && off.X.Raw <= halfY * z + halfZ * y && off.Z.Raw <= halfX * y + halfY * x;
        }
    }
}
