#nullable enable
using System;
using System.Globalization;
using System.Runtime.InteropServices;

namespace GasMirror.Editor
{
    /// <summary>A quick hash that tells whether megabytes have changed. Unity's SHA-256 is managed code, and too slow for that before each Play.</summary>
    internal sealed class Fingerprint
    {
        private const ulong Odd = 0x9e3779b97f4a7c15;

        private ulong state = Odd;

        public Fingerprint Add(string text) => AddAll(text.AsSpan());

        public Fingerprint Add<T>(params T[] values) where T : struct => AddAll<T>(values);

        public Fingerprint Add<T>(T[,] grid) where T : struct => AddAll(MemoryMarshal.CreateReadOnlySpan(ref grid[0, 0], grid.Length));

        public override string ToString() => state.ToString("x16", CultureInfo.InvariantCulture);

        private Fingerprint AddAll<T>(ReadOnlySpan<T> values) where T : struct
        {
            ReadOnlySpan<byte> bytes = MemoryMarshal.AsBytes(values);
            Mix((ulong)bytes.Length);
            foreach (ulong word in MemoryMarshal.Cast<byte, ulong>(bytes)) Mix(word);
            foreach (byte rest in bytes.Slice(bytes.Length & ~7)) Mix(rest);
            return this;
        }

        private void Mix(ulong word)
        {
            state = (state ^ word) * Odd;
            state = (state ^ state >> 32) * Odd;
        }
    }
}
