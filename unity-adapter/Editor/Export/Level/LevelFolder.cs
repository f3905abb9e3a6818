#nullable enable
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;

namespace GasMirror.Editor
{
    /// <summary>The exported OBJ files in the game folder. A file that lacks their header is never touched.</summary>
    internal sealed class LevelFolder
    {
        private readonly string folder;

        public LevelFolder(Settings settings) => folder = Path.Combine(settings.GamePath, LevelFile.Folder);

        /// <summary>The paths of those that are no longer as an export wrote them.</summary>
        public IEnumerable<string> Edited => Exported(Paths()).Where(path => !LevelFile.IsIntact(Files.Read(path)!));

        /// <summary>Refuses files whose places are taken by the user's own.</summary>
        public void CheckRoomFor(IEnumerable<LevelFile> files)
        {
            string? taken = files.Select(PathOf).FirstOrDefault(path => Files.Read(path) is string text && !LevelFile.IsExported(text));
            if (taken != null) throw new ExportException($"The export needs the name {taken}, and did not write the file that has it. Move that file, or delete it.");
        }

        public void Write(List<LevelFile> files)
        {
            // First, since a file system may take an old name and a new one for the same.
            LeftOver(files).ForEach(File.Delete);
            foreach (LevelFile file in files) Files.Write(PathOf(file), file.Text);
        }

        public IEnumerable<string> Differences(List<LevelFile> files)
        {
            foreach (LevelFile file in files)
            {
                string path = PathOf(file);
                string? text = Files.Read(path);
                if (text == file.Text) continue;
                if (text == null) yield return $"{path} is missing";
                else if (!LevelFile.IsIntact(text)) yield return $"{path} was written or edited by hand";
                else if (!file.IsNear(text)) yield return $"{LevelFile.Folder}/{file.Name}: changed";
            }
            foreach (string path in LeftOver(files)) yield return $"{LevelFile.Folder}/{Path.GetFileName(path)}: no longer in the project";
        }

        private List<string> LeftOver(List<LevelFile> files)
        {
            var wanted = new HashSet<string>(files.Select(file => file.Name));
            // macOS may list a name with its accents apart.
            return Exported(Paths().Where(path => !wanted.Contains(Path.GetFileName(path).Normalize()))).ToList();
        }

        private static IEnumerable<string> Exported(IEnumerable<string> paths) => paths.Where(path => LevelFile.IsExported(Files.Read(path)!));

        private IEnumerable<string> Paths() =>
            Directory.Exists(folder) ? Directory.GetFiles(folder, "*.obj").OrderBy(path => path, StringComparer.Ordinal) : Enumerable.Empty<string>();

        private string PathOf(LevelFile file) => Path.Combine(folder, file.Name);
    }
}
