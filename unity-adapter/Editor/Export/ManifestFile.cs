#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using System.Security.Cryptography;
using System.Text;
using System.Text.RegularExpressions;

namespace GasMirror.Editor
{
    /// <summary>
    /// The text of an exported file: a header and a body. The first file states the hash of the export's content. A file
    /// whose own hash is another states that as a checksum, so that an edit by hand shows in each.
    /// </summary>
    internal static class ManifestFile
    {
        /// <summary>Lists the further files, so that the server can tell if one is missing.</summary>
        public const string PartsKey = "continuedIn";

        private const string Header = "# Exported from Unity by Tools > gasmirror > Export Manifest. Do not edit: put your own keys in another file.\n";
        private const string PartHeader = "# Exported from Unity as a part of manifest.yaml. Do not edit: put your own keys in another file.\n";

        /// <summary>Keys that clients need not agree with.</summary>
        private static readonly string[] ServersOwn = { "mirror", "uses" };

        private static readonly Regex ContentLine = new Regex("^content: \"([0-9a-f]{16})\"$", RegexOptions.Multiline);
        private static readonly Regex ChecksumLine = new Regex("^# checksum: ([0-9a-f]{16})$", RegexOptions.Multiline);
        private static readonly Regex PartLine = new Regex($@"^{PartsKey}: \[(.*)\]$", RegexOptions.Multiline);

        public static string Text(string content, string body, IReadOnlyCollection<string> parts)
        {
            if (parts.Count > 0) body = $"{PartsKey}: [{string.Join(", ", parts)}]\n{body}";
            string checksum = Hash(Lines(body)) == content ? "" : Checksum(body);
            return $"{Header}{checksum}content: \"{content}\"\n{body}";
        }

        public static string PartText(string body) => PartHeader + Checksum(body) + body;

        public static bool IsPart(string? text) => text != null && text.StartsWith(PartHeader, StringComparison.Ordinal);

        /// <summary>The names of the further files that a first file lists.</summary>
        public static string[] Parts(string text) => Stated(PartLine, text)?.Split(", ") ?? Array.Empty<string>();

        /// <summary>The hash that a file states, or null.</summary>
        public static string? Content(string text) => Stated(ContentLine, text);

        /// <summary>Whether it is not exactly what an export wrote, comments aside.</summary>
        public static bool IsHandWritten(string text) => (Stated(ChecksumLine, text) ?? Content(text)) != Hash(Lines(text));

        /// <summary>Comments do not count, so that renaming a wall locks no client out. Nor does how the body is split into files.</summary>
        public static string ContentHash(string body, IEnumerable<LevelFile> levels)
        {
            var shared = new List<Line>();
            bool counts = true;
            foreach (Line line in Lines(body))
            {
                if (line.Depth == 0) counts = !ServersOwn.Contains(line.Key);
                if (counts) shared.Add(line);
            }
            return Hash(shared.Concat(levels.Select(level => new Line(level.Checksum))));
        }

        /// <summary>The lines that hold something other than the hash.</summary>
        public static IEnumerable<Line> Lines(string text) =>
            text.Split('\n').Select(line => new Line(line)).Where(line => line.Code.Length > 0 && !ContentLine.IsMatch(line.Code));

        public static IEnumerable<string> TopLevelKeys(string text) =>
            Lines(text).Select(line => Regex.Match(line.Code, @"^\w+(?=:)").Value).Where(key => key.Length > 0);

        private static string? Stated(Regex line, string text) => line.Match(text) is { Success: true } match ? match.Groups[1].Value : null;

        private static string Checksum(string body) => $"# checksum: {Hash(Lines(body))}\n";

        private static string Hash(IEnumerable<Line> lines)
        {
            using var sha = SHA256.Create();
            byte[] hash = sha.ComputeHash(Encoding.UTF8.GetBytes(string.Join("\n", lines.Select(line => line.Code))));
            return BitConverter.ToString(hash, 0, 8).Replace("-", "", StringComparison.Ordinal).ToLowerInvariant();
        }

        /// <summary>A line as the exporter writes it: indented by twos, and with every # that is no comment escaped.</summary>
        internal readonly struct Line
        {
            /// <summary>The comment on a key that a further file repeats.</summary>
            public const string Continued = "continued";

            public readonly string Text, Code, Comment;

            public Line(string text)
            {
                string[] parts = text.Split('#', 2);
                Text = text;
                Code = parts[0].TrimEnd();
                Comment = parts.Length > 1 ? parts[1].Trim() : "";
            }

            public int Depth => (Code.Length - Code.TrimStart().Length) / 2;

            public bool IsEntry => Code.TrimStart().StartsWith("- ", StringComparison.Ordinal);

            /// <summary>Whether its value stands on the lines below it.</summary>
            public bool OpensBlock => Code.EndsWith(':');

            /// <summary>It is empty for an entry of a list.</summary>
            public string Key => IsEntry ? "" : Code.TrimStart().Split(':', 2)[0];

            public string Value => Code.TrimStart().Substring(Key.Length + 1).TrimStart();
        }
    }
}
