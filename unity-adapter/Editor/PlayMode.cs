#nullable enable
using System.IO;
using System.Linq;
using Mirror;
using UnityEditor;
using UnityEngine.SceneManagement;

namespace GasMirror.Editor
{
    /// <summary>Before Play, brings the export up to date and starts the local server. After it, stops the server.</summary>
    internal static class PlayMode
    {
        private const double PollSeconds = 0.1;

        private static double nextPoll;

        [InitializeOnLoadMethod]
        internal static void Install()
        {
            // Import workers load editor code too, and share the editor's Library folder.
            if (AssetDatabase.IsAssetImportWorkerProcess()) return;
            EditorApplication.playModeStateChanged += OnPlayModeChanged;
            EditorApplication.update += Update;
            EditorApplication.quitting += PlayServer.Stop;
            // On Windows, an editor that crashed leaves a game's own server.
            if (!EditorApplication.isPlayingOrWillChangePlaymode) PlayServer.Stop();
        }

        private static void OnPlayModeChanged(PlayModeStateChange change)
        {
            // This is the last moment at which scenes can be opened, and no Awake has run yet.
            if (change == PlayModeStateChange.ExitingEditMode && !Log.Failures(Prepare)) EditorApplication.isPlaying = false;
            else if (change == PlayModeStateChange.EnteredEditMode) PlayServer.Stop();
        }

        private static void Update()
        {
            if (EditorApplication.timeSinceStartup < nextPoll) return;
            nextPoll = EditorApplication.timeSinceStartup + PollSeconds;
            PlayServer.Poll();
            // Play can be called off, by a compile error or another tool, with no further event.
            if (PlayServer.Started && !EditorApplication.isPlaying && !EditorApplication.isPlayingOrWillChangePlaymode) PlayServer.Stop();
        }

        private static void Prepare()
        {
            var settings = new Settings();
            Endpoint? endpoint = null;
            try
            {
                if (settings.Team.startServerWithPlay) endpoint = FindEndpoint(settings);
            }
            catch (ExportException e)
            {
                Log.Warning(e.Message);
            }
            try
            {
                Refresh(settings);
            }
            catch (ExportException e)
            {
                Log.Warning("The export could not be brought up to date. " + e.Message);
            }
            if (endpoint != null) PlayServer.Start(settings, endpoint);
        }

        private static void Refresh(Settings settings)
        {
            if (!(Exporter.Staleness(settings) is string stale)) return;
            bool ours = Directory.Exists(settings.GamePath) && new ExportedFiles(settings).Edited().Count == 0;
            if (settings.Team.exportOnPlay && ours) Exporter.Export(settings, replaceHandWritten: false);
            else Log.Warning(stale);
        }

        private static Endpoint? FindEndpoint(Settings settings)
        {
            using var scenes = new BuildScenes();
            NetworkManager? manager = Enumerable.Range(0, SceneManager.sceneCount).Select(SceneManager.GetSceneAt)
                .Where(scene => scene.isLoaded).Select(BuildScenes.ManagerIn).FirstOrDefault(found => found != null);
            // A game may start in a menu, and load the manager's scene later.
            if (manager == null && Exporter.HasExported(settings)) manager = scenes.FindManager();
            return manager != null ? Endpoint.Of(manager) : null;
        }
    }
}
