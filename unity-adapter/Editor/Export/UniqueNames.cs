#nullable enable
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;

namespace GasMirror.Editor
{
    /// <summary>Gives out names of which no two are the same to the server, which ignores letter case.</summary>
    internal sealed class UniqueNames
    {
        private readonly HashSet<string> taken = new HashSet<string>();

        /// <summary>Lowers a name as Go does. .NET leaves the dotted capital I.</summary>
        public static string Fold(string name) => name.Replace('\u0130', 'i').ToLowerInvariant();

        /// <summary>Names each scene by its file, and by its folder too if that is needed to tell it from another.</summary>
        public static Dictionary<string, string> OfScenes(IReadOnlyCollection<string> paths)
        {
            ILookup<string, string> namesakes = paths.ToLookup(path => Fold(FileName(path)));
            var names = new UniqueNames();
            return paths.OrderBy(path => path, StringComparer.Ordinal).ToDictionary(path => path, path => names.Take(Wanted(path)));

            string Wanted(string path) => namesakes[Fold(FileName(path))].Count() == 1
                ? FileName(path)
                : Yaml.Name($"{Path.GetFileName(Path.GetDirectoryName(path))}-{FileName(path)}");

            static string FileName(string path) => Yaml.Name(Path.GetFileNameWithoutExtension(path));
        }

        /// <summary>Appends an id, which, unlike a running number, survives adding and removing namesakes.</summary>
        public static string WithId(string name, uint id) => FormattableString.Invariant($"{name}-{id:x8}");

        public bool Has(string name) => taken.Contains(Fold(name));

        /// <summary>Returns the name, with a running number if it is taken.</summary>
        public string Take(string wanted)
        {
            string name = wanted;
            for (int n = 2; !taken.Add(Fold(name)); n++) name = FormattableString.Invariant($"{wanted}-{n}");
            return name;
        }
    }
}
