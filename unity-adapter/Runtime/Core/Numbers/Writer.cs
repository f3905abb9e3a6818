#nullable enable
using System;
using System.Text;

namespace GasMirror.Core
{
    /// <summary>Writes what <see cref="Reader"/> reads, into storage that is reused. A number out of range throws ArgumentException.</summary>
    internal sealed class Writer
    {
        /// <summary>Precedes a value too large for the short forms. It would be the fraction 0, which is always written whole.</summary>
        public const ulong Escape = 1;

        private byte[] buffer = new byte[256];

        public int Length { get; private set; }

        /// <summary>What has been written. It is valid until the next write.</summary>
        public ReadOnlySpan<byte> Bytes => buffer.AsSpan(0, Length);

        public Writer Reset()
        {
            Length = 0;
            return this;
        }

        public void Uvarint(ulong x)
        {
            for (; x >= 0x80; x >>= 7) Extend(1)[0] = (byte)(x | 0x80);
            Extend(1)[0] = (byte)x;
        }

        public void Range(long v, long low, long high)
        {
            if (v < low || v > high) throw new ArgumentException(FormattableString.Invariant($"{v} is outside {low} to {high}"));
            Uvarint((ulong)(v - low));
        }

        public void Index(int v, int n) => Range(v, 0, n - 1);

        public void Count(int n, int limit) => Range(n, 0, limit);

        public void Int(long v) => Uvarint(Zigzag(v));

        public void Flags(bool first, bool second = false, bool third = false, bool fourth = false) =>
            Uvarint((first ? 1UL : 0) | (second ? 2UL : 0) | (third ? 4UL : 0) | (fourth ? 8UL : 0));

        public void Value(Value v)
        {
            if (v.Raw % GasMirror.Value.Scale == 0)
            {
                Uvarint(Zigzag(v.Int()) << 1);
            }
            else if (Zigzag(v.Raw) < 1UL << 63)
            {
                Uvarint(Zigzag(v.Raw) << 1 | 1);
            }
            else
            {
                Uvarint(Escape);
                Int(v.Raw);
            }
        }

        public void Raw(ReadOnlySpan<byte> bytes) => bytes.CopyTo(Extend(bytes.Length));

        public void String(string text, int limit)
        {
            int n = Encoding.UTF8.GetByteCount(text);
            Count(n, limit);
            Encoding.UTF8.GetBytes(text.AsSpan(), Extend(n));
        }

        private static ulong Zigzag(long v) => (ulong)(v << 1 ^ v >> 63);

        private Span<byte> Extend(int n)
        {
            if (buffer.Length - Length < n) Array.Resize(ref buffer, 2 * (Length + n));
            Length += n;
            return buffer.AsSpan(Length - n, n);
        }
    }
}
