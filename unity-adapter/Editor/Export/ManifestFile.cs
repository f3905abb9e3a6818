#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using System.Security.Cryptography;
using System.Text;
using System.Text.RegularExpressions;

namespace GasMirror.Editor
{
    /// <summary>The text of an exported manifest: a header, the hash of the body, and the body.</summary>
    internal static class ManifestFile
    {
        private const string Header = "# Exported from Unity by Tools > gasmirror > Export Manifest. Do not edit: put your own keys in another file.\n";

        private static readonly Regex ContentLine = new Regex("^content: \"([0-9a-f]{16})\"$", RegexOptions.Multiline);

        public static string Text(string body) => $"{Header}content: \"{Hash(body)}\"\n{body}";

        /// <summary>The hash that a file states, or null.</summary>
        public static string? Content(string text) => ContentLine.Match(text) is { Success: true } match ? match.Groups[1].Value : null;

        /// <summary>Whether there is a file, and it is not exactly what an export wrote, comments aside.</summary>
        public static bool IsHandWritten(string? text) => text != null && Content(text) != Hash(text);

        /// <summary>Comments do not count, so that renaming a wall locks no client out.</summary>
        public static string Hash(string text)
        {
            using var sha = SHA256.Create();
            byte[] hash = sha.ComputeHash(Encoding.UTF8.GetBytes(string.Join("\n", Lines(text).Select(line => line.Code))));
            return BitConverter.ToString(hash, 0, 8).Replace("-", "", StringComparison.Ordinal).ToLowerInvariant();
        }

        /// <summary>The lines that hold something other than the hash. Exported text escapes every # that is no comment.</summary>
        public static IEnumerable<(string Code, string Comment)> Lines(string text) =>
            text.Split('\n').Select(line => line.Split('#', 2))
                .Select(parts => (Code: parts[0].TrimEnd(), Comment: parts.Length > 1 ? parts[1].Trim() : ""))
                .Where(line => line.Code.Length > 0 && !ContentLine.IsMatch(line.Code));

        public static IEnumerable<string> TopLevelKeys(string text) =>
            Lines(text).Select(line => Regex.Match(line.Code, @"^\w+(?=:)").Value).Where(key => key.Length > 0);
    }
}
