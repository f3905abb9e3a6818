#nullable enable
using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Text.RegularExpressions;

namespace GasMirror.Editor
{
    /// <summary>Says how two exported manifests differ.</summary>
    internal static class ManifestDiff
    {
        /// <summary>Places come from float arithmetic, whose last digit varies between machines.</summary>
        private const double Tolerance = 0.002;

        private static readonly Regex Number = new Regex(@"(?<=[ \[])-?[0-9.]+(?=[,\]}])");

        public static List<string> Between(string exported, string current)
        {
            List<Fact> before = Facts(exported), after = Facts(current);
            var known = new HashSet<string>(before.Select(fact => fact.Key));
            var kept = new HashSet<string>(after.Select(fact => fact.Key));
            // An object that came or went is named once, without its parts.
            before.RemoveAll(fact => fact.Owner != null && !kept.Contains(fact.Owner));
            after.RemoveAll(fact => fact.Owner != null && !known.Contains(fact.Owner));

            ILookup<string, Fact> candidates = before.ToLookup(fact => fact.Key);
            var unmatched = new HashSet<Fact>(before);
            List<Fact> changed = after.Where(now => !Take(now, old => old.Value == now.Value)).ToList();
            changed.RemoveAll(now => now.IsPlace && Take(now, old => Near(old.Value, now.Value)));

            var differences = new List<string>();
            foreach (Fact now in changed)
            {
                Fact? old = candidates[now.Key].FirstOrDefault(fact => fact.Label == now.Label && unmatched.Remove(fact));
                differences.Add(old != null ? $"{now.Label}: exported as {old.Value}, but is now {now.Value}" : $"{now}: not in the export");
            }
            differences.AddRange(before.Where(unmatched.Contains).Select(old => $"{old}: no longer in the project"));
            return differences;

            bool Take(Fact now, Func<Fact, bool> same) => candidates[now.Key].Any(old => unmatched.Contains(old) && same(old) && unmatched.Remove(old));
        }

        private static List<Fact> Facts(string text)
        {
            var facts = new List<Fact>();
            string section = "", owner = "";
            int count = 0;
            foreach ((string code, string comment) in ManifestFile.Lines(text))
            {
                string line = code.TrimStart();
                int indent = code.Length - line.Length;
                if (line.StartsWith("- ", StringComparison.Ordinal))
                {
                    string value = line.Substring(2);
                    count++;
                    if (section == "walls") facts.Add(new Fact("wall", value) { Label = $"wall {comment}", IsPlace = true });
                    else if (section == "starts") facts.Add(new Fact($"start {count}", value) { IsPlace = true });
                    else facts.Add(new Fact($"{owner}, component {count}", value) { Owner = owner });
                    continue;
                }
                count = 0;
                string[] pair = line.Split(": ", 2);
                if (pair.Length == 2)
                {
                    facts.Add(indent == 0
                        ? new Fact(pair[0], pair[1])
                        : new Fact($"{owner}, {pair[0]}", pair[1]) { Owner = owner, IsPlace = pair[1].StartsWith('[') });
                }
                else if (indent == 0) section = line.TrimEnd(':');
                else if (indent == 2)
                {
                    owner = (section == "prefabs" ? "prefab " : "scene object ") + line.TrimEnd(':');
                    facts.Add(new Fact(owner, ""));
                }
            }
            return facts;
        }

        private static bool Near(string a, string b) =>
            Number.Replace(a, "") == Number.Replace(b, "") &&
            Numbers(a).Zip(Numbers(b), (x, y) => Math.Abs(x - y) <= Tolerance).All(near => near);

        private static IEnumerable<double> Numbers(string text) =>
            Number.Matches(text).Select(match => double.TryParse(match.Value, NumberStyles.Float, CultureInfo.InvariantCulture, out double n) ? n : double.NaN);

        private sealed class Fact
        {
            public readonly string Key, Value;
            public string Label;
            public string? Owner;
            public bool IsPlace;

            public Fact(string key, string value)
            {
                Key = Label = key;
                Value = value;
            }

            public override string ToString() => Value.Length > 0 ? $"{Label}, {Value}" : Label;
        }
    }
}
