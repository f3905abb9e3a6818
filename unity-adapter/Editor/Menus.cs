#nullable enable
using System.IO;
using UnityEditor;

namespace GasMirror.Editor
{
    /// <summary>Tools > gasmirror.</summary>
    internal static class Menus
    {
        [MenuItem("Tools/gasmirror/New Game")]
        public static void NewGame() => Log.Failures(() =>
        {
            var settings = new Settings();
            Cli.Init(Cli.Require(settings), settings.GamePath);
            Log.Info($"Wrote a game to start from in {settings.GamePath}.");
        });

        [MenuItem("Tools/gasmirror/Export Manifest")]
        public static void Export() => Log.Failures(() =>
        {
            var settings = new Settings();
            foreach (string path in new ExportedFiles(settings).Edited())
            {
                string question = $"{path} was written or edited by hand. " +
                    $"Keep it as {Path.GetFileName(Exporter.BackupPath(path))}, which the server ignores, and export a new one?";
                if (!EditorUtility.DisplayDialog("Export Manifest", question, "Export", "Cancel")) return;
            }
            Exporter.Export(settings, replaceHandWritten: true);
        });

        [MenuItem("Tools/gasmirror/Generate Constants")]
        public static void GenerateConstants() => Log.Failures(() => Log.Info($"Generated {ConstantsFile.Generate(new Settings())}."));

        [MenuItem("Tools/gasmirror/Settings...")]
        public static void OpenSettings() => SettingsService.OpenProjectSettings(SettingsPage.Path);
    }
}
