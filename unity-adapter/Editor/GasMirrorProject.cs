#nullable enable
namespace GasMirror.Editor
{
    /// <summary>The editor tools, for a project's own editor scripts. Failures throw <see cref="ExportException"/>.</summary>
    public static class GasMirrorProject
    {
        /// <summary>The folder of the game files: relative to the project and shared by the team, or absolute and this user's own.</summary>
        public static string GameFolder
        {
            get => new Settings().GameFolder;
            set => new Settings { GameFolder = value }.Save();
        }

        /// <summary>Whether Play mode starts and stops a local server.</summary>
        public static bool StartServerWithPlay
        {
            get => new Settings().Team.startServerWithPlay;
            set => new Settings { Team = { startServerWithPlay = value } }.Save();
        }

        /// <summary>Writes the game's manifest.yaml and returns its path. The faults that <c>gasmirror check</c> then finds are logged.</summary>
        /// <param name="replaceHandWritten">Whether a manifest that was written or edited by hand may be moved to manifest.yaml.bak.</param>
        public static string Export(bool replaceHandWritten = false)
        {
            var settings = new Settings();
            Exporter.Export(settings, replaceHandWritten);
            return settings.ManifestPath;
        }

        /// <summary>Writes C# constants for the names in the game files, and returns the script's path.</summary>
        public static string GenerateConstants() => ConstantsFile.Generate(new Settings());
    }
}
