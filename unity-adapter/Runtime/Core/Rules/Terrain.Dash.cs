#nullable enable

namespace GasMirror.Core
{
    internal sealed partial class Terrain
    {
        /// <summary>
        /// How far a dash or knockback takes a body with no motor toward a place at its own height.
        /// In a level it follows the floor, and goes on level from a ledge.
        /// </summary>
        public Vec Dash(Vec from, Vec to, Value radius, out Stop stop)
        {
            if (!HasLevel) return Walls.Collide(from, to, radius, out stop);
            Vec goal = ShortOfUnseenWall(from, to, radius);
            stop = new Stop { Blocked = goal != to };
            // The body is carried a step above the floor, and so over stairs and crests.
            Vec feet = from, knee = Walls.Travel(from, Raised(from, Step), radius);
            Value lift = knee.Y - from.Y;
            (long strides, Value climb) = BodyGait.Over((goal - from).Flat().Len());
            for (long i = 0; i < strides; i++)
            {
                feet = WithHeight(Vec.Lerp(from, goal, i + 1, strides), feet.Y);
                Footing(feet, climb, climb, out Value height);
                feet = WithHeight(feet, height);
                knee = Walls.Collide(knee, Raised(feet, lift), radius, out Stop wall);
                if (!wall.Blocked) continue;
                stop = wall;
                break;
            }
            return SetDown(knee, Raised(knee, -lift), goal - from, radius).Clamp();
        }

        /// <summary>Where a dash has a body with no motor, num/den of the way between its ends.</summary>
        public Vec Along(Vec from, Vec to, long num, long den)
        {
            Vec at = Vec.Lerp(from, to, num, den);
            return HasLevel && num < den ? Follow(from, at, BodyGait, out _) : at;
        }

        // Lowers a body that was carried some way. If that has taken it over the edge of a low wall, it comes down before that.
        private Vec SetDown(Vec knee, Vec feet, Vec way, Value radius)
        {
            Vec end = Walls.Travel(knee, feet, radius);
            if ((end.Y - feet.Y).Raw <= Solid.Skin) return end;
            Vec back = Walls.Travel(knee, knee - way.Flat().WithLen(radius), radius);
            back = Walls.Travel(back, WithHeight(back, feet.Y), radius);
            return back.Y != feet.Y ? end : Walls.Travel(back, feet, radius);
        }

        // Ends a way at an edge of the ground mesh that is no ledge. In a level with no solids, that is all that shows of a wall.
        private Vec ShortOfUnseenWall(Vec from, Vec to, Value radius)
        {
            if (HasSolids || !GroundNear(from, GroundMargin + radius, out Vec start)) return to;
            Vec way = to - from;
            Vec edge = Mesh!.Trace(start, start + way, out bool blocked);
            if (!blocked) return to;
            bool goesOn = GoesOn(edge, edge + way.WithLen(GroundMargin + GroundMargin)) || GoesOn(edge, WithHeight(to, edge.Y));
            return goesOn ? to : WithHeight(edge, from.Y);
        }

        // Whether a place beyond an edge of the ground mesh has a lower floor, as a ledge does, or a wall underfoot.
        private bool GoesOn(Vec edge, Vec beyond)
        {
            bool isLower = Footing(beyond, Storey, AnyDepth, out Value height) && height < edge.Y - GroundSlack;
            return isLower || Walls.Footing(beyond, BodyGait.Climb, BodyGait.Climb, out _);
        }
    }
}
