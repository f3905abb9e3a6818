#nullable enable

namespace GasMirror.Core
{
    // Finds a terrain's floors. They are of three kinds: the tops of walls, the ground mesh and the flat ground.
    internal sealed partial class Terrain
    {
        // Bounds the work of following a floor. A longer way takes longer strides.
        private const long MaxStrides = 256;

        /// <summary>Whether a loaded scene has a ground mesh or solids. With none, all is measured at the feet and in straight lines.</summary>
        public bool HasLevel => Mesh != null || HasSolids;

        // How far a ground mesh may lie above or below the surface that it was baked from.
        private static Value GroundSlack => Value.FromRaw(Value.Scale / 2);
        // How far short of a ledge or a wall a ground mesh may stop.
        private static Value GroundMargin => Value.FromRaw(Value.Scale * 3 / 4);
        // Less than the height between any two floors of a ground mesh.
        private static Value Storey => Value.FromRaw(Value.Scale * 7 / 4);
        private static Value AnyDepth => Vec.Limit + Vec.Limit;
        private static Value Step => Value.FromRaw(Solid.Step);

        // Both take a slope of 60 degrees. What a shot would clear at its waist, it rises over.
        private static Gait BodyGait => new Gait(Value.Scale / 4, Value.Scale / 2);
        private static Gait ShotGait => new Gait(Value.Scale / 2, Waist.Raw * 9 / 10);

        private Value Bottom => Bottomless ? -Vec.Limit : Ground;

        /// <summary>Returns a ground mesh as walls, lowered so that they are under whatever the mesh was baked from.</summary>
        public static Walls FloorsOf(Ground? ground)
        {
            Vec[] corners = ground?.Triangles() ?? System.Array.Empty<Vec>();
            for (int i = 0; i < corners.Length; i++) corners[i] = Raised(corners[i], -GroundSlack);
            return Walls.NewMesh(Triangle.Of(corners));
        }

        private static Vec WithHeight(Vec at, Value y) => new Vec(at.X, y, at.Z);

        private static Vec Raised(Vec at, Value by) => WithHeight(at, at.Y + by);

        // Finds the highest floor at a point's x and z, within a band about its height. With none, it gives the point's own.
        private bool Footing(Vec at, Value above, Value below, out Value height)
        {
            bool found = Walls.Footing(at, above, below, out height);
            if (GroundUnder(at, above, below, out Value ground) && (!found || ground > height)) (height, found) = (ground, true);
            bool flatInBand = !Bottomless && at.Y - below <= Ground && Ground <= at.Y + above;
            if (flatInBand && (!found || Ground > height)) (height, found) = (Ground, true);
            if (!found) height = at.Y;
            return found;
        }

        private bool GroundUnder(Vec at, Value above, Value below, out Value height)
        {
            height = default;
            return Mesh != null && Mesh.Under(at, above, below, out height);
        }

        private bool GroundNear(Vec at, Value reach, out Vec nearest)
        {
            nearest = at;
            return Mesh != null && Mesh.Nearest(at, reach, out nearest);
        }

        // Goes to a point's x and z, along the floor where there is one and level where there is none. Walls do not stop it.
        private Vec Follow(Vec from, Vec to, Gait gait, out bool onFloor)
        {
            (long strides, Value climb) = gait.Over((to - from).Flat().Len());
            Vec end = from;
            onFloor = false;
            for (long i = 0; i < strides; i++)
            {
                end = WithHeight(Vec.Lerp(from, to, i + 1, strides), end.Y);
                onFloor = Footing(end, climb, climb, out Value height);
                end = WithHeight(end, height);
            }
            return end.Clamp();
        }

        // Lifts a point that has no floor under it onto the one above.
        private Vec Unbury(Vec at)
        {
            at = WithHeight(at, Value.Max(at.Y, Bottom));
            if (Walls.Footing(at, Value.Zero, Step, out _)) return at;
            bool carried = Footing(at, GroundSlack, AnyDepth, out Value below);
            // The flat ground may be no more than a bound, under solids that are the terrain.
            bool onlyFlat = Mesh == null && !Walls.Footing(at, GroundSlack, AnyDepth, out _);
            if (carried && !onlyFlat) return WithHeight(at, Value.Max(at.Y, below));
            if (!FloorAbove(at, out Value above)) return at;
            Value depth = above - at.Y;
            // Where a mesh stops short of a wall, the floor above is the next storey's.
            bool besideGround = GroundNear(at, GroundMargin + GroundMargin, out _);
            if ((besideGround && depth > Storey) || (onlyFlat && depth > Value.Min(at.Y - below, Storey))) return at;
            return WithHeight(at, above);
        }

        // Finds the first floor that is over a point.
        private bool FloorAbove(Vec at, out Value height)
        {
            if (GroundUnder(at, AnyDepth, Value.Zero, out height)) return true;
            return Walls.Cast(at, WithHeight(at, Vec.Limit), out Value dist) && Walls.Footing(Raised(at, dist), Step, Value.Zero, out height);
        }

        // How often a floor is looked for on the way along it, and how far above or below the last. Both are raw.
        private readonly struct Gait
        {
            private readonly long stride, climb;

            public Gait(long stride, long climb)
            {
                this.stride = stride;
                this.climb = climb;
            }

            public Value Climb => Value.FromRaw(climb);

            // Divides a way of some length into even strides.
            public (long Strides, Value Climb) Over(Value length)
            {
                long strides = length.Raw / stride + 1;
                return strides <= MaxStrides ? (strides, Climb) : (MaxStrides, Value.FromRaw(climb * strides / MaxStrides));
            }
        }
    }
}
