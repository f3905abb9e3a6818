#nullable enable
using System;
using System.Collections.Generic;
using UnityEngine;

namespace GasMirror
{
    /// <summary>
    /// Compares descriptions of the project's classes. In one, each class or type has a line with its kind and name,
    /// and then a line that begins with a space for each fact about it.
    /// </summary>
    internal static class ClassCheck
    {
        /// <summary>What the exporter left for builds. It is safe from stripping, and a stale one fails the build.</summary>
        public const string Resource = "GasMirrorClasses";

        /// <summary>Set in the editor, where a class may have changed since the export. It describes the classes of these names.</summary>
        public static Func<IEnumerable<string>, string>? DescribeNow { get; set; }

        /// <summary>Names the first class that differs from the server's, in a sentence, or returns null.</summary>
        public static string? FirstDifference(string server)
        {
            if (server.Length == 0) return null;
            string ours = DescribeNow != null ? DescribeNow(NamesIn(server)) : Exported();
            foreach (string change in Changes(server, ours)) return $"The class {change} since the export that the server has.";
            return null;
        }

        /// <summary>Says, for each class or type that both describe, the first thing that has changed.</summary>
        public static IEnumerable<string> Changes(string before, string now)
        {
            Dictionary<(bool IsBehaviour, string Name), List<string>> old = Parse(before);
            foreach (KeyValuePair<(bool IsBehaviour, string Name), List<string>> definition in Parse(now))
            {
                if (old.TryGetValue(definition.Key, out List<string>? facts) && FirstChange(facts, definition.Value) is string change)
                    yield return $"{definition.Key.Name} {change}";
            }
        }

        static IEnumerable<string> NamesIn(string description)
        {
            foreach ((bool _, string name) in Parse(description).Keys) yield return name;
        }

        static string Exported()
        {
            TextAsset asset = Resources.Load<TextAsset>(Resource);
            return asset != null ? asset.text : "";
        }

        static Dictionary<(bool IsBehaviour, string Name), List<string>> Parse(string text)
        {
            var definitions = new Dictionary<(bool, string), List<string>>();
            var facts = new List<string>();
            foreach (string rawLine in text.Split('\n'))
            {
                string line = rawLine.TrimEnd();
                if (line.Length == 0) continue;
                int space = line.IndexOf(' ', StringComparison.Ordinal);
                if (space > 0) definitions[(line[..space] == "behaviour", line[(space + 1)..])] = facts = new List<string>();
                facts.Add(line.Trim());
            }
            return definitions;
        }

        static string? FirstChange(List<string> before, List<string> now)
        {
            int i = 0;
            while (i < before.Count && i < now.Count && before[i] == now[i]) i++;
            if (i == before.Count && i == now.Count) return null;
            bool lost = i < before.Count && now.IndexOf(before[i], i) < 0;
            bool gained = i < now.Count && before.IndexOf(now[i], i) < 0;
            if (lost && !gained) return $"has lost \"{before[i]}\"";
            if (gained && !lost) return $"has gained \"{now[i]}\"";
            return $"has \"{now[i]}\" in place of \"{before[i]}\"";
        }
    }
}
