using System.Text;
using Mirror;
using StandIns;

namespace GasMirror.Tests.Layer;

internal static class LoginTests
{
    [Test]
    private static void ATicketDecidesTheSeatIsGoodOnceAndIsNotNeededToReturn()
    {
        string key = Secret("a shared secret of well over thirty-two bytes");
        string ticket = Repo.Run(Repo.Gasmirror, "ticket", "--ticket-key-file", key, "--player", "7", "--room", "duel", "--team", "Red").Output.Trim();
        using var rig = new Rig(serve: true, "--login", "tickets", "--ticket-key-file", key);
        Assert.Contains("ticket", Refusal(rig));

        rig.Client.Ticket = ticket;
        Assert.Equal(("duel", "Red"), (rig.Join().Client.JoinedRoom, rig.Me.Team));
        Return(rig);
        Assert.Equal(1, rig.Transport.Sent!.Count(m => Encoding.UTF8.GetString(m.Body).Contains(ticket)));

        rig.Manager.StopClient();
        Assert.Contains("used", Refusal(rig));
        Assert.False(string.Join('\n', UnityLoop.Logs).Contains(ticket));
    }

    [Test]
    private static void MirrorsAuthenticatorComesFirstOnEveryConnection()
    {
        using var rig = new Rig(serve: true, "--login", "basic", "--basic-auth-file", Secret("player:right"));
        var login = rig.Manager.gameObject.AddComponent<BasicLogin>();
        (rig.Manager.authenticator, login.Password) = (login, "wrong");
        Assert.Contains("did not accept the login", Refusal(rig));

        login.Password = "right";
        Return(rig.Join());
        Assert.Equal(2, login.Acceptances);
    }

    private static void Return(Rig rig)
    {
        uint id = rig.Me.netId;
        rig.Transport.Cut();
        rig.Until(() => rig.Client.Status == ClientStatus.Joined);
        Assert.Equal(id, rig.Me.netId);
    }

    private static string Secret(string text)
    {
        string path = Path.Combine(Repo.TempDir(), "secret");
        File.WriteAllText(path, text);
        return path;
    }

    private static string Refusal(Rig rig)
    {
        List<string> heard = [];
        rig.Client.OnRefused += heard.Add;
        rig.Manager.StartClient();
        rig.Until(() => heard.Count > 0);
        return heard.Single();
    }

    /// <summary>Exchanges the messages of Mirror's BasicAuthenticator.</summary>
    private sealed class BasicLogin : NetworkAuthenticator
    {
        private const string Name = "Mirror.Authenticators.BasicAuthenticator";

        public string Password { get; set; } = "";
        public int Acceptances { get; private set; }

        public override void OnClientAuthenticate()
        {
            var transport = (LoopbackTransport)Transport.active;
            byte[] message = [.. BitConverter.GetBytes(Id(Name + "+AuthRequestMessage")), .. Text("player"), .. Text(Password)];
            transport.ClientSend(LoopbackTransport.Batch(new byte[8], message));
            MirrorLoop.Handle(Id(Name + "+AuthResponseMessage"), Answer);
        }

        private void Answer(NetworkReader response)
        {
            if (response.ReadByte() != 100)
            {
                ClientReject();
                return;
            }
            Acceptances++;
            ClientAccept();
        }

        private static byte[] Text(string text) => [(byte)(text.Length + 1), 0, .. Encoding.UTF8.GetBytes(text)];

        private static ushort Id(string name)
        {
            uint hash = name.Aggregate(0x811c9dc5, (h, c) => (h ^ c) * 0x1000193);
            return (ushort)(hash >> 16 ^ hash);
        }
    }
}
