using System.Diagnostics;
using System.Net;
using System.Net.Sockets;
using GasMirror.Editor;
using Mirror;
using StandIns;
using UnityEngine;
using static GasMirror.Tests.EditorProject;

namespace GasMirror.Tests;

internal static class LocalServerTests
{
    // The editor knows Mirror's transports by their names and PortTransport alone.
    private class Ported : Transport, PortTransport
    {
        public ushort Port { get; set; }

        public override void ClientConnect(string address) => throw new NotSupportedException();

        public override void ClientSend(ArraySegment<byte> segment, int channelId) => throw new NotSupportedException();

        public override void ClientDisconnect() => throw new NotSupportedException();
    }

    private class KcpTransport : Ported;

    private sealed class TunedKcp : KcpTransport;

    private sealed class SimpleWebTransport : Ported;

    private sealed class TelepathyTransport : Ported;

    private sealed class LatencySimulation : Ported
    {
        public Transport? wrap;
    }

    [Test]
    private static void PlayServesOnTheTransportsPort()
    {
        Check<TunedKcp>("kcp");
        Check<SimpleWebTransport>("ws");
        Check<TelepathyTransport>("tcp");

        static void Check<T>(string scheme) where T : Ported => With<T>((project, port) =>
        {
            project.Export();
            var endpoint = new Endpoint(scheme, port);
            Assert.True(EditorLoop.EnterPlay());
            Assert.True(endpoint.InUse());
            EditorLoop.Update();
            Assert.Contains($"[server] Listening on {scheme}://127.0.0.1:{port}", Logged(LogType.Log));

            EditorLoop.ReloadDomain();
            PlayMode.Install();
            EditorLoop.Update();
            Assert.True(endpoint.InUse());
            EditorLoop.ExitPlay();
            Assert.False(endpoint.InUse());
            Assert.Contains("shutting down", Logged(LogType.Log));
            Assert.Equal(1, UnityLoop.Logs.Count(log => log.Text.Contains("Serving Arena")));
            Assert.Equal("", Logged(LogType.Error));
        });
    }

    [Test]
    private static void WithNoGameItServesTheArenaUntilTheEditorQuits() => With<LatencySimulation>((project, port) =>
    {
        Directory.Delete(project.Game, recursive: true);
        var kcp = project.Manager.gameObject.AddComponent<KcpTransport>();
        (((LatencySimulation)project.Manager.transport).wrap, kcp.Port) = (kcp, (ushort)port);
        Assert.True(EditorLoop.EnterPlay());
        Assert.Contains("built-in arena", Logged(LogType.Log));
        Assert.True(new Endpoint("kcp", port).InUse());
        EditorLoop.Quit();
        Assert.False(new Endpoint("kcp", port).InUse());
    });

    [Test]
    private static void ASecondEditorUsesTheRunningServerAndLeavesIt() => With<KcpTransport>((_, port) =>
    {
        LocalServer first = Serve(port, Environment.ProcessId);
        try
        {
            Assert.True(EditorLoop.EnterPlay());
            Assert.Contains($"already runs at kcp://localhost:{port}", Logged(LogType.Log));
            EditorLoop.ExitPlay();
            EditorLoop.Quit();
            Assert.True(new Endpoint("kcp", port).InUse());
        }
        finally
        {
            first.Stop();
        }
    });

    [Test]
    private static void AFaultyGameCallsPlayOff() => With<KcpTransport>((project, _) =>
    {
        File.WriteAllText(Path.Combine(project.Game, "bad.yaml"), "\nseets: 3");
        Assert.False(EditorLoop.EnterPlay());
        Assert.Contains("bad.yaml:2:", Logged(LogType.Error));
    });

    [Test]
    private static void NoServerStartsWhereNoneCouldBeReached()
    {
        With<KcpTransport>((project, _) =>
        {
            project.Manager.networkAddress = "play.example.com";
            Assert.True(EditorLoop.EnterPlay());
            Assert.False(PlayServer.Started);
            Assert.Equal(0, UnityLoop.Logs.Count);
        });
        With<KcpTransport>((project, _) =>
        {
            project.Export();
            Directory.Delete(project.Game, recursive: true);
            Assert.True(EditorLoop.EnterPlay());
            Assert.Contains("No local server was started. There is no game", Logged(LogType.Warning));
        });
        With<Ported>((_, _) =>
        {
            Assert.True(EditorLoop.EnterPlay());
            Assert.Contains("KCP, SimpleWeb or Telepathy", Logged(LogType.Warning));
        });
    }

    [Test]
    private static void AGamesOwnCommandEndsWithItsChildren() => With<KcpTransport>((project, port) =>
    {
        project.Export();
        string serve = LocalServer.Quote(Repo.Gasmirror) + " serve {game} --ws off --tcp off --{transport} localhost:{port}";
        new Settings { Team = { serverCommand = $"cd ProjectSettings && echo level=WARN first && {serve} && echo last" } }.Save();
        Assert.True(EditorLoop.EnterPlay());
        Assert.True(new Endpoint("kcp", port).InUse());
        EditorLoop.ExitPlay();
        Assert.False(new Endpoint("kcp", port).InUse());
        Assert.Contains("level=WARN first", Logged(LogType.Warning));

        new Settings { Team = { serverCommand = "echo Listening on nothing" } }.Save();
        Assert.True(EditorLoop.EnterPlay());
        Until(() =>
        {
            EditorLoop.Update();
            return Logged(LogType.Error).Contains("ended by itself");
        });
    });

    [Test]
    private static void AServerEndsWhenItsEditorCrashes()
    {
        if (OperatingSystem.IsWindows()) return;
        int port = FreePort();
        using Process editor = Repo.Start("sleep", "60");
        LocalServer server = Serve(port, editor.Id);
        try
        {
            editor.Kill();
            Until(() => !server.IsRunning);
            Assert.False(new Endpoint("kcp", port).InUse());
        }
        finally
        {
            server.Stop();
        }
    }

    private static void With<T>(Action<EditorProject, int> test) where T : Ported
    {
        var project = new EditorProject();
        project.OpenMain();
        T transport = project.Manager.gameObject.AddComponent<T>();
        (project.Manager.transport, transport.Port) = (transport, (ushort)FreePort());
        PlayMode.Install();
        try
        {
            test(project, transport.Port);
        }
        finally
        {
            EditorLoop.Quit();
        }
    }

    private static LocalServer Serve(int port, int editor)
    {
        var server = new LocalServer(Repo.TempDir());
        server.Start($"{(OperatingSystem.IsWindows() ? "" : "exec ")}{LocalServer.Quote(Repo.Gasmirror)} serve --ws off --tcp off --kcp localhost:{port}", Repo.Root, editor);
        var waited = Stopwatch.StartNew();
        Assert.True(server.WaitUntilReady(() => waited.Elapsed.TotalSeconds < 30));
        return server;
    }

    private static void Until(Func<bool> done) => Assert.True(SpinWait.SpinUntil(done, TimeSpan.FromSeconds(30)));

    public static int FreePort()
    {
        while (true)
        {
            using var listener = new TcpListener(IPAddress.Loopback, 0);
            listener.Start();
            int port = ((IPEndPoint)listener.LocalEndpoint).Port;
            if (!new Endpoint("kcp", port).InUse()) return port;
        }
    }
}
