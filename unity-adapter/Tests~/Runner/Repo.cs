using System.Diagnostics;
using System.Runtime.CompilerServices;

namespace GasMirror.Tests;

/// <summary>The repository's files and Go programs.</summary>
internal static class Repo
{
    private static readonly Dictionary<string, string> Built = [];
    private static readonly List<string> TempDirs = [];

    public static string Root { get; } = FindRoot();

    /// <summary>The path of the gasmirror command, built on first use.</summary>
    public static string Gasmirror => GoProgram("cmd/gasmirror");

    public static string PathOf(string relative) => Path.GetFullPath(relative, Root);

    /// <summary>Builds a Go main package, such as "cmd/gasmirror", and returns the program's path.</summary>
    public static string GoProgram(string package)
    {
        if (Built.TryGetValue(package, out string? path)) return path;
        path = Path.Combine(AppContext.BaseDirectory, "go", Path.GetFileName(package) + (OperatingSystem.IsWindows() ? ".exe" : ""));
        var (status, output) = Run(Environment.GetEnvironmentVariable("GO") ?? "go", "build", "-buildvcs=false", "-o", path, "./" + package);
        Assert.Equal(0, status, $"go build ./{package}\n{output}\nexit status");
        return Built[package] = path;
    }

    /// <summary>Starts a program in the repository's root, with its output and errors redirected.</summary>
    public static Process Start(string program, params string[] arguments) =>
        Process.Start(new ProcessStartInfo(program, arguments)
        {
            WorkingDirectory = Root,
            RedirectStandardOutput = true,
            RedirectStandardError = true,
        })!;

    /// <summary>Runs a program to its end. Output is what it printed, errors last.</summary>
    public static (int Status, string Output) Run(string program, params string[] arguments)
    {
        using var process = Start(program, arguments);
        var errors = process.StandardError.ReadToEndAsync();
        string output = process.StandardOutput.ReadToEnd();
        process.WaitForExit();
        return (process.ExitCode, output + errors.Result);
    }

    /// <summary>Makes an empty folder, which is removed after the last test.</summary>
    public static string TempDir()
    {
        TempDirs.Add(Directory.CreateTempSubdirectory("gasmirror-").FullName);
        return TempDirs[^1];
    }

    public static void RemoveTempDirs()
    {
        foreach (string dir in TempDirs.Where(Directory.Exists)) Directory.Delete(dir, recursive: true);
    }

    private static string FindRoot([CallerFilePath] string file = "") => Path.GetFullPath("../../..", Path.GetDirectoryName(file)!);
}
