#nullable enable
using System;

namespace GasMirror.Core
{
    /// <summary>A level vector in two bytes, as a stick gives it. A shorter one than Full walks more slowly.</summary>
    internal struct Direction
    {
        /// <summary>The length at full speed.</summary>
        public const long Full = 127;

        public sbyte X, Z;

        /// <summary>Takes a length of about 1, or more, as Full.</summary>
        public static Direction Of(Vec v)
        {
            v = v.Flat().Clamp();
            v = v.WithLen(Value.FromRaw(Math.Min((v.Len().Raw * Full + Value.Scale / 2) / Value.Scale, Full)));
            return new Direction { X = (sbyte)v.X.Raw, Z = (sbyte)v.Z.Raw };
        }

        public readonly bool IsZero() => X == 0 && Z == 0;

        public readonly bool Same(Direction other) => X == other.X && Z == other.Z;

        public readonly Vec ToVec() => Vec.FromRaw(X, 0, Z);

        /// <summary>Returns it with length 1, or zero.</summary>
        public readonly Vec Unit() => ToVec().Unit();

        /// <summary>Returns how far it takes a body that could walk that distance.</summary>
        public readonly Vec Offset(Value distance)
        {
            Vec v = ToVec();
            // Rounding may leave a full one a little short.
            if (v.Len().Raw >= Full - 1) return v.WithLen(distance);
            return Vec.FromRaw(X * distance.Raw / Full, 0, Z * distance.Raw / Full);
        }
    }

    /// <summary>What an input does to a path.</summary>
    internal enum Order : byte
    {
        /// <summary>Leaves it, unless the input has a direction.</summary>
        Keep,
        /// <summary>Makes it end at the destination, and leaves the search for a better one to the server.</summary>
        GoTo,
        /// <summary>Drops it.</summary>
        Halt,
    }

    /// <summary>What a body is told (move.Input in Go). It holds until the next.</summary>
    internal struct MotorInput
    {
        public Direction Direction;
        public Direction Look; // zero faces the way that it walks
        public Order Order;
        public Vec Destination; // of GoTo

        /// <summary>The order, with the halt that a direction implies.</summary>
        public readonly Order FullOrder => Order == Order.Keep && !Direction.IsZero() ? Order.Halt : Order;

        /// <summary>Returns one input that does what this and then next do.</summary>
        public readonly MotorInput Then(MotorInput next)
        {
            if (next.FullOrder == Order.Keep) (next.Order, next.Destination) = (FullOrder, Destination);
            return next;
        }
    }
}
