using System.Diagnostics;
using System.Text.Json;
using GasMirror.Core;

namespace GasMirror.Tests.Parity;

/// <summary>The core against the gasmirror command, in real time. Each wait is for something to happen, so a slow machine only takes longer.</summary>
internal static class LiveTests
{
    private const int Bots = 4;
    private static readonly TimeSpan Patience = TimeSpan.FromSeconds(60);

    [Test]
    private static void JoinsLateBesideBotsAndEndsEqualToTheServer()
    {
        using var server = Command.Serve("examples/moba", out Uri url);
        using var bots = new Command("bot", "--url", url.OriginalString, "--bots", $"{Bots}", "--duration", "0", "--rate", "max", "--move", "--json");
        for (int i = 0; i < Bots; i++) server.Await("player joined");
        Thread.Sleep(1000); // for the fight to be under way

        using var client = new TelepathyClient(url);
        List<Event> events = [];
        Play(client, events, "join", () => events.Count > 0);
        Predictor predictor = client.Link.Predictor!;
        Assert.True(events.Count(ev => ev.Kind == EventKind.EntityAdded) > Bots);
        Assert.True(events.Any(ev => ev.Kind == EventKind.EffectAdded && ev.Resumed && ev.Entity != client.Player));

        HashSet<Guid> asked = [];
        Play(client, events, "have three casts accepted, and see a bot cast", () =>
        {
            CastAll(predictor, client.Player, asked);
            return events.Count(ev => ev.Kind == EventKind.Accepted) >= 3 &&
                events.Any(ev => ev.Kind == EventKind.AbilityActivated && ev.Entity != client.Player && !ev.Resumed);
        });
        Play(client, events, "hear every verdict", () => predictor.Pending == 0);
        Assert.SequenceEqual(asked.Order(), events.Where(ev => ev.Kind is EventKind.Accepted or EventKind.Refused).Select(ev => ev.GUID).Order());
        Assert.True(events.Any(ev => ev.Kind == EventKind.AbilityActivated && ev.Predicted && asked.Contains(ev.GUID)));
        Assert.Equal("", Audit(client, events), "the audit during the fight");

        using JsonDocument report = JsonDocument.Parse(bots.Interrupt());
        Assert.Equal(Bots, report.RootElement.GetProperty("joined").GetInt32());
        Play(client, events, "see the bots leave", () => events.Count(ev => ev.Kind == EventKind.EntityRemoved) >= Bots);
        Assert.Equal("", Audit(client, events), "the last audit");

        // The audit can fail.
        predictor.ConfirmedWorld.Entity(client.Player)!.Warps++;
        Assert.NotEqual("", Audit(client, events));
        server.Interrupt();
    }

    private static void CastAll(Predictor predictor, uint player, HashSet<Guid> asked)
    {
        Entity self = predictor.ViewWorld.Entity(player)!;
        var target = new Target { Entity = player, Point = self.Position + self.Facing, Direction = self.Facing };
        foreach (AbilityDef ability in predictor.Rules.Abilities)
        {
            if (predictor.Activate(player, ability.Name, target, out Guid guid) == Reason.OK) asked.Add(guid);
        }
    }

    private static string Audit(TelepathyClient client, List<Event> events)
    {
        string difference = "";
        client.Link.RequestAudit();
        Play(client, events, "get its audit", () => client.Link.Audit(out difference));
        return difference;
    }

    private static void Play(TelepathyClient client, List<Event> events, string goal, Func<bool> done)
    {
        for (var watch = Stopwatch.StartNew(); !done(); client.Frame(events))
        {
            if (watch.Elapsed > Patience) Assert.Fail($"the client did not {goal}");
        }
    }
}
