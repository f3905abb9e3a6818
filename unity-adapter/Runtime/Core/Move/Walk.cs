#nullable enable

namespace GasMirror.Core
{
    /// <summary>A corner of a path.</summary>
    internal struct Waypoint
    {
        public Vec At;
        /// <summary>The way to it leaves the ground.</summary>
        public bool Link;
    }

    /// <summary>Where a body is headed. A path comes before the direction.</summary>
    internal sealed class Walk
    {
        /// <summary>Bounds the waypoints of a path.</summary>
        public const int MaxPath = 1024;
        // How far a destination may move, as a held pointer's does, while the way to it is likely to serve still.
        private const int Drift = 2;

        public Direction Direction, Look;
        public readonly Slice<Waypoint> Path = new Slice<Waypoint>(firstCapacity: 16); // what is left of it
        /// <summary>The body is on the link to its first waypoint, and must get there before all else.</summary>
        public bool Crossing;
        /// <summary>A player chose the destination, which the others must not learn.</summary>
        public bool Secret;
        /// <summary>What a body with a secret path walks each leg by. It is zero while the body does anything else.</summary>
        public Direction Bearing;
        /// <summary>The server has found no path all the way to a player's Goal. It outlasts the walk along that path.</summary>
        public bool Short;
        public Vec Goal;

        /// <summary>Whether it takes a body anywhere.</summary>
        public bool Going => !Direction.IsZero() || Path.Count > 0;

        /// <summary>The end of a path that is not empty.</summary>
        public ref Waypoint Last => ref Path[Path.Count - 1];

        public void CopyFrom(Walk src)
        {
            Direction = src.Direction;
            Look = src.Look;
            Path.CopyFrom(src.Path);
            Crossing = src.Crossing;
            Secret = src.Secret;
            Bearing = src.Bearing;
            Short = src.Short;
            Goal = src.Goal;
        }

        public void Steer(in MotorInput input)
        {
            Direction = input.Direction;
            Look = input.Look;
            Secret |= input.Order == Order.GoTo;
            switch (input.FullOrder)
            {
                case Order.Halt: Halt(); break;
                case Order.GoTo when Short && Goal.Dist(input.Destination) <= Drift: Goal = input.Destination; break;
                case Order.GoTo when !Short && EndsNear(input.Destination): MoveEnd(input.Destination); break;
                case Order.GoTo: Follow(new Waypoint { At = input.Destination }); break;
            }
        }

        /// <summary>Drops the path, from the end of any link that the body is on.</summary>
        public void Halt()
        {
            Path.Resize(Crossing ? 1 : 0);
            Bearing = default;
            Short = false;
            Goal = default;
        }

        /// <summary>Replaces the path, from the end of any link that the body is on.</summary>
        public void Follow(in Waypoint point)
        {
            Halt();
            Path.Add(point);
        }

        /// <summary>Forgets the path, and any link.</summary>
        public void Clear()
        {
            Crossing = false;
            Halt();
        }

        public void DropWaypoint()
        {
            Path.RemoveAt(0);
            Crossing = false;
        }

        /// <summary>Reports whether an order to go to a destination would change nothing.</summary>
        public bool BoundFor(Vec destination) => Short ? Goal == destination : Path.Count > 0 && Last.At == destination;

        private bool EndsNear(Vec destination) => Path.Count > 0 && !Last.Link && Last.At.Flat().Dist(destination.Flat()) <= Drift;

        // Does to the path what the server's route is likely to.
        private void MoveEnd(Vec destination)
        {
            bool onItsFloor = (Last.At.Y - destination.Y).Abs() <= Obstacle.Headroom;
            Last.At = onItsFloor ? destination : new Vec(destination.X, Last.At.Y, destination.Z);
            Bearing = default;
        }
    }
}
