#nullable enable
using System;
using System.Collections.Generic;
using System.ComponentModel;
using System.Diagnostics;
using System.IO;
using System.Linq;
using System.Text;
using UnityEngine;

namespace GasMirror.Editor
{
    /// <summary>Finds and runs the gasmirror binary.</summary>
    internal static class Cli
    {
        public const string NotFound = "The gasmirror binary was not found. Give its path in Project Settings > gasmirror, or put it on the PATH.";

        private const int TimeoutMs = 60_000;

        /// <summary>The PATH, then the usual homes of Go and its programs: an editor started from the Hub lacks the shell's PATH.</summary>
        public static IEnumerable<string> SearchPath()
        {
            string home = Environment.GetFolderPath(Environment.SpecialFolder.UserProfile);
            IEnumerable<string> folders = (Environment.GetEnvironmentVariable("PATH") ?? "").Split(Path.PathSeparator)
                .Append(Environment.GetEnvironmentVariable("GOBIN") ?? "")
                .Append(Path.Combine(home, "go", "bin"));
            if (!Files.OnWindows) folders = folders.Append("/usr/local/go/bin").Append("/usr/local/bin").Append("/opt/homebrew/bin");
            return folders.Select(folder => folder.Trim('"')).Where(folder => folder.Length > 0).Distinct();
        }

        /// <summary>Returns the binary's path, or null. A path that the user gave is the only one tried.</summary>
        public static string? Find(Settings settings)
        {
            string name = Files.OnWindows ? "gasmirror.exe" : "gasmirror";
            IEnumerable<string> places = settings.User.binary.Length > 0
                ? new[] { Files.Resolve(settings.User.binary) }
                : SearchPath().Prepend(Files.ProjectRoot).Select(folder => Path.Combine(folder, name));
            return places.FirstOrDefault(File.Exists);
        }

        public static string Require(Settings settings) => Find(settings) ?? throw new ExportException(NotFound);

        public static CheckResult Check(string binary, string game) =>
            JsonUtility.FromJson<CheckResult>(Run(binary, "check --json --with-go", game, mayFail: true));

        public static void Init(string binary, string game) => Run(binary, "init", game, mayFail: false);

        /// <summary>Writes a file of generated Go again, and returns what the command says of it.</summary>
        public static string Generate(string binary, string game, string file) => Run(binary, "generate --out " + Quote(file), game, mayFail: false).Trim();

        /// <summary>Brings the compiled levels in a folder up to date.</summary>
        public static void Level(string binary, string game, string folder) => Run(binary, "level --out " + Quote(folder), game, mayFail: false);

        private static string Run(string binary, string command, string game, bool mayFail)
        {
            var start = new ProcessStartInfo(binary, command + " " + Quote(game))
            {
                UseShellExecute = false,
                CreateNoWindow = true,
                RedirectStandardOutput = true,
                RedirectStandardError = true,
                StandardOutputEncoding = Encoding.UTF8,
                StandardErrorEncoding = Encoding.UTF8,
            };
            using Process process = Start(start);
            var output = process.StandardOutput.ReadToEndAsync();
            var errors = process.StandardError.ReadToEndAsync();
            if (!process.WaitForExit(TimeoutMs))
            {
                process.Kill();
                throw new ExportException($"{binary} {command} did not finish within a minute.");
            }
            bool answered = mayFail ? output.Result.StartsWith('{') : process.ExitCode == 0;
            return answered ? output.Result : throw new ExportException($"{binary} {command} failed: {(errors.Result + output.Result).Trim()}");
        }

        public static Process Start(ProcessStartInfo start)
        {
            try
            {
                return Process.Start(start)!;
            }
            catch (Win32Exception e)
            {
                throw new ExportException($"Cannot run {start.FileName}: {e.Message}", e);
            }
        }

        /// <summary>Quotes a path for ProcessStartInfo.Arguments or cmd.exe, where a last backslash would escape the quote.</summary>
        public static string Quote(string path) =>
            "\"" + path.Replace("\"", "\\\"", StringComparison.Ordinal) + (path.EndsWith('\\') ? "\\" : "") + "\"";
    }
}
