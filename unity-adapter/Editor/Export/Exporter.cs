#nullable enable
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using UnityEditor;

namespace GasMirror.Editor
{
    /// <summary>Writes the manifest for the server and its hash for clients, and tells when they are stale.</summary>
    internal static class Exporter
    {
        public const string ContentAsset = "Assets/GasMirror/Resources/GasMirrorContent.txt";

        private const int MostDifferences = 20;

        private static string? ClientContent => Files.Read(Files.Resolve(ContentAsset))?.Trim();

        public static bool HasExported(Settings settings) =>
            ClientContent != null || Files.Read(settings.ManifestPath) is string text && ManifestFile.Content(text) != null;

        /// <summary>Returns false if <c>gasmirror check</c> then found faults, which are logged.</summary>
        public static bool Export(Settings settings, bool replaceHandWritten)
        {
            if (EditorApplication.isPlaying) throw new ExportException("Leave Play mode before exporting.");
            if (!Directory.Exists(settings.GamePath))
            {
                throw new ExportException($"There is no game in {settings.GamePath}. Choose Tools > gasmirror > New Game, or set the Game Folder in Project Settings > gasmirror.");
            }
            string? old = Files.Read(settings.ManifestPath);
            bool handWritten = ManifestFile.IsHandWritten(old);
            if (handWritten && !replaceHandWritten)
            {
                throw new ExportException($"{settings.ManifestPath} was written or edited by hand. " +
                    "To keep it as a backup and export a new one, choose Tools > gasmirror > Export Manifest, or pass -gasmirrorReplace in batch mode.");
            }
            Manifest manifest = Manifest.OfProject();
            if (handWritten) MoveAside(settings, old!, manifest);
            Files.Write(settings.ManifestPath, ManifestFile.Text(manifest.Body));
            Files.WriteAsset(ContentAsset, ManifestFile.Hash(manifest.Body));
            Log.Info(string.Join("\n", manifest.Notes.Prepend($"Exported {settings.ManifestPath}.")));
            manifest.Warnings.ForEach(Log.Warning);
            return Check(settings);
        }

        /// <summary>Says how the export differs from the project. Returns null if it does not, or if there is no export.</summary>
        public static string? Staleness(Settings settings)
        {
            if (!HasExported(settings)) return null;
            List<string> differences = Differences(settings, Manifest.OfProject().Body);
            if (differences.Count == 0) return null;
            IEnumerable<string> shown = differences.Take(MostDifferences);
            if (differences.Count > MostDifferences) shown = shown.Append($"and {differences.Count - MostDifferences} more");
            return "The exported manifest is stale. Choose Tools > gasmirror > Export Manifest.\n" + string.Join("\n", shown);
        }

        /// <summary>A name that no file has, and that the server does not load.</summary>
        public static string BackupPath(Settings settings)
        {
            string path = settings.ManifestPath + ".bak";
            for (int n = 2; File.Exists(path); n++) path = $"{settings.ManifestPath}.{n}.bak";
            return path;
        }

        private static List<string> Differences(Settings settings, string body)
        {
            string? exported = Files.Read(settings.ManifestPath);
            if (exported == null)
            {
                // A build machine or a cloned project may lack the game folder. The hash still tells.
                bool same = !Directory.Exists(settings.GamePath) && ClientContent == ManifestFile.Hash(body);
                return same ? new List<string>() : new List<string> { $"{settings.ManifestPath} is missing" };
            }
            if (ManifestFile.IsHandWritten(exported)) return new List<string> { $"{settings.ManifestPath} was written or edited by hand" };
            List<string> differences = ManifestDiff.Between(exported, body);
            if (ClientContent != ManifestFile.Content(exported)) differences.Add($"{ContentAsset} is missing, or is from another export");
            return differences;
        }

        private static void MoveAside(Settings settings, string old, Manifest manifest)
        {
            string backup = BackupPath(settings);
            File.Move(settings.ManifestPath, backup);
            manifest.Notes.Add($"The hand-written manifest is now {backup}.");
            string dropped = string.Join(", ", ManifestFile.TopLevelKeys(old).Except(ManifestFile.TopLevelKeys(manifest.Body), StringComparer.OrdinalIgnoreCase));
            if (dropped.Length > 0)
            {
                manifest.Warnings.Add($"The export has no {dropped}. If the game needs them, copy them from {backup} to another .yaml file.");
            }
        }

        private static bool Check(Settings settings)
        {
            if (!(Cli.Find(settings) is string binary))
            {
                Log.Warning("The export was not checked. " + Cli.NotFound);
                return true;
            }
            CheckResult result = Cli.Check(binary, settings.GamePath);
            foreach (CheckResult.Fault warning in result.warnings) Log.Warning(warning.Describe());
            if (!result.ok) Log.Error("With this export, the game has faults:\n" + result.DescribeFaults());
            else if (result.extensions.Length > 0 && settings.Team.serverCommand.Length == 0)
            {
                Log.Warning($"gasmirror serve cannot run this game. Set a Server Command that supplies: {string.Join(", ", result.extensions)}.");
            }
            return result.ok;
        }
    }
}
