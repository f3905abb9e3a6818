#nullable enable
using System;
using System.IO;
using UnityEditor;
using UnityEngine;

namespace GasMirror.Editor
{
    /// <summary>Paths in the Unity project, and writes that leave an unchanged file alone.</summary>
    internal static class Files
    {
        public static string ProjectRoot => Path.GetFullPath(Path.Combine(Application.dataPath, ".."));

        public static bool OnWindows => Path.DirectorySeparatorChar == '\\';

        public static string Resolve(string path) => Path.GetFullPath(Path.Combine(ProjectRoot, path));

        /// <summary>Returns null if there is no such file. Version control may have changed the line ends.</summary>
        public static string? Read(string path) =>
            File.Exists(path) ? File.ReadAllText(path).Replace("\r\n", "\n", StringComparison.Ordinal) : null;

        public static bool Write(string path, string text)
        {
            if (Read(path) == text) return false;
            Directory.CreateDirectory(Path.GetDirectoryName(path)!);
            File.WriteAllText(path, text);
            return true;
        }

        public static void WriteAsset(string asset, string text)
        {
            string path = Resolve(asset);
            bool known = File.Exists(path);
            if (!Write(path, text)) return;
            // A new file may be in a new folder, which must be imported too.
            if (known) AssetDatabase.ImportAsset(asset);
            else AssetDatabase.Refresh();
        }
    }
}
