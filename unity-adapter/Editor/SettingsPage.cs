#nullable enable
using System.IO;
using UnityEditor;

namespace GasMirror.Editor
{
    /// <summary>Project Settings > gasmirror.</summary>
    internal static class SettingsPage
    {
        public const string Path = "Project/gasmirror";

        private static readonly string[] Keywords = { "Mirror", "server", "manifest", "constants", "NavMesh", "level" };

        [SettingsProvider]
        public static SettingsProvider Create() =>
            new SettingsProvider(Path, SettingsScope.Project, Keywords) { guiHandler = _ => Draw() };

        private static void Draw()
        {
            Settings settings;
            try
            {
                settings = new Settings();
            }
            catch (ExportException e)
            {
                EditorGUILayout.HelpBox(e.Message, MessageType.Error);
                return;
            }
            TeamSettings team = settings.Team;
            EditorGUI.BeginChangeCheck();

            EditorGUILayout.LabelField("Game", EditorStyles.boldLabel);
            settings.GameFolder = EditorGUILayout.DelayedTextField("Game Folder", settings.GameFolder);
            if (Directory.Exists(settings.GamePath)) Hint("A path relative to the project is shared with the team. An absolute one is yours alone.");
            else EditorGUILayout.HelpBox($"There is no folder {settings.GamePath}. Tools > gasmirror > New Game makes it.", MessageType.Warning);
            settings.User.binary = EditorGUILayout.DelayedTextField("Binary (this user)", settings.User.binary).Trim().Trim('"');
            if (Cli.Find(settings) is string binary) Hint($"Using {binary}.");
            else EditorGUILayout.HelpBox(Cli.NotFound, MessageType.Warning);

            EditorGUILayout.LabelField("Levels", EditorStyles.boldLabel);
            team.exportGround = EditorGUILayout.Toggle("Export Ground", team.exportGround);
            team.agentType = EditorGUILayout.DelayedTextField("Agent Type", team.agentType).Trim();
            Hint("The ground is a scene's NavMesh for this type of agent. Empty takes the first type that the scene is baked for.");
            team.exportSolids = EditorGUILayout.Toggle("Export Solids", team.exportSolids);
            team.levelsInBuild = EditorGUILayout.Toggle("Levels In Build", team.levelsInBuild);
            Hint("A player whose build lacks a level downloads it from the server.");

            EditorGUILayout.LabelField("Play Mode", EditorStyles.boldLabel);
            team.exportOnPlay = EditorGUILayout.Toggle("Export If Stale", team.exportOnPlay);
            team.startServerWithPlay = EditorGUILayout.Toggle("Start Server", team.startServerWithPlay);
            team.serverCommand = EditorGUILayout.DelayedTextField("Server Command", team.serverCommand).Trim();
            Hint("Empty runs gasmirror serve. Your own command runs in the project's folder, may use {game}, {transport} and {port}, " +
                $"and prints \"{LocalServer.ReadyMark}\" when it is ready.");

            EditorGUILayout.LabelField("Constants", EditorStyles.boldLabel);
            team.constantsFile = EditorGUILayout.DelayedTextField("File", team.constantsFile).Trim();
            team.constantsNamespace = EditorGUILayout.DelayedTextField("Namespace", team.constantsNamespace).Trim();

            if (EditorGUI.EndChangeCheck()) Log.Failures(settings.Save);
        }

        private static void Hint(string text) => EditorGUILayout.HelpBox(text, MessageType.None);
    }
}
