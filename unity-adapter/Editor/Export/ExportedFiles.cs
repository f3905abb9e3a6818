#nullable enable
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Text.RegularExpressions;

namespace GasMirror.Editor
{
    /// <summary>The manifest in the game folder: manifest.yaml and, if that cannot hold it all, manifest_002.yaml and so on.</summary>
    internal sealed class ExportedFiles
    {
        // The server reads files in the order of their names, and these come after manifest.yaml.
        private static readonly Regex PartName = new Regex(@"^manifest_[0-9]{3}\.yaml$");

        private readonly string folder, first;

        /// <summary>The further files. One of a designer's that has such a name lacks their header.</summary>
        private readonly List<string> parts;

        public ExportedFiles(Settings settings)
        {
            Levels = new LevelFolder(settings);
            folder = settings.GamePath;
            first = settings.ManifestPath;
            IEnumerable<string> all = Directory.Exists(folder) ? Directory.GetFiles(folder) : Array.Empty<string>();
            parts = all.Where(path => PartName.IsMatch(Path.GetFileName(path)) && ManifestFile.IsPart(Files.Read(path)))
                .OrderBy(path => path, StringComparer.Ordinal).ToList();
            List<(string Path, string Text)> files = parts.Prepend(first).Where(File.Exists).Select(path => (path, Files.Read(path)!)).ToList();
            Text = File.Exists(first) ? string.Join("\n", files.Select(file => file.Text)) : null;
            HandWritten = files.Where(file => ManifestFile.IsHandWritten(file.Text)).Select(file => file.Path).ToList();
            Missing = ManifestFile.Parts(Text ?? "").Select(name => Path.Combine(folder, name)).Except(parts).ToList();
        }

        /// <summary>All the files' text, or null if there is no manifest.yaml.</summary>
        public string? Text { get; }

        /// <summary>The paths of those that are not as an export wrote them.</summary>
        public List<string> HandWritten { get; }

        /// <summary>The OBJ files that go with it.</summary>
        public LevelFolder Levels { get; }

        /// <summary>The paths of all that an export would have to move aside. It reads every level.</summary>
        public List<string> Edited() => HandWritten.Concat(Levels.Edited).ToList();

        /// <summary>The paths that manifest.yaml lists in vain.</summary>
        public List<string> Missing { get; }

        /// <summary>Writes a file for each body, and removes those of the last export that are left over.</summary>
        public void Write(string content, List<string> bodies)
        {
            List<string> paths = FreePaths().Take(bodies.Count - 1).ToList();
            for (int i = 0; i < paths.Count; i++) Files.Write(paths[i], ManifestFile.PartText(bodies[i + 1]));
            Files.Write(first, ManifestFile.Text(content, bodies[0], paths.ConvertAll(Path.GetFileName)));
            foreach (string stale in parts.Except(paths)) File.Delete(stale);
        }

        private IEnumerable<string> FreePaths() => Enumerable.Range(2, 998)
            .Select(n => Path.Combine(folder, FormattableString.Invariant($"manifest_{n:000}.yaml")))
            .Where(path => parts.Contains(path) || !File.Exists(path));
    }
}
