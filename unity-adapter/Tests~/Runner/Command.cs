using System.Collections.Concurrent;
using System.Diagnostics;

namespace GasMirror.Tests;

/// <summary>A running gasmirror command.</summary>
internal sealed class Command : IDisposable
{
    private static readonly TimeSpan Patience = TimeSpan.FromSeconds(60);

    private readonly Process process;
    private readonly BlockingCollection<string> unread = [];
    private readonly ConcurrentQueue<string> output = [], errors = [];

    public Command(params string[] arguments) : this(Repo.Gasmirror, arguments) { }

    private Command(string program, string[] arguments)
    {
        process = Repo.Start(program, arguments);
        process.OutputDataReceived += (_, line) => Take(output, line.Data);
        process.ErrorDataReceived += (_, line) => Take(errors, line.Data);
        process.BeginOutputReadLine();
        process.BeginErrorReadLine();
    }

    private string Printed => string.Join('\n', output.Concat(errors));

    /// <summary>Serves a game's folder with Telepathy on a free loopback port.</summary>
    public static Command Serve(string game, out Uri url, params string[] flags) => ServeWith(Repo.Gasmirror, game, out url, flags);

    /// <summary>Is Serve for a program that has Go code of its own.</summary>
    public static Command ServeWith(string program, string game, out Uri url, params string[] flags)
    {
        const string listening = "Listening on ";
        var server = new Command(program, ["serve", game, "--tcp", "127.0.0.1:0", "--ws", "off", "--kcp", "off", "--drain-timeout", "0", .. flags]);
        try
        {
            url = new Uri(server.Await(listening)[listening.Length..]);
            return server;
        }
        catch
        {
            server.Dispose();
            throw;
        }
    }

    /// <summary>Returns the next line that has the text.</summary>
    public string Await(string text)
    {
        while (unread.TryTake(out string? line, Patience))
        {
            if (line.Contains(text)) return line;
        }
        throw new AssertionException($"gasmirror did not print \"{text}\":\n{Printed}");
    }

    /// <summary>Presses Ctrl-C, requires success, and returns the standard output.</summary>
    public string Interrupt()
    {
        Repo.Run("sh", "-c", $"kill -INT {process.Id}");
        Assert.True(process.WaitForExit(Patience));
        process.WaitForExit(); // for the last lines
        Assert.Equal(0, process.ExitCode, $"{Printed}\nexit status");
        return string.Join('\n', output);
    }

    public void Dispose()
    {
        process.Kill();
        process.Dispose();
    }

    private void Take(ConcurrentQueue<string> stream, string? line)
    {
        if (line == null) return;
        stream.Enqueue(line);
        unread.Add(line);
    }
}
