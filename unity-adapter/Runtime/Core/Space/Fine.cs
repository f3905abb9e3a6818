#nullable enable

namespace GasMirror.Core
{
    /// <summary>
    /// Directions, sines and cosines are "fine": scaled by 2^30 and not by 10,000. That is precise to about one step
    /// across the whole world, and a fine number times a distance still fits a long. All numbers here are raw.
    /// </summary>
    internal static class Fine
    {
        public const long One = 1L << Shift;
        public const long HalfTurn = 2 * QuarterTurn, FullTurn = 4 * QuarterTurn;

        private const int Shift = 30;
        private const long QuarterTurn = 90 * Value.Scale;
        private const long Pi = 3373259426;

        /// <summary>Divides by <see cref="One"/>, to nearest with halves away from zero.</summary>
        public static long Unfine(long n) => n < 0 ? -((One / 2 - n) >> Shift) : (n + One / 2) >> Shift;

        /// <summary>a * b / c for c > 0, to nearest with halves away from zero. It saturates.</summary>
        public static long MulDiv(long a, long b, long c)
        {
            long size = Bits.MulDiv((ulong)Value.FromRaw(a).Abs().Raw, (ulong)Value.FromRaw(b).Abs().Raw, (ulong)c / 2, (ulong)c);
            return (a ^ b) < 0 ? -size : size;
        }

        /// <summary>The square root rounded down, by Newton's method from above.</summary>
        public static long Sqrt(ulong n)
        {
            if (n == 0) return 0;
            ulong root = 1UL << ((Bits.Len64(n) + 1) / 2);
            while (true)
            {
                ulong next = (root + n / root) / 2;
                if (next >= root) return (long)root;
                root = next;
            }
        }

        /// <summary>Turns a point of a plane from its first axis toward its second.</summary>
        public static (long A, long B) Spin(long a, long b, long degrees)
        {
            (long sin, long cos) = SinCos(degrees);
            return (Unfine(a * cos - b * sin), Unfine(a * sin + b * cos));
        }

        public static (long Sin, long Cos) SinCos(long degrees)
        {
            degrees = (degrees % FullTurn + FullTurn) % FullTurn;
            long sin, cos, rest = degrees % QuarterTurn;
            if (rest <= QuarterTurn / 2) (sin, cos) = Taylor(rest);
            else (cos, sin) = Taylor(QuarterTurn - rest);
            for (long turns = degrees / QuarterTurn; turns > 0; turns--) (sin, cos) = (cos, -sin);
            return (sin, cos);
        }

        // Sums both series from their last terms inward. Up to 45 degrees, further terms are below a fine step.
        private static (long Sin, long Cos) Taylor(long degrees)
        {
            long x = MulDiv(degrees, Pi, HalfTurn), square = Unfine(x * x);
            long sin = One, cos = One;
            for (long n = 10; n > 0; n -= 2)
            {
                sin = One - Unfine(sin * square / (n * (n + 1)));
                cos = One - Unfine(cos * square / (n * (n - 1)));
            }
            return (Unfine(sin * x), cos);
        }
    }
}
