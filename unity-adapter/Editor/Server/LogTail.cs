#nullable enable
using System;
using System.Collections.Generic;
using System.IO;
using System.Text;

namespace GasMirror.Editor
{
    /// <summary>Reads the whole lines that another process has added to a file.</summary>
    internal sealed class LogTail
    {
        /// <summary>The most that one call reads, so that a flood cannot freeze the editor.</summary>
        private const int Chunk = 64 * 1024;

        private static readonly char[] LineEnds = { '\r', '\n' };

        private readonly string path;

        public LogTail(string path, int offset)
        {
            this.path = path;
            Offset = offset;
        }

        /// <summary>How many bytes have been read.</summary>
        public int Offset { get; private set; }

        public List<string> ReadLines()
        {
            if (!File.Exists(path)) return new List<string>();
            using var file = new FileStream(path, FileMode.Open, FileAccess.Read, FileShare.ReadWrite | FileShare.Delete, 1);
            if (file.Length <= Offset || Offset > int.MaxValue - Chunk) return new List<string>();
            var bytes = new byte[Math.Min(file.Length - Offset, Chunk)];
            file.Position = Offset;
            int read = file.Read(bytes, 0, bytes.Length);
            int whole = bytes.AsSpan(0, read).LastIndexOf((byte)'\n') + 1;
            if (whole == 0 && read == Chunk) whole = read;
            Offset += whole;
            return new List<string>(Encoding.UTF8.GetString(bytes, 0, whole).Split(LineEnds, StringSplitOptions.RemoveEmptyEntries));
        }
    }
}
