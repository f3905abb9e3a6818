#nullable enable
using System;
using System.IO;
using System.Linq;
using System.Text.RegularExpressions;
using UnityEditor;

namespace GasMirror.Editor
{
    /// <summary>The game's compiled levels in a Resources folder, which spare a player the download.</summary>
    internal static class LevelAssets
    {
        public const string Folder = "Assets/GasMirror/Resources/" + LevelStore.ResourceFolder;

        private static readonly Regex LevelName = new Regex(@"^[0-9a-f]{32}\.bytes(\.meta)?\z");

        /// <summary>A failure is only a warning: a client fetches a level that its build lacks.</summary>
        public static void Update(Settings settings)
        {
            string[] before = Paths();
            try
            {
                if (!settings.Team.levelsInBuild) before.ToList().ForEach(File.Delete);
                // A build machine may have neither, and then builds with the files that were committed.
                else if (Directory.Exists(settings.GamePath) && Cli.Find(settings) is string binary) Cli.Level(binary, settings.GamePath, Files.Resolve(Folder));
            }
            catch (ExportException e)
            {
                Log.Warning("The build may lack the game's levels, so that players download them. " + e.Message);
            }
            // A level's name is its hash.
            if (!Paths().SequenceEqual(before)) AssetDatabase.Refresh();
        }

        private static string[] Paths() => Directory.Exists(Files.Resolve(Folder))
            ? Directory.GetFiles(Files.Resolve(Folder)).Where(path => LevelName.IsMatch(Path.GetFileName(path))).ToArray()
            : Array.Empty<string>();
    }
}
