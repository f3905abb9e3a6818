#nullable enable
using System;
using GasMirror.Core;

namespace GasMirror
{
    /// <summary>
    /// A position or a direction on Unity's axes: x right, y up, z forward.
    /// Each coordinate of a position stays within 50,000 units of the origin.
    /// </summary>
    internal readonly partial struct Vec : IEquatable<Vec>
    {
        // The widest coordinate for which three squares fit a ulong, and a cross product a long.
        private const int SquareBits = 31;

        /// <summary>Makes a vector of its coordinates.</summary>
        public Vec(Value x, Value y, Value z)
        {
            X = x;
            Y = y;
            Z = z;
        }

        /// <summary>The coordinate to the right.</summary>
        public Value X { get; }

        /// <summary>The coordinate upward.</summary>
        public Value Y { get; }

        /// <summary>The coordinate forward.</summary>
        public Value Z { get; }

        /// <summary>The unit vector at yaw 0.</summary>
        internal static Vec Forward => new Vec(0, 0, 1);

        /// <summary>Bounds every coordinate, length and radius. Within twice the limit nothing overflows.</summary>
        internal static Value Limit => 50000;

        /// <summary>Returns the nearest vector.</summary>
        /// <exception cref="ArgumentOutOfRangeException">A coordinate is NaN, infinite or too large for a <see cref="Value"/>.</exception>
        public static Vec FromFloats(float x, float y, float z) => new Vec(Value.FromFloat(x), Value.FromFloat(y), Value.FromFloat(z));

        /// <summary>Adds two vectors.</summary>
        public static Vec operator +(Vec v, Vec w) => new Vec(v.X + w.X, v.Y + w.Y, v.Z + w.Z);

        /// <summary>Subtracts w from v.</summary>
        public static Vec operator -(Vec v, Vec w) => new Vec(v.X - w.X, v.Y - w.Y, v.Z - w.Z);

        /// <summary>Whether two vectors are equal.</summary>
        public static bool operator ==(Vec v, Vec w) => v.X == w.X && v.Y == w.Y && v.Z == w.Z;

        /// <summary>Whether two vectors differ.</summary>
        public static bool operator !=(Vec v, Vec w) => !(v == w);

        /// <summary>Returns the length, rounded down.</summary>
        public Value Len()
        {
            int excess = BitLen() - SquareBits;
            return Value.FromRaw(excess <= 0 ? Fine.Sqrt(Squares()) : Fine.MulDiv(Fine.Sqrt(Rescaled().Squares()), 1L << excess, 1));
        }

        /// <summary>Returns the distance to another point, rounded down.</summary>
        public Value Dist(Vec other) => (this - other).Len();

        /// <summary>Returns a vector of that length along this one, reversed if the length is negative. Zero stays zero.</summary>
        public Vec WithLen(Value length)
        {
            if (IsZero()) return this;
            Vec v = Rescaled();
            return v.Ratio(length.Raw, Fine.Sqrt(v.Squares()));
        }

        /// <inheritdoc/>
        public bool Equals(Vec other) => this == other;

        /// <inheritdoc/>
        public override bool Equals(object? obj) => obj is Vec other && this == other;

        /// <inheritdoc/>
        public override int GetHashCode() => ((X.Raw * 31 + Y.Raw) * 31 + Z.Raw).GetHashCode();

        /// <summary>Returns the exact coordinates, as "(x, y, z)".</summary>
        public override string ToString() => $"({X}, {Y}, {Z})";

        internal static Vec FromRaw(long x, long y, long z) => new Vec(Value.FromRaw(x), Value.FromRaw(y), Value.FromRaw(z));

        internal static Vec Splat(Value n) => new Vec(n, n, n);

        /// <summary>The point num/den of the way from a to b. It is b from den on, and otherwise a up to 0.</summary>
        internal static Vec Lerp(Vec a, Vec b, long num, long den) => num >= den ? b : num <= 0 ? a : a + (b - a).Ratio(num, den);

        /// <summary>How far a point travels toward to before it first touches a sphere: 0 if it starts inside.</summary>
        internal static bool Sweep(Vec from, Vec to, Vec center, Value radius, out Value dist) =>
            new Segment(from, to).InSphere(center, radius.Raw).First(out dist);

        internal Vec Flat() => new Vec(X, 0, Z);

        internal Vec Unit() => WithLen(Value.One);

        internal bool Valid() => this == Clamp();

        internal Vec Clamp() => AtLeast(Splat(-Limit)).AtMost(Splat(Limit));

        internal bool IsZero() => this == default;

        internal Vec AtLeast(Vec w) => new Vec(Value.Max(X, w.X), Value.Max(Y, w.Y), Value.Max(Z, w.Z));

        internal Vec AtMost(Vec w) => new Vec(Value.Min(X, w.X), Value.Min(Y, w.Y), Value.Min(Z, w.Z));

        internal Vec Abs() => new Vec(X.Abs(), Y.Abs(), Z.Abs());

        /// <summary>Rounds up, so that a box is never smaller than its size.</summary>
        internal Vec Half() => Abs().Ratio(1, 2);

        internal Vec Ratio(long num, long den) =>
            FromRaw(Fine.MulDiv(X.Raw, num, den), Fine.MulDiv(Y.Raw, num, den), Fine.MulDiv(Z.Raw, num, den));

        internal ulong Squares() => (ulong)(X.Raw * X.Raw) + (ulong)(Y.Raw * Y.Raw) + (ulong)(Z.Raw * Z.Raw);

        private int BitLen() => Bits.Len64((ulong)(X.Abs().Raw | Y.Abs().Raw | Z.Abs().Raw));

        // Keeps the direction and makes the largest coordinate SquareBits wide, so that even a tiny vector has a precise length.
        private Vec Rescaled()
        {
            int shift = SquareBits - BitLen();
            if (shift >= 0) return FromRaw(X.Raw << shift, Y.Raw << shift, Z.Raw << shift);
            long step = 1L << -shift;
            return FromRaw(X.Raw / step, Y.Raw / step, Z.Raw / step);
        }
    }
}
