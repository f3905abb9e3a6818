#nullable enable

namespace GasMirror.Core
{
    /// <summary>
    /// Takes a body a step along the ground, as Go's internal/engine/move does. On a mesh a body is a point, since its radius
    /// is baked in. Against obstacles it is a circle. It slides along both, and never meets another body. Distances are
    /// measured from above. A motor keeps only storage from one call to the next.
    /// </summary>
    internal sealed class Motor
    {
        // Bounds the waypoints that one step passes.
        private const int MaxLegs = 8;

        // Bounds the distance of one step.
        private static readonly Value MaxStep = 8;
        // A waypoint is reached within this radius, unless it is on another floor.
        private static readonly Value ArrivalRadius = Value.FromRaw(Value.Scale / 50), ArrivalHeight = Obstacle.Headroom;
        // How near the start of a link a body must be to take it unasked. A ladder, which has no direction, is nearer.
        private static readonly Value LinkReach = Value.FromRaw(Value.Scale * 3 / 2), LadderReach = Value.FromRaw(Value.Scale * 3 / 4);
        // The cosine of the widest angle between a body's direction and a link that it takes: 45 degrees.
        private static readonly Value LinkCos = Value.FromRaw(Value.Scale * 707 / 1000);

        private readonly Surface surface = new Surface();
        private Pose body;
        private Walk walk = null!;

        /// <summary>Returns the pose of a body that has gone as far as a distance along its walk.</summary>
        public Pose Step(in Pose from, Value radius, Walk walk, Value distance, Terrain terrain)
        {
            surface.Of(terrain, radius);
            body = from;
            this.walk = walk;
            distance = Value.Min(distance, MaxStep);
            if (distance > Value.Zero && walk.Path.Count > 0) FollowPath(distance);
            else if (distance > Value.Zero && !walk.Direction.IsZero()) FollowDirection(distance);
            Face(walk.Look.ToVec());
            return body;
        }

        /// <summary>Returns where a dash ends: on the straight way along the ground, at the first edge or obstacle.</summary>
        public Vec Travel(Vec from, Vec to, Value radius, Terrain terrain) => surface.Of(terrain, radius).Travel(from, to);

        /// <summary>Returns where a body is that a dash takes from one point toward another. Travel has found the way clear.</summary>
        public Vec Along(Vec from, Vec to, Terrain terrain) => surface.Of(terrain, Value.Zero).Along(from, to);

        /// <summary>Returns a place near at that is on the ground and in no obstacle: at itself, if it can.</summary>
        public Vec Place(Vec at, Value radius, Terrain terrain) => surface.Of(terrain, radius).Place(at);

        /// <summary>Reports whether a body that stands there is exactly at a destination, whose height only chooses the floor.</summary>
        public static bool IsAt(Vec stands, Vec destination, Terrain terrain)
        {
            bool onItsFloor = terrain.Mesh == null || (stands.Y - destination.Y).Abs() <= ArrivalHeight;
            return onItsFloor && stands.Flat() == destination.Flat();
        }

        private void Face(Vec way)
        {
            way = way.Flat();
            if (!way.IsZero()) body.Facing = way.Unit();
        }

        private void FollowDirection(Value distance)
        {
            Direction direction = walk.Direction;
            Face(direction.ToVec());
            body.Position = surface.Slide(body.Position, (body.Position + direction.Offset(distance)).Clamp(), out bool atEdge);
            if (atEdge) TakeLink(direction.Unit());
        }

        // Starts across the nearest link that leads on from an edge in about a direction.
        private void TakeLink(Vec direction)
        {
            Value nearest = Value.MaxValue;
            Vec to = default;
            foreach (GroundLink link in surface.Mesh!.Links(body.Position, LinkReach))
            {
                Value distance = body.Position.Dist(link.From);
                if (distance >= nearest || !LeadsOn(link, distance, direction) || !surface.IsOpen(body.Position, link.To)) continue;
                (nearest, to) = (distance, link.To);
            }
            if (nearest == Value.MaxValue) return;
            walk.Follow(new Waypoint { At = to, Link = true });
            walk.Crossing = true;
        }

        private static bool LeadsOn(in GroundLink link, Value distance, Vec direction)
        {
            Vec way = (link.To - link.From).Flat();
            bool isLadder = way.Len().Raw < LadderReach.Raw / 2;
            if (isLadder) return distance <= LadderReach;
            way = way.Unit();
            return way.X * direction.X + way.Z * direction.Z >= LinkCos;
        }

        private void FollowPath(Value distance)
        {
            for (int leg = 0; leg < MaxLegs; leg++)
            {
                Waypoint next = walk.Path[0];
                Face(next.At - body.Position);
                Value used;
                bool arrived = next.Link ? Cross(next.At, distance, out used) : Approach(next.At, distance, out used);
                if (!arrived) return;
                walk.DropWaypoint();
                distance -= used;
                if (distance <= Value.Zero || walk.Path.Count == 0) return;
            }
        }

        // Walks toward a waypoint, and reports whether it got there.
        private bool Approach(Vec to, Value distance, out Value length)
        {
            Vec way = (to - body.Position).Flat();
            length = way.Len();
            if (walk.Secret && FollowBearing(way, distance)) return false;
            if (length > distance)
            {
                body.Position = surface.Slide(body.Position, body.Position + way.WithLen(distance), out _);
                return false;
            }
            body.Position = surface.Slide(body.Position, to, out _);
            Vec left = to - body.Position;
            bool onItsFloor = surface.Mesh == null || left.Y.Abs() <= ArrivalHeight;
            return onItsFloor && left.Flat().Len() <= ArrivalRadius;
        }

        // Takes a step that a direction would take too, and reports whether there is one. It keeps to a bearing
        // for as long as that leads near enough to the end of the way.
        private bool FollowBearing(Vec way, Value distance)
        {
            Direction bearing = walk.Bearing;
            walk.Bearing = default;
            Value length = way.Len();
            if (length <= distance) return false;
            Value miss = way.Dist(bearing.ToVec().WithLen(length));
            if (miss > Value.Max(Value.FromRaw(length.Raw / Direction.Full), ArrivalRadius)) bearing = Direction.Of(way.Unit());
            Vec to = (body.Position + bearing.Offset(distance)).Clamp();
            Vec end = surface.Slide(body.Position, to, out bool atEdge);
            if (atEdge || end.Flat() != to.Flat()) return false;
            body.Position = end;
            walk.Bearing = bearing;
            Face(bearing.ToVec());
            return true;
        }

        // Goes straight along a link, and reports whether it got to the end. Once begun, nothing stops that.
        private bool Cross(Vec to, Value distance, out Value length)
        {
            length = body.Position.Dist(to);
            if (!walk.Crossing && !surface.IsOpen(body.Position, to)) return false;
            walk.Crossing = true;
            body.Position = Vec.Lerp(body.Position, to, distance.Raw, length.Raw);
            return length <= distance;
        }
    }
}
