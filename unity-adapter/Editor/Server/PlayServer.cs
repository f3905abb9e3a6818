#nullable enable
using System;
using System.Diagnostics;
using System.Globalization;
using System.IO;
using System.Linq;
using UnityEditor;

namespace GasMirror.Editor
{
    /// <summary>This editor's local server, with its log in the Console.</summary>
    internal static class PlayServer
    {
        // SessionState outlives a domain reload. The key is set while this editor has a server.
        private const string OffsetKey = "GasMirror.ServerLogOffset";

        /// <summary>Long enough for "go run" to compile a server.</summary>
        private const int ReadySeconds = 120;

        private static readonly string[] Transports = { "kcp", "ws", "tcp" };

        private static LocalServer Server => new LocalServer(Files.Resolve("Library/GasMirror"));

        public static bool Started => SessionState.GetInt(OffsetKey, -1) >= 0;

        /// <summary>Returns once a server listens at the endpoint, or once a warning says why none was started.</summary>
        public static void Start(Settings settings, Endpoint endpoint)
        {
            Stop();
            if (UseRunning(endpoint)) return;
            using Process editor = Process.GetCurrentProcess();
            if (!(Command(settings, endpoint, editor.Id) is string command)) return;
            Server.Start(command, Files.ProjectRoot, editor.Id, endpoint.Variables);
            SessionState.SetInt(OffsetKey, 0);
            if (WaitUntilReady()) return;

            bool gaveUp = Server.IsRunning;
            Server.Stop();
            SessionState.EraseInt(OffsetKey);
            // Another editor may have taken the port meanwhile.
            if (!gaveUp && UseRunning(endpoint)) return;
            string why = gaveUp ? $"did not print \"{LocalServer.ReadyMark}\" in time" : "did not start";
            throw new ExportException($"The local server {why}.\n{Files.Read(Server.LogPath)?.Trim()}\nIts command was: {command}");
        }

        public static void Stop()
        {
            Server.Stop();
            while (Started && Relay())
            {
            }
            SessionState.EraseInt(OffsetKey);
        }

        /// <summary>Copies new lines to the Console, and reports a server that has ended by itself.</summary>
        public static void Poll()
        {
            if (!Started || Relay() || Server.IsRunning) return;
            Stop();
            Log.Error("The local server has ended by itself.");
        }

        private static bool UseRunning(Endpoint endpoint)
        {
            bool running = endpoint.InUse();
            if (running) Log.Info($"Using the server that already runs at {endpoint}.");
            return running;
        }

        /// <summary>Returns null, after a warning, if there is nothing to run.</summary>
        private static string? Command(Settings settings, Endpoint endpoint, int editor)
        {
            string game = LocalServer.Quote(settings.GamePath), port = endpoint.Port.ToString(CultureInfo.InvariantCulture);
            if (settings.Team.serverCommand.Length > 0)
            {
                return settings.Team.serverCommand.Replace("{port}", port, StringComparison.Ordinal)
                    .Replace("{transport}", endpoint.Transport, StringComparison.Ordinal).Replace("{game}", game, StringComparison.Ordinal);
            }
            string? binary = Cli.Find(settings);
            bool noGame = !Directory.Exists(settings.GamePath);
            // A clone of a project has its export but not its game folder, and waits for the original's server.
            if (binary == null || noGame && Exporter.HasExported(settings))
            {
                Log.Warning("No local server was started. " + (binary == null ? Cli.NotFound : $"There is no game in {settings.GamePath}."));
                return null;
            }
            if (noGame)
            {
                Log.Info($"There is no game in {settings.GamePath}, so the server runs its built-in arena.");
                game = "";
            }
            string listeners = string.Join(" ", Transports.Select(t => t == endpoint.Transport ? $"--{t} localhost:{port}" : $"--{t} off"));
            return $"{(Files.OnWindows ? "" : "exec ")}{LocalServer.Quote(binary)} serve --exit-with-pid {editor} {listeners} {game}";
        }

        private static bool WaitUntilReady()
        {
            var waited = Stopwatch.StartNew();
            try
            {
                return Server.WaitUntilReady(() =>
                {
                    float share = (float)waited.Elapsed.TotalSeconds / ReadySeconds;
                    return share < 1 && !EditorUtility.DisplayCancelableProgressBar("gasmirror", "Starting the local server", share);
                });
            }
            finally
            {
                EditorUtility.ClearProgressBar();
            }
        }

        private static bool Relay()
        {
            int offset = SessionState.GetInt(OffsetKey, 0);
            var tail = new LogTail(Server.LogPath, offset);
            foreach (string line in tail.ReadLines())
            {
                if (line.Contains("level=ERROR", StringComparison.Ordinal)) Log.Error("[server] " + line);
                else if (line.Contains("level=WARN", StringComparison.Ordinal)) Log.Warning("[server] " + line);
                else Log.Info("[server] " + line);
            }
            SessionState.SetInt(OffsetKey, tail.Offset);
            return tail.Offset != offset;
        }
    }
}
