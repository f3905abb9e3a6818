#nullable enable
using System;
using System.Globalization;
using System.IO;
using System.Linq;

namespace GasMirror.Editor
{
    /// <summary>An exported OBJ file: a header, a checksum that shows an edit by hand, and a scene's ground or solids.</summary>
    internal sealed class LevelFile
    {
        /// <summary>In the game folder.</summary>
        public const string Folder = "exported";

        private const string Header = "# Exported from Unity with manifest.yaml. Do not edit.\n# checksum: ";
        private const int ChecksumLength = 16;

        /// <summary>The scene's key that names the file.</summary>
        public readonly string Key;
        public readonly string Name, Text;

        public LevelFile(string key, string scene, string text)
        {
            Key = key;
            Name = $"{key}-{scene}.obj";
            Text = text;
        }

        public string Checksum => Text.Substring(Header.Length, ChecksumLength);

        /// <summary>Its line in the manifest.</summary>
        public string Line => $"{Key}: {Yaml.Text($"{Folder}/{Name}")}";

        public static string TextOf(string body) => $"{Header}{new Fingerprint().Add(body)}\n{body}";

        public static bool IsExported(string text) => text.StartsWith(Header, StringComparison.Ordinal);

        public static bool IsIntact(string text) => text == TextOf(BodyOf(text));

        /// <summary>Whether a file is this one, but for what float arithmetic does differently on another machine.</summary>
        public bool IsNear(string other)
        {
            using var ours = new StringReader(BodyOf(Text));
            using var theirs = new StringReader(BodyOf(other));
            while (ours.ReadLine() is string line)
            {
                if (theirs.ReadLine() is not string counterpart) return false;
                if (line != counterpart && !AreNearVertices(line.Split(' '), counterpart.Split(' '))) return false;
            }
            return theirs.ReadLine() == null;
        }

        private static string BodyOf(string text) => text.Substring(Math.Min(Header.Length + ChecksumLength + 1, text.Length));

        private static bool AreNearVertices(string[] a, string[] b) =>
            a[0] == "v" && b[0] == "v" && a.Zip(b, (x, y) => x == y || Math.Abs(Parse(x) - Parse(y)) <= ManifestDiff.Tolerance).All(near => near);

        private static double Parse(string number) => double.Parse(number, CultureInfo.InvariantCulture);
    }
}
