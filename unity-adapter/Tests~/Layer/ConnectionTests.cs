using System.Text;
using GasMirror.Core;
using Mirror;
using StandIns;
using UnityEngine;

namespace GasMirror.Tests.Layer;

internal static class ConnectionTests
{
    [Test]
    private static void ABasisLeavesOnceInTheFrameOfABlink()
    {
        using var rig = new Rig();
        rig.Join().Settle();
        Assert.Equal(1, Bases());
        Assert.True(rig.Me.TryActivateAbility("Blink", AbilityTarget.Direction(Vector3.forward)));
        rig.Frame();
        Assert.Equal(2, Bases());
        rig.Settle();
        Assert.Equal(2, Bases());

        int Bases() => rig.Transport.Sent!.Count(message => message.Id == (ushort)GasMirror.Core.MessageKind.Basis);
    }

    [Test]
    private static void MessagesHaveTheProtocolsIds()
    {
        foreach (MessageKind kind in Enum.GetValues<MessageKind>())
        {
            Type message = typeof(GasMirrorClient).Assembly.GetType($"GasMirror.{kind}Message", true)!;
            Assert.Equal((ushort)kind, typeof(NetworkMessageId<>).MakeGenericType(message).GetField("Id")!.GetValue(null), $"{kind}");
        }
    }

    [Test]
    private static void HelloWaitsForAnAuthenticatorAndPrecedesReady()
    {
        using var rig = new Rig(serve: false);
        var login = rig.Manager.gameObject.AddComponent<SlowLogin>();
        rig.Manager.authenticator = login;
        Connect(rig);
        Assert.Equal(ClientStatus.Connecting, rig.Client.Status);
        rig.Client.Room = "den";
        login.Accept();
        MirrorLoop.Frame(0.01f);
        var sent = rig.Transport.Sent!.Where(m => m.Id != NetworkMessageId<NetworkPingMessage>.Id).ToList();
        Assert.SequenceEqual([(ushort)MessageKind.Hello, NetworkMessageId<ReadyMessage>.Id, NetworkMessageId<AddPlayerMessage>.Id], sent.Select(m => m.Id));
        Assert.Contains("v96.11.0", Encoding.UTF8.GetString(sent[0].Body));
        Assert.Contains("den", Encoding.UTF8.GetString(sent[0].Body));
    }

    [Test]
    private static void HelloNamesTheFirstReleaseWithThisMirrorsTraits()
    {
        (string First, string Last)[] rows =
        [
            ("94.12.1", "96.1.0"), ("96.2.0", "96.3.0"), ("96.3.1", "96.7.0"), ("96.7.1", "96.9.12"),
            ("96.9.13", "96.9.20"), ("96.9.21", "96.10.2"), ("96.11.0", "97.0.0"),
        ];
        foreach ((string first, string release) in rows.SelectMany(row => new[] { (row.First, row.First), row }))
        {
            using var rig = new Rig(serve: false);
            MirrorLoop.Release = Version.Parse(release);
            int objects = UnityLoop.Objects.Count;
            Connect(rig);
            byte[] hello = rig.Transport.Sent![0].Body;
            Assert.Equal("v" + first, Encoding.UTF8.GetString(hello, 2, hello[1]), release);
            Assert.Equal(objects, UnityLoop.Objects.Count);
            Rig.AssertQuiet();
        }
    }

    [Test]
    private static void AnOlderMirrorIsRefusedByName() =>
        Assert.Contains("older than v94.12.1", ReasonAfter(_ => MirrorLoop.Release = new Version(94, 12, 0), _ => { }));

    [Test]
    private static void HelloPrecedesTheGamesFirstMessage()
    {
        using var rig = new Rig(serve: false);
        rig.Manager.onlineScene = "Far";
        rig.Manager.Connected = () => NetworkClient.Send(new TimeSnapshotMessage());
        Connect(rig);
        Assert.SequenceEqual([(ushort)MessageKind.Hello, NetworkMessageId<TimeSnapshotMessage>.Id], rig.Transport.Sent!.Take(2).Select(m => m.Id));
    }

    [Test]
    private static void WishesOfASceneComponentOutliveItsScene()
    {
        using var rig = new Rig();
        GameObject settings = UnityLoop.Prefab("Settings");
        var wishes = settings.AddComponent<GasMirrorClient>();
        (wishes.Room, wishes.Team) = ("den", "Red");
        List<string> heard = [];
        UnityEngine.Object.Instantiate(wishes).OnHello += () => heard.Add("scene hello");
        Assert.Equal("den", rig.Client.Room);
        rig.Client.OnHello += () => heard.Add($"hello {rig.Client.JoinedRoom}");
        rig.Client.OnJoined += () => heard.Add($"joined {rig.Me.Team} {rig.Me.Unit} {rig.Me.GetAttribute("Mana")}");
        UnityEngine.Object.DontDestroyOnLoad(rig.Post);
        UnityLoop.UnloadScene();
        rig.Join();
        Assert.SequenceEqual(["hello den", "joined Red Hero 100"], heard);
        Rig.AssertQuiet();
    }

    [Test]
    private static void ARefusalIsToldAndItsHandlerMayConnectAgain()
    {
        using var rig = new Rig();
        List<string> heard = [];
        rig.Client.Unit = "Dragon";
        rig.Client.OnRefused += heard.Add;
        rig.Client.OnDisconnected += reason =>
        {
            heard.Add(reason);
            rig.Client.Unit = "";
            rig.Manager.StartClient();
        };
        rig.Join();
        const string reason = "The server refused this client: a player cannot be \"Dragon\": the choices are Hero";
        Assert.SequenceEqual([reason, reason], heard);
        Assert.Equal(reason, rig.Manager.ReasonAtDisconnect);
        Assert.Equal("", rig.Client.DisconnectReason);
    }

    [Test]
    private static void AStaleExportIsRefusedWithThePrefabAndComponentNamed()
    {
        using var rig = new Rig();
        string Attempt(string content)
        {
            UnityLoop.Resources[Session.ContentResource] = new TextAsset(content);
            rig.Manager.StartClient();
            rig.Frame();
            rig.Until(() => rig.Client.Status is ClientStatus.Joined or ClientStatus.Offline);
            string reason = rig.Client.DisconnectReason;
            rig.Manager.StopClient();
            return reason;
        }
        Assert.Equal("", Attempt("00000000000000aa\n"));
        Assert.Contains("The server refused this client", Attempt("00000000000000bb"));
        rig.Prefab.GetComponent<NetworkTransformReliable>().syncScale = true;
        const string named = "The prefab Hero differs in its component Mirror.NetworkTransformReliable: Sync Scale is on here and off on the server.";
        Assert.Contains(named, Attempt("00000000000000bb"));
        Assert.Contains(named, Attempt("00000000000000aa"));
        rig.Prefab.GetComponent<NetworkTransformReliable>().syncScale = false;
        rig.Prefab.AddComponent<Listener>();
        Assert.Equal("", Attempt("00000000000000aa"));
        Assert.Contains($"The prefab Hero has the component {typeof(Listener)}", Attempt("00000000000000bb"));
        rig.Post.gameObject.AddComponent<NetworkTransformUnreliable>();
        Assert.Contains("The scene object Gatepost has the component Mirror.NetworkTransformUnreliable", Attempt("0"));
    }

    [Test]
    private static void ASecondConnectionAndASecondPlayStartAfresh()
    {
        using var rig = new Rig();
        List<string> ends = [];
        rig.Client.OnDisconnected += ends.Add;
        Assert.True(rig.Join().Me.TryActivateAbility("Zap", rig.Post));
        rig.Manager.StopClient();
        Assert.False(rig.Post.Exists);
        Assert.Null(rig.Client.View);
        rig.Client.Room = "other";
        Assert.Equal(0, rig.Join().Me.GetCooldownLeft("Zap"));
        Assert.Equal(100, rig.Post.GetAttribute("Health"));
        Assert.SequenceEqual([Session.ClosedHere], ends);

        GasMirrorClient first = rig.Client;
        rig.Play();
        Assert.False(ReferenceEquals(first, rig.Client));
        Assert.Equal((ClientStatus.Offline, ""), (rig.Client.Status, rig.Client.Room));
        Assert.True(rig.Join().Me.TryActivateAbility("Guard"));
        rig.Settle();
        Assert.Equal(1, ends.Count);
        Rig.AssertQuiet();

        rig.StopServer();
        rig.Until(() => rig.Client.Status == ClientStatus.Offline);
        Assert.Equal("The server closed the connection: the server is shutting down", rig.Client.DisconnectReason);
        Rig.AssertQuiet();
    }

    [Test]
    private static void ATransportChosenAtTheLastMomentStillKeepsTime()
    {
        using var rig = new Rig();
        rig.Frame();
        var late = rig.Manager.gameObject.AddComponent<LoopbackTransport>();
        (late.Port, rig.Manager.transport) = (rig.Transport.Port, late);
        Assert.True(rig.Join().Client.RoundTrip > 0);
    }

    [Test]
    private static void ASilentServerIsGivenUpButNotWhileASceneLoads()
    {
        using var rig = new Rig(serve: false);
        Connect(rig);
        NetworkClient.isLoadingScene = true;
        for (int i = 0; i < 200; i++) MirrorLoop.Frame(0.1f);
        NetworkClient.isLoadingScene = false;
        MirrorLoop.Frame(30);
        Assert.Equal(ClientStatus.Joining, rig.Client.Status);
        for (int i = 0; i < 100; i++) MirrorLoop.Frame(0.1f);
        Assert.Contains("has not answered the hello in 10 seconds", rig.Manager.ReasonAtDisconnect);
    }

    [Test]
    private static void EachWayToFailHasItsReason()
    {
        Assert.Contains("could not be reached", ReasonAfter(rig => rig.Transport.Unreachable = true, _ => { }));
        Assert.Contains("no answer (Timeout)", ReasonAfter(rig => rig.Transport.Unreachable = true, _ => { }));
        Assert.Contains("no such host", ReasonAfter(rig => rig.Manager.networkAddress = "misspelt", _ => { }));
        Assert.Contains("over 255 bytes", ReasonAfter(rig => rig.Client.Room = new string('x', 256), _ => { }));
        Assert.Contains("ticket is over 8192 bytes", ReasonAfter(rig => rig.Client.Ticket = new string('x', 8193), _ => { }));
        Assert.Contains("without answering the hello", ReasonAfter(_ => { }, rig => rig.Transport.ClientDisconnect()));
        Assert.Contains("refused this client: full", ReasonAfter(_ => { }, rig =>
        {
            MirrorLoop.Handle((ushort)MessageKind.Refusal, _ => { }); // as while a scene loads
            rig.Transport.Receive((ushort)MessageKind.Refusal, Encoding.UTF8.GetBytes("full"));
            rig.Transport.ClientDisconnect();
        }));
        Assert.Contains("cannot read: bad Changes", ReasonAfter(_ => { }, rig => rig.Transport.Receive((ushort)MessageKind.Changes, 1, 2)));
    }

    [Test]
    private static void HostModeIsExplained()
    {
        using var rig = new Rig(serve: false);
        List<string> heard = [];
        rig.Client.OnRefused += heard.Add;
        MirrorLoop.Hosting = true;
        Connect(rig);
        MirrorLoop.Frame(0.01f);
        Assert.Contains("Host mode is not supported", heard.Single());
        Assert.Equal(LogType.Error, UnityLoop.Logs.Single().Type);
        Assert.False(rig.Transport.Sent!.Exists(m => m.Id == (ushort)MessageKind.Hello));
    }

    private static string ReasonAfter(Action<Rig> before, Action<Rig> after)
    {
        using var rig = new Rig(serve: false);
        List<string> heard = [];
        rig.Client.OnDisconnected += heard.Add;
        before(rig);
        Connect(rig);
        after(rig);
        MirrorLoop.Frame(0.01f);
        MirrorLoop.Frame(0.01f);
        Assert.False(NetworkClient.active || NetworkClient.isLoadingScene);
        return heard.Single();
    }

    private static void Connect(Rig rig)
    {
        MirrorLoop.Frame(0.01f);
        rig.Manager.StartClient();
        MirrorLoop.Frame(0.01f);
    }

    private sealed class SlowLogin : NetworkAuthenticator
    {
        public void Accept() => ClientAccept();
    }
}
