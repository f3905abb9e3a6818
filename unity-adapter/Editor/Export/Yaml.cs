#nullable enable
using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Text;
using System.Text.RegularExpressions;
using UnityEngine;

namespace GasMirror.Editor
{
    /// <summary>Values as the game files write them.</summary>
    internal static class Yaml
    {
        private const int LongestName = 60; // with a suffix, still within 255 bytes of UTF-8
        private const int LongestExcerpt = 80;

        public static string Number(double value) =>
            (Math.Round(value, 4, MidpointRounding.AwayFromZero) + 0.0).ToString("0.####", CultureInfo.InvariantCulture);

        public static string Vector(Vector3 v) => $"[{Number(v.x)}, {Number(v.y)}, {Number(v.z)}]";

        public static string Map(IEnumerable<string> entries) => "{" + string.Join(", ", entries) + "}";

        /// <summary>Quotes whatever YAML might read as something other than this text.</summary>
        public static string Text(string text)
        {
            bool plain = Regex.IsMatch(text, @"^[A-Za-z_][A-Za-z0-9_./+-]*\z") &&
                !Regex.IsMatch(text.ToLowerInvariant(), "^(null|true|false|yes|no|on|off|y|n|nan|inf|infinity)$");
            return plain ? text : "\"" + Regex.Replace(text, @"[\p{C}\p{Z}""\\#-[\p{Cs} ]]", Escape) + "\"";
        }

        public static string Comment(string text) => " # " + Excerpt(text);

        /// <summary>The end of a text that is only for people to read, as one plain line.</summary>
        public static string Excerpt(string text)
        {
            string line = Regex.Replace(text, @"[\p{C}\p{Z}]", " ").Trim();
            return line.Length > LongestExcerpt ? "..." + line.Substring(line.Length - LongestExcerpt) : line;
        }

        /// <summary>Turns a Unity object's name into one that a prefab or scene object may have.</summary>
        public static string Name(string unityName)
        {
            string name = Regex.Replace(unityName, @"[^\p{L}\p{M}\p{N}_.-]+", " ").Normalize(NormalizationForm.FormC);
            name = name.Substring(0, Math.Min(name.Length, LongestName));
            name = Regex.Replace(name, @"\.+", ".").Trim(' ', '.').Replace(' ', '_');
            return name.Length > 0 ? name : "Object";
        }

        /// <summary>Unity's Euler angles, from 0 to 360. They are worked out here so that every editor gives the same digits.</summary>
        public static Vector3 Euler(Quaternion q)
        {
            double x = q.x, y = q.y, z = q.z, w = q.w;
            double forwardX = 2 * (x * z + w * y), forwardY = 2 * (y * z - w * x), forwardZ = w * w - x * x - y * y + z * z;
            double level = Math.Sqrt(forwardX * forwardX + forwardZ * forwardZ);
            float pitch = Degrees(-forwardY, level);
            // Looking straight up or down, yaw and roll turn about one axis.
            return level < 1e-5
                ? new Vector3(pitch, Degrees(2 * (w * y - x * z), w * w + x * x - y * y - z * z), 0)
                : new Vector3(pitch, Degrees(forwardX, forwardZ), Degrees(2 * (x * y + w * z), w * w - x * x + y * y - z * z));
        }

        /// <summary>The entries for a position and a rotation, without a rotation that is none.</summary>
        public static IEnumerable<string> Place(Vector3 position, Quaternion rotation, string path)
        {
            yield return "at: " + Vector(Limits.Within(position, "position", path));
            string angles = Vector(Euler(Limits.Rotation(rotation, path)));
            if (angles != "[0, 0, 0]") yield return "rotation: " + angles;
        }

        /// <summary>The entry for a scale, unless it is 1.</summary>
        public static IEnumerable<string> Scale(Vector3 scale, string path)
        {
            string factors = Vector(Limits.Within(scale, "scale", path));
            if (factors != "[1, 1, 1]") yield return "scale: " + factors;
        }

        /// <summary>A key with lines below it, or nothing if there are none.</summary>
        public static IEnumerable<string> Block(string key, IEnumerable<string> lines)
        {
            List<string> indented = lines.Select(line => "  " + line).ToList();
            return indented.Count > 0 ? indented.Prepend(key + ":") : indented;
        }

        public static IEnumerable<string> List(string key, IEnumerable<string> entries) => Block(key, entries.Select(entry => "- " + entry));

        private static float Degrees(double y, double x) => (float)((Math.Round(Math.Atan2(y, x) * 180 / Math.PI, 3) + 360) % 360);

        private static string Escape(Match match) => "\\u" + ((int)match.Value[0]).ToString("x4", CultureInfo.InvariantCulture);
    }
}
