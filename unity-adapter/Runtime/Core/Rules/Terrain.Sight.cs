#nullable enable

namespace GasMirror.Core
{
    // What a terrain does to sight, aim, shapes and shots. All their positions are at the feet.
    internal sealed partial class Terrain
    {
        /// <summary>How far above its ends a line of sight or a shot runs, in a level.</summary>
        public static Value Waist => Value.One;

        /// <summary>Keeps what happens at an impact on the near side of the wall.</summary>
        public static Value WallGap => Value.FromRaw(Value.Scale / 100);

        /// <summary>How far above its position a shot meets walls.</summary>
        public Value ShotHeight => HasLevel ? Waist : Value.Zero;

        /// <summary>Whether nothing hides two places from each other.</summary>
        public bool Sees(Vec from, Vec to) => Clear(Eye(from), Eye(to));

        /// <summary>
        /// The place that is meant by aiming at a point. One at the height of the origin is on the floor that leads
        /// there, and one under every floor is on the lowest.
        /// </summary>
        public Vec Aim(Vec origin, Vec point)
        {
            if (!HasLevel || point == origin) return point;
            if (point.Y == origin.Y)
            {
                Vec end = Follow(origin, point, ShotGait, out bool onFloor);
                if (onFloor) return end;
            }
            return Unbury(point).Clamp();
        }

        /// <summary>The unit vector from one place to another. It is level if the floor leads there, which then gives the height.</summary>
        public Vec Heading(Vec from, Vec to)
        {
            Vec way = to - from;
            if (!HasLevel || way.Y == Value.Zero || way.Flat().IsZero()) return way.Unit();
            Vec end = Follow(from, to, ShotGait, out bool onFloor);
            return onFloor && (end.Y - to.Y).Abs() <= GroundSlack ? way.Flat().Unit() : way.Unit();
        }

        /// <summary>Whether a shape meets a body, hidden or not. In a level, a sphere or a level shape also lies along the floor.</summary>
        public bool Touches(in Shape shape, Vec origin, Vec dir, Vec at, Value radius)
        {
            if (shape.Touches(origin, dir, at, radius)) return true;
            bool liesAlongFloor = HasLevel && (dir.Y == Value.Zero || shape.Kind == ShapeKind.Sphere);
            if (!liesAlongFloor || !shape.Touches(origin, dir, WithHeight(at, origin.Y), radius)) return false;
            Vec floor = Follow(origin, at, ShotGait, out bool onFloor);
            return onFloor && shape.Touches(origin, dir, Raised(at, origin.Y - floor.Y), radius);
        }

        /// <summary>Whether a shot that faces so rises and falls with the floor.</summary>
        public bool FollowsFloor(Vec facing) => facing.Y == Value.Zero && HasLevel;

        /// <summary>The way for a homing shot to turn: straight to its target, or along the floor while that is hidden.</summary>
        public Vec Pursue(Vec from, Vec target)
        {
            Vec way = target - from;
            return HasLevel && !way.Flat().IsZero() && Stops(from, target) ? way.Flat() : way;
        }

        /// <summary>Where a shot gets to in a distance, if nothing stops it.</summary>
        public Vec Ahead(Vec from, Vec facing, Value distance)
        {
            Vec to = (from + facing.WithLen(distance)).Clamp();
            return FollowsFloor(facing) && to != from ? Follow(from, to, ShotGait, out _) : to;
        }

        /// <summary>Whether something is in a shot's straight way.</summary>
        public bool Stops(Vec from, Vec to) => !Clear(Raised(from, ShotHeight), Raised(to, ShotHeight));

        /// <summary>How far a shot gets on a straight way. It ends just short of what stops it.</summary>
        public Vec Reach(Vec from, Vec to)
        {
            (from, to) = (Raised(from, ShotHeight), Raised(to, ShotHeight));
            to = Floors.Reach(from, Walls.Reach(from, to, WallGap), WallGap);
            return Raised(to, -ShotHeight);
        }

        /// <summary>Where a shot acts. One that dives is under the floor before it is stopped, and acts on it.</summary>
        public Vec Impact(Vec at)
        {
            if (!HasLevel) return at;
            Value above = Waist + Value.FromRaw(Solid.Skin);
            if (Walls.Footing(at, above, Value.Zero, out Value height)) return WithHeight(at, height);
            return Floors.Footing(at, above, GroundSlack, out height) ? WithHeight(at, height + GroundSlack) : at;
        }

        // Whether a line touches neither a wall nor the ground mesh.
        private bool Clear(Vec from, Vec to) => Walls.Clear(from, to) && Floors.Clear(from, to);

        // Where a place sees from, and is seen: at its waist, or under a ceiling that is lower.
        private Vec Eye(Vec at)
        {
            if (!HasLevel) return at;
            Vec knee = Raised(at, Step), waist = Raised(at, Waist);
            if (Clear(knee, waist)) return waist;
            // What passes over one who stands on the ground mesh is the real surface.
            if (GroundUnder(at, WallGap, WallGap, out _)) return waist;
            waist = Walls.Reach(knee, waist, WallGap);
            bool onSolid = Walls.Footing(at, Value.Zero, Step, out _); // the ground mesh may bridge a dip in that
            return onSolid ? waist : Floors.Reach(knee, waist, WallGap);
        }
    }
}
