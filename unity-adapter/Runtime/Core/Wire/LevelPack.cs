#nullable enable
using System;
using System.IO;
using System.IO.Compression;

namespace GasMirror.Core
{
    /// <summary>A level as it is sent, and as a file holds it: its size and then its DEFLATE stream.</summary>
    internal static class LevelPack
    {
        /// <summary>Has room for a level that does not compress.</summary>
        public const int MaxBytes = Level.MaxEncoded + Level.MaxEncoded / 64;

        private const int MaxHead = 10;

        /// <summary>Decodes a pack, once it has its stated size and that hash. Any other is a <see cref="ProtocolException"/>.</summary>
        public static Level Decode(byte[] packed, RulesHash hash)
        {
            int headAtMost = Math.Min(packed.Length, MaxHead);
            Reader head = new Reader().Reset(packed.AsSpan(0, headAtMost));
            var encoded = new byte[head.Range(0, Level.MaxEncoded)];
            int start = headAtMost - head.Remaining;
            try
            {
                Inflate(new MemoryStream(packed, start, packed.Length - start), encoded);
            }
            catch (Exception e) when (e is InvalidDataException || e is IOException) // the second is Mono's
            {
                throw new ProtocolException("it does not inflate: " + e.Message);
            }
            if (RulesHash.Of(encoded) != hash)
            {
                throw new ProtocolException("it does not match its hash");
            }
            return Level.Decode(encoded);
        }

        private static void Inflate(Stream packed, byte[] into)
        {
            using var stream = new DeflateStream(packed, CompressionMode.Decompress);
            int filled = 0;
            while (filled < into.Length && stream.Read(into, filled, into.Length - filled) is int count && count > 0)
            {
                filled += count;
            }
            if (filled < into.Length || stream.ReadByte() >= 0)
            {
                throw new ProtocolException($"it does not have its stated {into.Length} bytes");
            }
        }
    }
}
