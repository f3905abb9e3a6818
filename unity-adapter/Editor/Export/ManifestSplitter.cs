#nullable enable
using System.Collections.Generic;
using System.Linq;
using System.Text;
using static GasMirror.Editor.ManifestFile;

namespace GasMirror.Editor
{
    /// <summary>
    /// Cuts a manifest into files that the loader takes. Its parser needs about 150 times a file's size in memory, and
    /// time that grows with the square of a map's keys, so small files are much cheaper for it than one large one.
    /// </summary>
    internal static class ManifestSplitter
    {
        private const int MostEntries = 2000;

        /// <summary>Room for the header, which may list every other file, and for the keys that a file repeats.</summary>
        private const int SpareBytes = 24 << 10, SpareTokens = 2500;

        /// <summary>Returns the body of each file.</summary>
        public static List<string> Split(string body)
        {
            var files = new List<StringBuilder> { new StringBuilder() };
            var open = new List<Line>(); // the keys that the next entry stands under
            Size file = default, total = default;
            foreach (List<Line> entry in Entries(body))
            {
                Size size = Size.Of(entry);
                Line head = entry.First(line => line.Code.Length > 0);
                bool fits = size.FitsFile && entry.Count <= Limits.MapKeys;
                if (!fits) throw new ExportException($"This is too large for one of the game's files: {Beginning(entry)}");
                open.RemoveAll(key => key.Depth >= head.Depth);
                if (!(file + size).FitsFile)
                {
                    files.Add(new StringBuilder(string.Concat(open.Select(key => $"{key.Code} # {Line.Continued}\n"))));
                    file = default;
                }
                foreach (Line line in entry) files[^1].Append(line.Text).Append('\n');
                open.AddRange(entry.Where(line => line.OpensBlock));
                file += size;
                total += size;
            }
            Limits.CheckCount(total.Values, Limits.ExportValues, "values", "The export");
            Limits.CheckCount(total.Bytes, Limits.ExportBytes, "bytes", "The export");
            return files.ConvertAll(text => text.ToString());
        }

        private static string Beginning(List<Line> entry) =>
            string.Join(" ", entry.TakeWhile(line => !line.IsEntry).Take(4).Select(line => line.Code.Trim())).Trim();

        /// <summary>The runs of lines that must stay together. The loader joins top-level lists and maps, scenes, and a scene's lists and maps.</summary>
        private static IEnumerable<List<Line>> Entries(string body)
        {
            var entry = new List<Line>();
            int deepestCut = 0;
            bool awaitsValue = true;
            foreach (Line line in body.TrimEnd('\n').Split('\n').Select(text => new Line(text)))
            {
                bool blank = line.Code.Length == 0;
                if (line.Depth == 0) deepestCut = line.Key == "scenes" ? 3 : 1;
                if (line.Depth <= deepestCut && !awaitsValue)
                {
                    yield return entry;
                    entry = new List<Line>();
                }
                entry.Add(line);
                awaitsValue = blank || line.OpensBlock;
            }
            yield return entry;
        }

        /// <summary>What some lines count against the loader's limits, or a little more.</summary>
        private readonly struct Size
        {
            public readonly int Bytes, Values;
            private readonly int tokens, entries;

            private Size(int bytes, int values, int tokens, int entries)
            {
                Bytes = bytes;
                Values = values;
                this.tokens = tokens;
                this.entries = entries;
            }

            public bool FitsFile => Bytes <= Limits.FileBytes - SpareBytes && tokens <= Limits.FileTokens - SpareTokens && entries <= MostEntries;

            public static Size operator +(Size a, Size b) => new Size(a.Bytes + b.Bytes, a.Values + b.Values, a.tokens + b.tokens, a.entries + b.entries);

            public static Size Of(List<Line> entry)
            {
                int bytes = 0, values = 0, signs = 0;
                foreach (Line line in entry)
                {
                    bytes += Encoding.UTF8.GetByteCount(line.Text) + 2; // version control may write two bytes at a line's end
                    values += 1 + line.Code.Count(c => c is ',' or '[' or '{') + Encoding.UTF8.GetByteCount(line.Code) / 64;
                    signs += 1 + line.Code.Count(c => c is ',' or '[' or '{' or ']' or '}' or ':');
                }
                // At most one word goes with each sign.
                return new Size(bytes, values, 2 * signs, 1);
            }
        }
    }
}
