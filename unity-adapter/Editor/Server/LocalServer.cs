#nullable enable
using System;
using System.Collections.Generic;
using System.ComponentModel;
using System.Diagnostics;
using System.Globalization;
using System.IO;
using System.Threading;

namespace GasMirror.Editor
{
    /// <summary>
    /// A server process. All its state is in files, and it logs to a file and not a pipe, so a new instance of this
    /// class takes over after a domain reload.
    /// </summary>
    internal sealed class LocalServer
    {
        public const string ReadyMark = "Listening on";

        private const int PollMs = 20, StopMs = 5000;

        // Runs the command as a process group, since "go run" has children. Ends the group when asked, or when the
        // editor is gone, even by a crash.
        private const string Supervisor = @"exec </dev/null >/dev/null 2>&1
if command -v setsid; then detach=setsid; else detach=; set -m; fi
$detach /bin/sh -c ""$SUPERVISED_COMMAND"" >>""$SUPERVISED_STATE/server.log"" 2>&1 &
server=$!
set +m
trap '' INT HUP
while kill -0 $server && kill -0 ""$SUPERVISED_EDITOR"" && [ ! -e ""$SUPERVISED_STATE/stop"" ]; do sleep 0.1; done
kill -s TERM -- -$server || kill -s TERM $server
tries=0
while [ $tries -lt 30 ] && kill -s 0 -- -$server; do sleep 0.1; tries=$((tries + 1)); done
[ $tries -lt 30 ] || kill -s KILL -- -$server
rm -f ""$SUPERVISED_STATE/process""
";

        private readonly string folder;

        public LocalServer(string folder) => this.folder = folder;

        public string LogPath => Path.Combine(folder, "server.log");

        public bool IsRunning
        {
            get
            {
                using Process? process = Find();
                return process != null;
            }
        }

        private string ProcessPath => Path.Combine(folder, "process");

        private string StopPath => Path.Combine(folder, "stop");

        /// <summary>Quotes a path for the shell that runs the command.</summary>
        public static string Quote(string path) =>
            Files.OnWindows ? Cli.Quote(path) : "'" + path.Replace("'", @"'\''", StringComparison.Ordinal) + "'";

        /// <summary>Runs a shell command. Except on Windows, it also ends when the process <paramref name="editor"/> does.</summary>
        public void Start(string command, string workingFolder, int editor, IReadOnlyDictionary<string, string>? variables = null)
        {
            Stop();
            Directory.CreateDirectory(folder);
            File.Delete(StopPath);
            File.WriteAllText(LogPath, "");
            ProcessStartInfo start;
            if (Files.OnWindows) start = new ProcessStartInfo("cmd.exe", $"/d /s /c \"({command}) >>{Quote(LogPath)} 2>&1\"");
            else
            {
                string script = Path.Combine(folder, "supervise.sh");
                File.WriteAllText(script, Supervisor.Replace("\r", "", StringComparison.Ordinal));
                start = new ProcessStartInfo("/bin/sh", Cli.Quote(script));
                start.EnvironmentVariables["SUPERVISED_COMMAND"] = command;
                start.EnvironmentVariables["SUPERVISED_STATE"] = folder;
                start.EnvironmentVariables["SUPERVISED_EDITOR"] = editor.ToString(CultureInfo.InvariantCulture);
                start.EnvironmentVariables["PATH"] = string.Join(Path.PathSeparator, Cli.SearchPath());
            }
            foreach ((string name, string value) in variables ?? new Dictionary<string, string>()) start.EnvironmentVariables[name] = value;
            // Leaving Play does not wait for matches to finish.
            start.EnvironmentVariables["GASMIRROR_DRAIN_TIMEOUT"] = "0";
            start.UseShellExecute = false;
            start.CreateNoWindow = true;
            start.WorkingDirectory = workingFolder;
            using Process process = Cli.Start(start);
            File.WriteAllText(ProcessPath, FormattableString.Invariant($"{process.Id} {DateTime.UtcNow.Ticks}"));
        }

        /// <summary>Returns true once the server listens, and false if it ends or <paramref name="keepWaiting"/> says no.</summary>
        public bool WaitUntilReady(Func<bool> keepWaiting)
        {
            var log = new LogTail(LogPath, 0);
            while (true)
            {
                bool running = IsRunning;
                if (log.ReadLines().Exists(line => line.Contains(ReadyMark, StringComparison.Ordinal))) return true;
                if (!running || !keepWaiting()) return false;
                Thread.Sleep(PollMs);
            }
        }

        /// <summary>Ends the server, if one runs, and waits for it.</summary>
        public void Stop()
        {
            if (!File.Exists(ProcessPath)) return;
            using Process? process = Find();
            if (!Files.OnWindows) File.WriteAllText(StopPath, "");
            else if (process != null)
            {
                var start = new ProcessStartInfo("taskkill.exe", $"/t /f /pid {process.Id}") { UseShellExecute = false, CreateNoWindow = true };
                using Process killer = Cli.Start(start);
                killer.WaitForExit(StopMs);
            }
            for (var waited = Stopwatch.StartNew(); IsRunning && waited.ElapsedMilliseconds < StopMs;) Thread.Sleep(PollMs);
            File.Delete(ProcessPath);
        }

        private Process? Find()
        {
            Process? process = null;
            try
            {
                if (!(Files.Read(ProcessPath)?.Split(' ') is { Length: 2 } record)) return null;
                process = Process.GetProcessById(int.Parse(record[0], CultureInfo.InvariantCulture));
                // Only Windows kills by id. A process that began at another time merely reuses ours.
                long recorded = long.Parse(record[1], CultureInfo.InvariantCulture);
                if (!process.HasExited && (!Files.OnWindows || Math.Abs(process.StartTime.ToUniversalTime().Ticks - recorded) < 10 * TimeSpan.TicksPerSecond)) return process;
            }
            catch (Exception e) when (e is ArgumentException or InvalidOperationException or Win32Exception or FormatException or FileNotFoundException)
            {
                // It has just ended, or the id now belongs to another user's process.
            }
            process?.Dispose();
            return null;
        }
    }
}
