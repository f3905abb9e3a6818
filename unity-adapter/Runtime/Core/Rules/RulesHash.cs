#nullable enable
using System;
using System.Buffers.Binary;
using System.Globalization;
using System.Security.Cryptography;

namespace GasMirror.Core
{
    /// <summary>Names a set of encoded rules: the first 16 bytes of their SHA-256.</summary>
    internal readonly struct RulesHash : IEquatable<RulesHash>
    {
        private const int Size = 16;

        private readonly ulong high, low;

        private RulesHash(ReadOnlySpan<byte> bytes)
        {
            high = BinaryPrimitives.ReadUInt64BigEndian(bytes);
            low = BinaryPrimitives.ReadUInt64BigEndian(bytes.Slice(8));
        }

        public static RulesHash Of(ReadOnlySpan<byte> encoded)
        {
            // SHA256.Create may find its class by name, which fails once IL2CPP has stripped it. Naming the class keeps it.
#pragma warning disable SYSLIB0021
            using var sha = new SHA256Managed();
#pragma warning restore SYSLIB0021
            return new RulesHash(sha.ComputeHash(encoded.ToArray()));
        }

        public static RulesHash Read(Reader reader)
        {
            Span<byte> bytes = stackalloc byte[Size];
            reader.Raw(bytes);
            return new RulesHash(bytes);
        }

        public static bool operator ==(RulesHash a, RulesHash b) => a.Equals(b);

        public static bool operator !=(RulesHash a, RulesHash b) => !a.Equals(b);

        public void Write(Writer writer)
        {
            Span<byte> bytes = stackalloc byte[Size];
            BinaryPrimitives.WriteUInt64BigEndian(bytes, high);
            BinaryPrimitives.WriteUInt64BigEndian(bytes.Slice(8), low);
            writer.Raw(bytes);
        }

        public bool Equals(RulesHash other) => high == other.high && low == other.low;

        public override bool Equals(object? obj) => obj is RulesHash other && Equals(other);

        public override int GetHashCode() => low.GetHashCode();

        public override string ToString() => high.ToString("x16", CultureInfo.InvariantCulture) + low.ToString("x16", CultureInfo.InvariantCulture);
    }
}
