#nullable enable

namespace GasMirror.Core
{
    /// <summary>A level vector in two bytes, as a stick gives it.</summary>
    internal struct Direction
    {
        public sbyte X, Z;
    }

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
        public Direction Direction, Look;
        public readonly Slice<Waypoint> Path = new Slice<Waypoint>(); // what is left of it
        /// <summary>The body is on the link to its first waypoint, and must get there before all else.</summary>
        public bool Crossing;

        public void CopyFrom(Walk src)
        {
            Direction = src.Direction;
            Look = src.Look;
            Path.CopyFrom(src.Path);
            Crossing = src.Crossing;
        }
    }
}
