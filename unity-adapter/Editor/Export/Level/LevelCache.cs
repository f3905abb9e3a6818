#nullable enable
using System;
using System.Collections.Generic;
using System.IO;

namespace GasMirror.Editor
{
    /// <summary>Keeps each scene's last files in the Library folder, so that Play works out again only what has changed.</summary>
    internal static class LevelCache
    {
        private const string Folder = "Library/GasMirror/Levels";

        /// <summary>Returns null if the file would be empty.</summary>
        /// <param name="key">The kind of file.</param>
        /// <param name="scene">The scene's name.</param>
        /// <param name="sources">Of all that the file is made from, or null if that cannot be told.</param>
        /// <param name="remarks">Gets what making the file had to tell, now or then.</param>
        /// <param name="make">Writes the file, and adds its remarks to a list.</param>
        public static LevelFile? Get(string key, string scene, Fingerprint? sources, List<string> remarks, Action<ObjWriter, List<string>> make)
        {
            string path = Files.Resolve(Path.Combine(Folder, $"{key}-{scene}"));
            // Another version of this package may make another file of the same sources.
            string? stamp = sources?.Add(typeof(LevelCache).Module.ModuleVersionId).ToString();
            // The stamp, the remarks and the text.
            string[]? entry = Files.Read(path)?.Split('\n', 3);
            if (entry == null || entry.Length < 3 || entry[0] != stamp)
            {
                var obj = new ObjWriter();
                var said = new List<string>();
                make(obj, said);
                entry = new[] { stamp ?? "", string.Join("\t", said), obj.Triangles > 0 ? LevelFile.TextOf(obj.ToString()) : "" };
                Save(path, string.Join("\n", entry));
            }
            remarks.AddRange(entry[1].Split('\t', StringSplitOptions.RemoveEmptyEntries));
            return entry[2].Length > 0 ? new LevelFile(key, scene, entry[2]) : null;
        }

        // An editor that is killed must leave no half of an entry under its stamp.
        private static void Save(string path, string text)
        {
            string draft = path + "~";
            Files.Write(draft, text);
            File.Delete(path);
            File.Move(draft, path);
        }
    }
}
