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
            var files = new ExportedFiles(settings);
            List<string> edited = files.Edited();
            if (edited.Count > 0 && !replaceHandWritten)
            {
                throw new ExportException($"{edited[0]} was written or edited by hand. " +
                    "To keep it as a backup and export a new one, choose Tools > gasmirror > Export Manifest, or pass -gasmirrorReplace in batch mode.");
            }
            Manifest manifest = Manifest.OfProject(settings);
            List<string> parts = ManifestSplitter.Split(manifest.Body);
            files.Levels.CheckRoomFor(manifest.Levels);
            foreach (string path in edited) MoveAside(path, manifest);
            string content = manifest.ContentHash;
            files.Levels.Write(manifest.Levels);
            files.Write(content, parts);
            Files.WriteAsset(ContentAsset, content);
            manifest.Classes.Finish(settings);
            Log.Info(string.Join("\n", Report.Shortened(manifest.Report.Notes).Prepend($"Exported {settings.ManifestPath}.")));
            foreach (string warning in Report.Shortened(manifest.Report.Warnings)) Log.Warning(warning);
            bool sound = Check(settings);
            if (sound) LevelAssets.Update(settings);
            return sound;
        }

        /// <summary>Says how the export differs from the project. Returns null if it does not, or if there is no export.</summary>
        public static string? Staleness(Settings settings)
        {
            if (!HasExported(settings)) return null;
            Manifest manifest = Manifest.OfProject(settings);
            List<string> differences = manifest.Classes.Differences().Concat(Differences(settings, manifest)).ToList();
            if (differences.Count == 0) return null;
            return "The exported manifest is stale. Choose Tools > gasmirror > Export Manifest.\n" + string.Join("\n", Report.Shortened(differences));
        }

        /// <summary>A name that no file has, and that the server does not load.</summary>
        public static string BackupPath(string file)
        {
            string path = file + ".bak";
            for (int n = 2; File.Exists(path); n++) path = $"{file}.{n}.bak";
            return path;
        }

        private static List<string> Differences(Settings settings, Manifest manifest)
        {
            var files = new ExportedFiles(settings);
            if (files.Text is not string exported)
            {
                // A build machine or a cloned project may lack the game folder. The hash still tells.
                bool same = !Directory.Exists(settings.GamePath) && ClientContent == manifest.ContentHash;
                return same ? new List<string>() : new List<string> { $"{settings.ManifestPath} is missing" };
            }
            if (files.HandWritten.Count > 0) return files.HandWritten.Select(path => $"{path} was written or edited by hand").ToList();
            if (files.Missing.Count > 0) return files.Missing.Select(path => $"{path} is missing").ToList();
            List<string> differences = ManifestDiff.Between(exported, manifest.Body);
            differences.AddRange(files.Levels.Differences(manifest.Levels));
            if (ClientContent != ManifestFile.Content(exported)) differences.Add($"{ContentAsset} is missing, or is from another export");
            return differences;
        }

        private static void MoveAside(string path, Manifest manifest)
        {
            string backup = BackupPath(path);
            File.Move(path, backup);
            manifest.Report.Notes.Insert(0, $"The hand-written {Path.GetFileName(path)} is now {backup}.");
            IEnumerable<string> kept = ManifestFile.TopLevelKeys(manifest.Body).Append(ManifestFile.PartsKey);
            string dropped = string.Join(", ", ManifestFile.TopLevelKeys(Files.Read(backup)!).Except(kept, StringComparer.OrdinalIgnoreCase));
            if (dropped.Length > 0)
            {
                manifest.Report.Warnings.Insert(0, $"The export has no {dropped}. If the game needs them, copy them from {backup} to another .yaml file.");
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
            if (result.unsupported.Length > 0) Log.Info("The project uses what does not work with this server:\n" + result.DescribeUnsupported());
            if (!result.ok) Log.Error("With this export, the game has faults:\n" + result.DescribeFaults() + AdviceOnClashes(result));
            else if (result.extensions.Length > 0 && settings.Team.serverCommand.Length == 0)
            {
                Log.Warning($"gasmirror serve cannot run this game. Set a Server Command that supplies: {string.Join(", ", result.extensions)}.");
            }
            return result.ok;
        }

        private static string AdviceOnClashes(CheckResult result)
        {
            return Advice("ground", "Export Ground") + Advice("solids", "Export Solids");

            string Advice(string key, string setting) => result.faults.Any(fault => fault.message.Contains($"\"{key}\" is given twice", StringComparison.Ordinal))
                ? $"\nRemove your own \"{key}\" to use the scene's, or keep it and turn off {setting} in Project Settings > gasmirror."
                : "";
        }
    }
}
