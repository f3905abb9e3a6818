#nullable enable

namespace GasMirror.Core
{
    /// <summary>The wide integer arithmetic that .NET Standard 2.1 lacks.</summary>
    internal static class Bits
    {
        private const ulong LowHalf = uint.MaxValue;

        /// <summary>The number of bits needed to write n.</summary>
        public static int Len64(ulong n)
        {
            int length = 0;
            for (int step = 32; step > 0; step >>= 1)
            {
                if (n >> step != 0)
                {
                    n >>= step;
                    length += step;
                }
            }
            return length + (int)n;
        }

        /// <summary>The upper 64 bits of a * b.</summary>
        public static ulong MulHigh(ulong a, ulong b)
        {
            ulong aLow = a & LowHalf, aHigh = a >> 32, bLow = b & LowHalf, bHigh = b >> 32;
            ulong first = aHigh * bLow + (aLow * bLow >> 32);
            ulong second = aLow * bHigh + (first & LowHalf);
            return aHigh * bHigh + (first >> 32) + (second >> 32);
        }

        /// <summary>(a * b + bias) / c through a 128-bit product. It stops at long.MaxValue, also when c is 0.</summary>
        public static long MulDiv(ulong a, ulong b, ulong bias, ulong c)
        {
            ulong low = a * b + bias;
            ulong high = MulHigh(a, b) + (low < bias ? 1UL : 0UL);
            if (high >= c) return long.MaxValue;
            ulong quotient = high == 0 ? low / c : Div128(high, low, c);
            return quotient > long.MaxValue ? long.MaxValue : (long)quotient;
        }

        // Long division in base 2^32 (Knuth's algorithm D), for high < divisor.
        private static ulong Div128(ulong high, ulong low, ulong divisor)
        {
            int shift = 64 - Len64(divisor);
            if (shift > 0)
            {
                divisor <<= shift;
                high = high << shift | low >> (64 - shift);
                low <<= shift;
            }
            ulong upper = NextDigit(ref high, low >> 32, divisor);
            return upper << 32 | NextDigit(ref high, low & LowHalf, divisor);
        }

        // Brings one digit down to the remainder and divides. The divisor has its top bit set, so a guess from its
        // upper half is at most 2 too large.
        private static ulong NextDigit(ref ulong remainder, ulong digit, ulong divisor)
        {
            ulong upper = divisor >> 32, lower = divisor & LowHalf;
            ulong guess = remainder / upper, rest = remainder % upper;
            while (rest <= LowHalf && (guess > LowHalf || guess * lower > (rest << 32 | digit)))
            {
                guess--;
                rest += upper;
            }
            remainder = (remainder << 32 | digit) - guess * divisor;
            return guess;
        }
    }
}
