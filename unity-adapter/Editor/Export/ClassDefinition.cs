#nullable enable
using System.Collections.Generic;
using System.Linq;

namespace GasMirror.Editor
{
    /// <summary>
    /// One class or type, both as the game files have it and as the facts that <see cref="ClassCheck"/> compares.
    /// The server makes the same facts of the YAML, in mirrorproto/classes/text.go.
    /// </summary>
    internal sealed class ClassDefinition
    {
        private readonly List<string> facts = new List<string>();
        private readonly List<string> yaml = new List<string>();
        private string? openSection;

        public ClassDefinition(string kind, string name)
        {
            Name = name;
            IsBehaviour = kind == "behaviour";
            facts.Add($"{kind} {name}");
        }

        public string Name { get; }

        public bool IsBehaviour { get; }

        public string Facts => string.Join("\n ", facts) + "\n";

        public IEnumerable<string> Lines => yaml.Select(line => "    " + line).Prepend($"  {Yaml.Text(Name)}:" + (yaml.Count == 0 ? " {}" : ""));

        /// <summary>Adds a line of YAML, and the fact that it states if there is one.</summary>
        public void Add(string line, string? fact = null)
        {
            yaml.Add(line);
            if (fact != null) facts.Add(fact);
        }

        /// <summary>Adds a line under a key. Those of one key must come together.</summary>
        public void AddUnder(string key, string line, string fact)
        {
            if (openSection != key) yaml.Add(key + ":");
            openSection = key;
            Add("  " + line, fact);
        }
    }
}
