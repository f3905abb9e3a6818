#nullable enable
using System;
using System.Globalization;
using GasMirror.Core;

namespace GasMirror
{
    /// <summary>
    /// A number with four decimal places, which gives the same bits on the server and on every client.
    /// Arithmetic stops at <see cref="MinValue"/> and <see cref="MaxValue"/> and never throws.
    /// </summary>
    internal readonly struct Value : IEquatable<Value>
    {
        /// <summary>The number of steps in <see cref="One"/>.</summary>
        public const long Scale = 10000;

        // The last double below MaxValue; doubles of this size are 0.125 apart.
        private const double LargestFloat = 922337203685477.5;

        private Value(long raw) => Raw = raw;

        /// <summary>The number as a count of steps of 0.0001.</summary>
        public long Raw { get; }

        /// <summary>The number 0.</summary>
        public static Value Zero => default;

        /// <summary>The number 1.</summary>
        public static Value One => new Value(Scale);

        /// <summary>The largest value, 922337203685477.5807.</summary>
        public static Value MaxValue => new Value(long.MaxValue);

        /// <summary>The smallest value. It mirrors <see cref="MaxValue"/>, so that every value can be negated.</summary>
        public static Value MinValue => new Value(-long.MaxValue);

        /// <summary>Returns the value with that many steps of 0.0001.</summary>
        public static Value FromRaw(long raw) => new Value(raw);

        /// <summary>Returns a whole number.</summary>
        public static Value FromInt(long number) => new Value(number).Times(Scale);

        /// <summary>Returns the nearest value, with halves away from zero.</summary>
        /// <exception cref="ArgumentOutOfRangeException">The number is NaN, infinite or too large.</exception>
        public static Value FromFloat(double number) => TryFromFloat(number, out Value value)
            ? value
            : throw new ArgumentOutOfRangeException(nameof(number), number, $"A value must be between {MinValue} and {MaxValue}.");

        /// <summary>Like <see cref="FromFloat"/>, but returns false where that throws.</summary>
        public static bool TryFromFloat(double number, out Value value)
        {
            value = default;
            if (double.IsNaN(number) || Math.Abs(number) > LargestFloat) return false;
            // Scaling only the fraction keeps large numbers exact.
            long whole = (long)number;
            value = new Value(whole * Scale + (long)Math.Round((number - whole) * Scale, MidpointRounding.AwayFromZero));
            return true;
        }

        /// <summary>Converts a whole number.</summary>
        public static implicit operator Value(int number) => new Value(number * Scale);

        /// <summary>Adds two values.</summary>
        public static Value operator +(Value v, Value w)
        {
            if (w.Raw > 0 && v.Raw > long.MaxValue - w.Raw) return MaxValue;
            if (w.Raw <= 0 && v.Raw < -long.MaxValue - w.Raw) return MinValue;
            return new Value(v.Raw + w.Raw);
        }

        /// <summary>Subtracts w from v.</summary>
        public static Value operator -(Value v, Value w) => v + -w;

        /// <summary>Negates a value.</summary>
        public static Value operator -(Value v) => new Value(-Math.Max(v.Raw, -long.MaxValue));

        /// <summary>Multiplies, cutting toward zero.</summary>
        public static Value operator *(Value v, Value w) => MulDiv(v.Raw, w.Raw, Scale);

        /// <summary>Divides, cutting toward zero. Dividing by 0 gives the limit with the sign of v, and 0 / 0 is 0.</summary>
        public static Value operator /(Value v, Value w) => v.Raw == 0 ? v : MulDiv(v.Raw, Scale, w.Raw);

        /// <summary>Whether two values are equal.</summary>
        public static bool operator ==(Value v, Value w) => v.Raw == w.Raw;

        /// <summary>Whether two values differ.</summary>
        public static bool operator !=(Value v, Value w) => v.Raw != w.Raw;

        /// <summary>Whether v is less than w.</summary>
        public static bool operator <(Value v, Value w) => v.Raw < w.Raw;

        /// <summary>Whether v is greater than w.</summary>
        public static bool operator >(Value v, Value w) => v.Raw > w.Raw;

        /// <summary>Whether v is at most w.</summary>
        public static bool operator <=(Value v, Value w) => v.Raw <= w.Raw;

        /// <summary>Whether v is at least w.</summary>
        public static bool operator >=(Value v, Value w) => v.Raw >= w.Raw;

        /// <summary>Returns the smaller value.</summary>
        public static Value Min(Value v, Value w) => v < w ? v : w;

        /// <summary>Returns the larger value.</summary>
        public static Value Max(Value v, Value w) => v > w ? v : w;

        /// <summary>Returns the value without its sign.</summary>
        public Value Abs() => Max(this, -this);

        /// <summary>Rounds down to a whole number.</summary>
        public Value Floor()
        {
            var whole = new Value(Raw - Raw % Scale);
            return whole > this ? whole - One : whole;
        }

        /// <summary>Rounds up to a whole number.</summary>
        public Value Ceil() => -(-this).Floor();

        /// <summary>Returns the nearest float, for display.</summary>
        public float ToFloat() => (float)ToDouble();

        /// <summary>Returns the value approximately.</summary>
        public double ToDouble() => (double)Raw / Scale;

        /// <summary>Returns the shortest exact decimal form, with a point and no exponent in every culture.</summary>
        public override string ToString()
        {
            ulong size = Magnitude(Raw), fraction = size % Scale;
            string text = (size / Scale).ToString(CultureInfo.InvariantCulture);
            if (fraction != 0) text += "." + fraction.ToString("D4", CultureInfo.InvariantCulture).TrimEnd('0');
            return Raw < 0 ? "-" + text : text;
        }

        /// <inheritdoc/>
        public bool Equals(Value other) => Raw == other.Raw;

        /// <inheritdoc/>
        public override bool Equals(object? obj) => obj is Value other && Equals(other);

        /// <inheritdoc/>
        public override int GetHashCode() => Raw.GetHashCode();

        /// <summary>Returns the whole part, cut toward zero.</summary>
        internal long Int() => Raw / Scale;

        /// <summary>Multiplies by a plain count.</summary>
        internal Value Times(long count) => MulDiv(Raw, count, 1);

        private static ulong Magnitude(long raw) => (ulong)(raw < 0 ? -raw : raw);

        private static Value MulDiv(long a, long b, long c)
        {
            long size = Bits.MulDiv(Magnitude(a), Magnitude(b), 0, Magnitude(c));
            return new Value((a ^ b ^ c) < 0 ? -size : size);
        }
    }
}
