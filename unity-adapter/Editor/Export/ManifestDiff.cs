#nullable enable
using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Text;
using System.Text.RegularExpressions;
using static GasMirror.Editor.ManifestFile;

namespace GasMirror.Editor
{
    /// <summary>Says how two exported manifests differ, in time that grows with their length and not its square.</summary>
    internal static class ManifestDiff
    {
        /// <summary>Places come from float arithmetic, whose last digit varies between machines.</summary>
        public const double Tolerance = 0.002;

        /// <summary>More than the tolerances of a place's numbers add up to.</summary>
        private const double BucketWidth = 0.05;

        private static readonly Regex Number = new Regex(@"(?<=[ \[])-?[0-9.]+(?=[,\]}])");

        /// <summary>What an entry of each list or map is called.</summary>
        private static readonly Dictionary<string, string> EntryNames = new Dictionary<string, string>
        {
            ["prefabs"] = "prefab",
            ["scenes"] = "scene",
            ["sceneObjects"] = "scene object",
            ["components"] = "component",
            ["starts"] = "start",
            ["walls"] = "wall",
            ["uses"] = "use of",
            ["behaviours"] = "class",
            ["types"] = "type",
            ["initialValues"] = "initial values of",
        };

        public static List<string> Between(string exported, string current)
        {
            List<Fact> before = Facts(exported), after = Facts(current);
            var known = new HashSet<string>(before.Select(fact => fact.Key));
            var kept = new HashSet<string>(after.Select(fact => fact.Key));
            // A scene or an object that came or went is named once, without its parts.
            before.RemoveAll(fact => fact.Owner != null && !kept.Contains(fact.Owner));
            after.RemoveAll(fact => fact.Owner != null && !known.Contains(fact.Owner));

            RemoveEqual(before, after);
            RemoveNear(before, after);
            Dictionary<Fact, Fact> earlier = Pair(before, after, fact => fact.Label);
            var differences = after.ConvertAll(now => earlier.TryGetValue(now, out Fact old) ? now.ChangeFrom(old) : $"{now}: not in the export");
            differences.AddRange(before.Except(earlier.Values).Select(old => $"{old}: no longer in the project"));
            return differences;
        }

        private static void RemoveEqual(List<Fact> before, List<Fact> after)
        {
            Dictionary<Fact, Fact> pairs = Pair(before, after, fact => fact.Value + fact.Definition);
            after.RemoveAll(pairs.ContainsKey);
            before.RemoveAll(new HashSet<Fact>(pairs.Values).Contains);
        }

        private static void RemoveNear(List<Fact> before, List<Fact> after)
        {
            ILookup<(string, double), Fact> buckets = before.Where(fact => fact.IsPlace).ToLookup(fact => (fact.Key, fact.Bucket));
            var paired = new HashSet<Fact>();
            after.RemoveAll(now => now.IsPlace && Neighbours(now).Any(old => now.IsNear(old) && paired.Add(old)));
            before.RemoveAll(paired.Contains);

            IEnumerable<Fact> Neighbours(Fact now) => Enumerable.Range(-1, 3).SelectMany(step => buckets[(now.Key, now.Bucket + step)]);
        }

        /// <summary>Leads from facts of now to old ones of the same key that agree with them in one respect. Each old one serves once.</summary>
        private static Dictionary<Fact, Fact> Pair(List<Fact> before, List<Fact> after, Func<Fact, string> respect)
        {
            var waiting = before.GroupBy(fact => (fact.Key, respect(fact))).ToDictionary(group => group.Key, group => new Queue<Fact>(group));
            var pairs = new Dictionary<Fact, Fact>();
            foreach (Fact now in after)
            {
                if (waiting.TryGetValue((now.Key, respect(now)), out Queue<Fact> alike) && alike.Count > 0) pairs[now] = alike.Dequeue();
            }
            return pairs;
        }

        private static List<Fact> Facts(string text)
        {
            var facts = new List<Fact>();
            var blocks = new List<Block> { new Block(null, null) };
            foreach (Line line in Lines(text))
            {
                bool onlyJoinsFiles = line.Key == PartsKey || line.OpensBlock && line.Comment == Line.Continued;
                if (onlyJoinsFiles) continue;
                if (line.Depth > 1 && facts.LastOrDefault()?.Definition is StringBuilder definition)
                {
                    definition.Append(line.Code);
                    continue;
                }
                if (blocks.Count > line.Depth + 1) blocks.RemoveRange(line.Depth + 1, blocks.Count - line.Depth - 1);
                Block parent = blocks[^1];
                if (line.OpensBlock && parent.EntryName == null && EntryNames.TryGetValue(line.Key, out string entryName))
                {
                    blocks.Add(new Block(parent.Owner, entryName));
                    continue;
                }
                facts.Add(parent.FactOf(line));
                if (line.OpensBlock) blocks.Add(new Block(facts[^1].Key, null));
            }
            return facts;
        }

        /// <summary>The lines under one key: those of a scene or an object, or else the entries of one of its lists or maps.</summary>
        private sealed class Block
        {
            public readonly string? Owner, EntryName;
            private int count;

            public Block(string? owner, string? entryName)
            {
                Owner = owner;
                EntryName = entryName;
            }

            public Fact FactOf(Line line)
            {
                count++;
                string name = (Owner == null ? "" : Owner + ", ") + EntryName;
                return EntryName switch
                {
                    null => new Fact(name + line.Key, line.Value, Owner) { IsPlace = line.Value.StartsWith('[') },
                    // Walls have no order.
                    "wall" => new Fact(name, line.Value, Owner) { Label = $"{name} {line.Comment}", IsPlace = true },
                    "start" => new Fact($"{name} {count}", line.Value, Owner) { IsPlace = true },
                    "component" => new Fact($"{name} {count}", line.Value, Owner),
                    "class" or "type" or "initial values of" => new Fact($"{name} {line.Key}", "", Owner) { Definition = new StringBuilder(line.Value) },
                    // Where a feature is used matters no more than a comment.
                    _ => new Fact($"{name} {line.Key}", "", Owner),
                };
            }
        }

        private sealed class Fact
        {
            public readonly string Key, Value;
            public readonly string? Owner;
            public string Label;
            public bool IsPlace;

            /// <summary>The lines below it, if they count as one text, in which even their order matters.</summary>
            public StringBuilder? Definition;

            private double[]? numbers;

            public Fact(string key, string value, string? owner)
            {
                Key = Label = key;
                Value = value;
                Owner = owner;
            }

            /// <summary>Places that are near each other are in one bucket, or in two neighbours.</summary>
            public double Bucket => Math.Floor(Numbers.Sum() / BucketWidth);

            private double[] Numbers => numbers ??= Number.Matches(Value)
                .Select(match => double.TryParse(match.Value, NumberStyles.Float, CultureInfo.InvariantCulture, out double n) ? n : double.NaN).ToArray();

            public bool IsNear(Fact other) =>
                Numbers.Zip(other.Numbers, (x, y) => Math.Abs(x - y) <= Tolerance).All(near => near) &&
                Number.Replace(Value, "") == Number.Replace(other.Value, "");

            public string ChangeFrom(Fact old) => Definition != null ? $"{Label}: changed" : $"{Label}: exported as {old.Value}, but is now {Value}";

            public override string ToString() => Value.Length > 0 ? $"{Label}, {Value}" : Label;
        }
    }
}
