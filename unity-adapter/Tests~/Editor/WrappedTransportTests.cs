using System.Text.Json;
using GasMirror.Editor;
using Mirror;
using StandIns;
using UnityEngine;
using static GasMirror.Tests.EditorProject;

namespace GasMirror.Tests;

// The transports here have the names and fields of Mirror's, which are all that the editor reads.
internal static class WrappedTransportTests
{
    private enum ValidationMode { Off, List }

    private class Idle : Transport
    {
        public bool available = true;

        public override bool Available() => available;

        public override void ClientConnect(string address) => throw new NotSupportedException();

        public override void ClientSend(ArraySegment<byte> segment, int channelId) => throw new NotSupportedException();

        public override void ClientDisconnect() => throw new NotSupportedException();
    }

    private class Ported : Idle, PortTransport
    {
        public ushort Port { get; set; } = (ushort)LocalServerTests.FreePort();
    }

    private sealed class TelepathyTransport : Ported;

    private sealed class SimpleWebTransport : Ported;

    private class ThreadedKcpTransport : Ported;

    private sealed class ThreadedEncryptionKcpTransport : ThreadedKcpTransport;

    private class MiddlewareTransport : Idle
    {
        public Transport? inner;
    }

    private sealed class Metering : MiddlewareTransport;

    private sealed class LatencySimulation : Idle
    {
        public Transport? wrap;
    }

    private sealed class MultiplexTransport : Idle
    {
        public Transport[] transports = [];
    }

    private sealed class EncryptionTransport : Idle
    {
        public Transport? Inner;
        public ValidationMode ClientValidateServerPubKey;
        public string ServerKeypairPath = "./server-keys.json";
    }

    [Test]
    private static void ThePortIsThatOfTheTransportThatTheClientWillUse() => With(project =>
    {
        var (tcp, web) = (Add<TelepathyTransport>(project), Add<SimpleWebTransport>(project));
        var (encryption, metering) = (Add<EncryptionTransport>(project), Add<Metering>(project));
        var (multiplex, latency) = (Add<MultiplexTransport>(project), Add<LatencySimulation>(project));
        (metering.inner, encryption.Inner, multiplex.transports, latency.wrap) = (tcp, metering, [encryption, web], multiplex);
        Endpoint endpoint = Endpoint.Of(project.Manager)!;
        Assert.Equal($"tcp://localhost:{tcp.Port}", endpoint.ToString());
        Assert.Equal("tcp", endpoint.Variables["GASMIRROR_ENCRYPT"]);

        encryption.available = false;
        endpoint = Endpoint.Of(project.Manager)!;
        Assert.Equal($"ws://localhost:{web.Port}", endpoint.ToString());
        Assert.Equal(0, endpoint.Variables.Count);

        multiplex.transports = [latency];
        Assert.True(EditorLoop.EnterPlay());
        Assert.Contains("or to wrap one of them", Logged(LogType.Warning));
    });

    [Test]
    private static void PlayEncryptsWithAKeyOfItsOwn() => With(project =>
    {
        Add<ThreadedEncryptionKcpTransport>(project);
        Assert.True(EditorLoop.EnterPlay());
        EditorLoop.Update();
        Assert.Contains("[server] Encrypting kcp with a key for this run only", Logged(LogType.Log));
    });

    [Test]
    private static void AClientThatPinsGetsTheProjectsKey() => With(project =>
    {
        var (tcp, encryption) = (Add<TelepathyTransport>(project), Add<EncryptionTransport>(project));
        (encryption.Inner, encryption.ClientValidateServerPubKey) = (tcp, ValidationMode.List);
        Assert.True(EditorLoop.EnterPlay());
        Assert.Contains("Press Generate Key Pair", Logged(LogType.Warning));
        Assert.False(PlayServer.Started);
        EditorLoop.ExitPlay();

        string vectors = File.ReadAllText(Path.Combine(Repo.Root, "testdata/mirror/encryption.json"));
        JsonElement key = JsonDocument.Parse(vectors).RootElement.GetProperty("serverKey");
        File.WriteAllText(Files.Resolve(encryption.ServerKeypairPath), key.GetRawText());
        Assert.True(EditorLoop.EnterPlay());
        EditorLoop.Update();
        Assert.Contains($"Its fingerprint is {key.GetProperty("PublicKeyFingerprint")}", Logged(LogType.Log));
    });

    // The last to be added is the manager's.
    private static T Add<T>(EditorProject project) where T : Transport
    {
        T transport = project.Manager.gameObject.AddComponent<T>();
        project.Manager.transport = transport;
        return transport;
    }

    private static void With(Action<EditorProject> test)
    {
        var project = new EditorProject();
        project.OpenMain();
        project.Export();
        PlayMode.Install();
        try
        {
            test(project);
        }
        finally
        {
            EditorLoop.Quit();
        }
    }
}
