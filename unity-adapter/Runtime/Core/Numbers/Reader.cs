#nullable enable
using System;
using System.Text;

namespace GasMirror.Core
{
    /// <summary>Reads our binary formats. Whatever is malformed throws <see cref="ProtocolException"/>.</summary>
    internal sealed class Reader
    {
        private static readonly UTF8Encoding StrictUtf8 = new UTF8Encoding(false, true);

        private byte[] buffer = Array.Empty<byte>();
        private int position, end;

        public int Remaining => end - position;

        public bool More => position < end;

        /// <summary>Starts on a copy of data, in storage that is reused.</summary>
        public Reader Reset(ReadOnlySpan<byte> data)
        {
            if (buffer.Length < data.Length) buffer = new byte[Math.Max(data.Length, 2 * buffer.Length)];
            data.CopyTo(buffer);
            position = 0;
            end = data.Length;
            return this;
        }

        /// <summary>Faults bytes left unread.</summary>
        public void Finish()
        {
            if (More) throw Malformed($"{Remaining} bytes are left over");
        }

        /// <summary>An unsigned LEB128 number.</summary>
        public ulong Uvarint()
        {
            ulong x = 0;
            for (int shift = 0; ; shift += 7)
            {
                if (!More) throw Short();
                byte next = buffer[position++];
                if (shift == 63 && next > 1) throw new ProtocolException("a number is longer than 64 bits");
                x |= (ulong)(next & 0x7f) << shift;
                if (next < 0x80) return x;
            }
        }

        /// <summary>A number from low to high, written as its distance from low.</summary>
        public long Range(long low, long high)
        {
            ulong x = Uvarint();
            if (high < low || x > (ulong)(high - low)) throw Malformed($"{(long)x + low} is outside {low} to {high}");
            return low + (long)x;
        }

        public int Range(int low, int high) => (int)Range((long)low, high);

        /// <summary>A position in a table of n entries.</summary>
        public int Index(int n) => Range(0, n - 1);

        public uint UInt32() => (uint)Range(0L, uint.MaxValue);

        /// <summary>A signed number in zigzag form.</summary>
        public long Int() => Unzigzag(Uvarint());

        /// <summary>That many booleans, the first in the lowest bit.</summary>
        public int Flags(int count) => Index(1 << count);

        /// <summary>A fixed-point number. Whole numbers travel unscaled.</summary>
        public Value Value()
        {
            ulong head = Uvarint();
            if (head == Writer.Escape) return GasMirror.Value.FromRaw(Int());
            long number = Unzigzag(head >> 1);
            return (head & 1) == 0 ? GasMirror.Value.FromInt(number) : GasMirror.Value.FromRaw(number);
        }

        /// <summary>Exactly enough bytes to fill into.</summary>
        public void Raw(Span<byte> into)
        {
            if (Remaining < into.Length) throw Short();
            buffer.AsSpan(position, into.Length).CopyTo(into);
            position += into.Length;
        }

        /// <summary>The length of a list whose entries take at least a byte each, so never more than the data can hold.</summary>
        public int Count(int limit)
        {
            int n = Range(0, limit);
            return n <= Remaining ? n : throw Short();
        }

        /// <summary>UTF-8 text of at most limit bytes.</summary>
        public string String(int limit)
        {
            int n = Count(limit);
            position += n;
            try
            {
                return StrictUtf8.GetString(buffer, position - n, n);
            }
            catch (DecoderFallbackException cause)
            {
                throw new ProtocolException("a text is not UTF-8", cause);
            }
        }

        private static long Unzigzag(ulong x) => (long)(x >> 1) ^ -(long)(x & 1);

        private static ProtocolException Short() => new ProtocolException("the data ends too early");

        private static ProtocolException Malformed(FormattableString why) => new ProtocolException(FormattableString.Invariant(why));
    }
}
