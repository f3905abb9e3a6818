#nullable enable

namespace GasMirror.Core
{
    /// <summary>A terrain as one body walks it.</summary>
    internal sealed partial class Surface
    {
        // Bounds the tries at easing a body out of a corner.
        private const int MaxPushes = 6;

        // The least that a body is taken to have, which bounds the strides in a step.
        private static readonly Value MinRadius = Value.FromRaw(Value.Scale / 10);
        // How deep a body may be in an obstacle and count as touching it.
        private static readonly Value Slack = Value.FromRaw(Value.Scale / 500);

        private readonly Slice<Obstacle> obstacles = Slice<Obstacle>.Reserved(16);
        private Terrain terrain = null!;
        private Value radius;

        /// <summary>Null on flat ground.</summary>
        public Ground? Mesh => terrain.Mesh;

        // The longest move that cannot take a body halfway through an obstacle.
        private Value Stride => Value.FromRaw(radius.Raw / 2);

        /// <summary>Makes this the surface of another terrain or body, and returns it.</summary>
        public Surface Of(Terrain terrain, Value radius)
        {
            this.terrain = terrain;
            this.radius = Value.Max(radius, MinRadius);
            return this;
        }

        /// <summary>Moves along the ground, its edges and obstacles.</summary>
        public Vec Slide(Vec from, Vec to, out bool atEdge)
        {
            Vec way = (to - from).Flat();
            Value length = way.Len();
            bool clearAllRound = Nearest(from, length).Gap >= length;
            if (clearAllRound)
            {
                // On a slope, an obstacle that was overhead at the start may be in the way at the end.
                Vec reached = Glide(from, to, out atEdge);
                if (reached.Y == from.Y || IsFree(reached)) return reached;
            }
            atEdge = false;
            Vec end = from, done = default;
            long strides = length.Raw / Stride.Raw + 1;
            for (long i = 0; i < strides; i++)
            {
                Vec part = Vec.Lerp(default, way, i + 1, strides);
                end = StrideBy(end, part - done, out atEdge);
                done = part;
            }
            return end;
        }

        // Returns the contact with the nearest obstacle, or a gap of reach if none is nearer.
        private Contact Nearest(Vec at, Value reach)
        {
            if (Mesh == null) at = new Vec(at.X, terrain.Ground, at.Z); // kerbs are no stairs
            var best = new Contact { Gap = reach };
            terrain.Obstacles.Obstacles(at, radius + reach, obstacles);
            foreach (ref Obstacle o in obstacles)
            {
                if (!o.Stops(at.Y)) continue;
                var c = new Contact { Gap = o.Gap(at, out Vec wayOut) - radius, Out = wayOut };
                if (c.Gap < reach && c.Before(best)) best = c;
            }
            return best;
        }

        private bool IsFree(Vec at) => Nearest(at, Value.Zero).Gap >= -Slack;

        // Moves along the ground and its edges, through any obstacle.
        private Vec Glide(Vec from, Vec to, out bool atEdge)
        {
            if (Mesh is Ground mesh) return mesh.Slide(from, to, out atEdge);
            atEdge = false;
            return OnFlatGround(to);
        }

        // Puts a point on the ground, or on a wall that is low enough to step onto.
        private Vec OnFlatGround(Vec at)
        {
            Value ground = terrain.Ground;
            at = new Vec(at.X, ground, at.Z);
            terrain.Obstacles.Obstacles(at, Obstacle.Step, obstacles);
            foreach (ref Obstacle o in obstacles)
            {
                if (o.Top <= at.Y || o.Top > ground + Obstacle.Step) continue;
                if (o.Gap(at, out _) <= Value.Zero) at = new Vec(at.X, o.Top, at.Z);
            }
            return at.Clamp();
        }

        // Makes a short move, and eases the body out of what that takes it into. If it cannot, it stays.
        private Vec StrideBy(Vec from, Vec offset, out bool atEdge)
        {
            Vec end = Glide(from, from + offset, out atEdge);
            Value length = offset.Len();
            for (int push = 0; push < MaxPushes; push++)
            {
                Contact c = Nearest(end, Value.Zero);
                if (c.Gap >= -Slack) return end;
                Value depth = -c.Gap;
                bool cameFromBelow = depth > length + Slack && IsFree(from);
                if (cameFromBelow)
                {
                    // A slope has led it up into what was overhead. It goes back only as far as it came, or it would bounce.
                    Vec back = from - end, outward = c.Out.Unit();
                    depth = Value.Max(back.X * outward.X + back.Z * outward.Z, Value.Zero);
                }
                Vec way = (end + c.Out.WithLen(depth) - from).Flat();
                if (way.Len() > length) way = way.WithLen(length); // or corners would speed it up
                end = Glide(from, from + way, out _);
            }
            // One that a wall has risen on may work its way out.
            Contact start = Nearest(from, Value.Zero);
            return start.Gap < -Slack && Nearest(end, Value.Zero).Gap > start.Gap ? end : from;
        }

        // How a body stands to an obstacle.
        private struct Contact
        {
            public Value Gap; // negative when they overlap
            public Vec Out;

            // Orders contacts fully, so that the order in which they are found decides nothing.
            public readonly bool Before(in Contact other)
            {
                if (Gap != other.Gap) return Gap < other.Gap;
                return Out.X != other.Out.X ? Out.X < other.Out.X : Out.Z < other.Out.Z;
            }
        }
    }
}
