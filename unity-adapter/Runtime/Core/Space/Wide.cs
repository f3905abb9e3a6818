#nullable enable

namespace GasMirror.Core
{
    /// <summary>A signed number of 128 bits, which holds a product of three distances exactly.</summary>
    internal readonly struct Wide
    {
        private readonly long high;
        private readonly ulong low;

        private Wide(long high, ulong low)
        {
            this.high = high;
            this.low = low;
        }

        public int Sign => high < 0 ? -1 : high == 0 && low == 0 ? 0 : 1;

        /// <summary>Multiplies the raw integers.</summary>
        public static Wide ExactDot(Vec v, Vec w) => Product(v.X.Raw, w.X.Raw) + Product(v.Y.Raw, w.Y.Raw) + Product(v.Z.Raw, w.Z.Raw);

        /// <summary>length * part / whole, for a part of a positive whole.</summary>
        public static long Share(long length, Wide part, Wide whole)
        {
            int shift = Bits.Len64((ulong)whole.high << 1 | whole.low >> 63);
            return Fine.MulDiv(length, part.Narrow(shift), whole.Narrow(shift));
        }

        public static Wide operator +(Wide n, Wide m)
        {
            ulong low = n.low + m.low;
            return new Wide(n.high + m.high + (low < n.low ? 1 : 0), low);
        }

        public Wide Abs() => high >= 0 ? this : new Wide(~high, ~low) + new Wide(0, 1);

        // A negative factor is read as 2^64 more than it is.
        private static Wide Product(long a, long b) =>
            new Wide((long)Bits.MulHigh((ulong)a, (ulong)b) - (a >> 63 & b) - (b >> 63 & a), (ulong)(a * b));

        // C# takes a shift by 64 for none.
        private long Narrow(int shift) => shift == 0 ? (long)low : shift == 64 ? high : (long)((ulong)high << (64 - shift) | low >> shift);
    }
}
