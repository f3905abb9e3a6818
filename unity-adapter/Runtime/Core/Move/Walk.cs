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

        public Direction Direction, Look;
        public readonly Slice<Waypoint> Path = new Slice<Waypoint>(firstCapacity: 16); // what is left of it
        /// <summary>The body is on the link to its first waypoint, and must get there before all else.</summary>
        public bool Crossing;
        /// <summary>A player chose the destination, which the others must not learn.</summary>
        public bool Secret;
        /// <summary>What a body with a secret path walks each leg by. It is zero while the body does anything else.</summary>
        public Direction Bearing;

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
        }

        public void Steer(in MotorInput input)
        {
            Direction = input.Direction;
            Look = input.Look;
            Secret |= input.Order == Order.GoTo;
            switch (input.FullOrder)
            {
                case Order.Halt: Halt(); break;
                case Order.GoTo when EndsNear(input.Destination): Last.At = input.Destination; break;
                case Order.GoTo: Follow(new Waypoint { At = input.Destination }); break;
            }
        }

        /// <summary>Drops the path, from the end of any link that the body is on.</summary>
        public void Halt()
        {
            Path.Resize(Crossing ? 1 : 0);
            Bearing = default;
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

        // Reports whether the path is likely to serve for a destination that has drifted, as a held pointer's does.
        private bool EndsNear(Vec destination)
        {
            const int drift = 2;
            return Path.Count > 0 && !Last.Link && Last.At.Dist(destination) <= drift;
        }
    }
}
