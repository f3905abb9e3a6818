using System.Text;
using GasMirror.Core;

namespace GasMirror.Tests;

internal static class ClientTests
{
    private const long Tick = 33_333_333;

    [Test]
    private static void IdsAreAsDocumented()
    {
        Assert.Contains($"protocol version {Client.Protocol}", Exchange.Document);
        foreach (MessageKind kind in Enum.GetValues<MessageKind>())
        {
            Assert.True(Exchange.Document.Contains($"| {kind} | {(int)kind} |", StringComparison.Ordinal), $"{kind} is documented");
        }
    }

    [Test]
    private static void PlaysTheDocumentedExchange()
    {
        Message[] m = Exchange.Messages;
        var client = new Client(new Hello { Mirror = "v96.11.0" }, null);
        AssertSends(client, m[0]);
        AssertSends(client);
        foreach (Message message in Exchange.Join) client.Receive(message.Kind, message.Body);
        Assert.Equal("den", client.Room);
        Predictor p = Assert.NotNull(client.Predictor);
        p.Update(Tick);
        Assert.SequenceEqual([EventKind.EntityAdded, EventKind.AbilityGranted], Events(p).Select(ev => ev.Kind));

        Assert.Equal(Reason.OK, p.Activate(1, "Heal", default, out Guid guid));
        Assert.Equal("a0000000-0000-8000-8000-000000000001", guid.ToString());
        Assert.SequenceEqual(
            ["AbilityActivated Heal", "EffectApplied Mend", "AbilityEnded Heal", "TagGained Cooldown", "TagGained Cooldown.Heal",
                "AttributeChanged Health", "AttributeChanged Mana"],
            Events(p).Select(ev => $"{ev.Kind} {ev.Name}"));
        Assert.Equal("55 20", Attributes(p.ViewWorld));
        Assert.Equal("50 30", Attributes(p.ConfirmedWorld));
        Assert.Equal(1, p.Lead);
        PendingRequest waiting = p.PendingAt(0);
        Assert.Equal((1u, "Heal", guid, 2L, true), (waiting.Entity, waiting.Ability, waiting.Guid, waiting.Tick, waiting.Predicted));
        AssertSends(client, m[6]);

        foreach (Message message in m[7..]) client.Receive(message.Kind, message.Body);
        p.Update(5 * Tick);
        Assert.SequenceEqual([(EventKind.Accepted, guid)], Events(p).Select(ev => (ev.Kind, ev.GUID)));
        Assert.Equal(0, p.Pending);
        Assert.Equal(5, p.ConfirmedWorld.Tick);
        Assert.Equal("55 20", Attributes(p.ConfirmedWorld));
        Assert.Equal(Reason.Cooldown, p.Activate(1, "Heal", default, out _));
        AssertSends(client);
    }

    [Test]
    private static void ARequestOfUnknownFateIsToldFromOneThatNeverLeft()
    {
        foreach ((bool sent, bool suspended) in new[] { (true, true), (true, false), (false, true), (false, false) })
        {
            Client client = Exchange.After(5);
            Predictor p = client.Predictor!;
            Tape.Flush(client);
            p.Update(Tick);
            Assert.Equal(Reason.OK, p.Activate(1, "Heal", default, out _));
            if (sent) Tape.Flush(client);
            if (suspended) client.Suspend();
            p.Abandon();
            Assert.SequenceEqual(
                [sent ? Reason.Unanswered : Reason.Disconnected], Events(p).Where(ev => ev.Kind == EventKind.Refused).Select(ev => ev.Reason));
        }
    }

    [Test]
    private static void MistakesThrowAndSendNothing()
    {
        Client client = Exchange.After(5);
        Predictor p = client.Predictor!;
        p.Update(Tick);
        var far = new Vec(Value.MaxValue, 0, 0);
        Assert.Contains("\"Hail\"", Assert.Throws<ArgumentException>(() => p.Activate(1, "Hail", default, out _)).Message);
        Assert.Contains("does not own entity 2", Assert.Throws<ArgumentException>(() => p.Stop(2, "Heal", out _)).Message);
        Assert.Throws<ArgumentException>(() => p.Move(1, far, default));
        Assert.Throws<ArgumentException>(() => p.Place(1, default, far, Value.Zero));
        AssertSends(client);
        var wordy = new Client(new Hello { Room = new string('é', 128) }, null);
        Assert.Contains("over 255 bytes", Assert.Throws<ArgumentException>(() => Tape.Flush(wordy)).Message);
    }

    [Test]
    private static void RejectsBadMessages()
    {
        Message[] join = Exchange.Join;
        (int After, Message Bad, string Want)[] cases =
        [
            (0, join[1], "not expected now"),
            (0, new(MessageKind.Welcome, [1]), "the client speaks protocol 2 and the server 1, so update the server"),
            (0, new(MessageKind.Welcome, [3]), "the client speaks protocol 2 and the server 3, so update the client"),
            (0, new(MessageKind.Part, new byte[Client.MaxBody + 1]), "over the limit"),
            (0, new((MessageKind)7, []), "not expected now"),
            (1, join[0], "not expected now"),
            (1, join[3], "not expected now"),
            (1, new(MessageKind.Rules, join[1].Body[1..]), "do not match their hash"),
            (2, join[1], "not expected now"),
            (2, new(MessageKind.Clock, [1]), "bad Clock message"),
            (3, join[4], "before any snapshot"),
            (3, new(MessageKind.Snapshot, [1, 0]), "the id 0"),
            (5, join[3], "has passed"),
            (5, new(MessageKind.Request, []), "not expected now"),
            (5, new(MessageKind.Changes, [0x80, 0x08]), "1025 is outside 1 to 1024"),
            (5, new(MessageKind.Changes, [0, 0x0f]), "item kind 15"),
            (5, new(MessageKind.Changes, [0, 0x03, 0, 0]), "no pending request"),
            (5, new(MessageKind.Changes, [0, 0x09, 9]), "unknown entity 9"),
            (5, new(MessageKind.Changes, [0, 0x00, 9, 1, 4]), "unknown entity 9"),
            (5, new(MessageKind.Changes, [0, 0x00, 1, 0x09]), "names entry 0 of 0"),
            (5, new(MessageKind.Changes, [0, 0x00, 1, 0x06, 0, 0, 0x06, 0, 0x16, 0, 0, 0x18, 0x09]), "out of order"),
            (5, new(MessageKind.Audit, [9, 0]), "of tick 9"),
        ];
        foreach ((int after, Message bad, string want) in cases)
        {
            Assert.Contains(want, Assert.Throws<ProtocolException>(() => Exchange.After(after).Receive(bad.Kind, bad.Body), want).Message);
        }
    }

    [Test]
    private static void JoinsPartsAndKeepsNoBody()
    {
        Client client = Exchange.After(0);
        foreach (Message message in Exchange.Join)
        {
            byte[][] parts = [.. message.Body.Chunk(3)];
            foreach (byte[] part in parts)
            {
                client.Receive(part == parts[^1] ? message.Kind : MessageKind.Part, part);
                Array.Clear(part);
            }
        }
        Assert.Equal("50 30", Attributes(client.Predictor!.ConfirmedWorld));

        client.Receive(MessageKind.Part, new byte[Client.MaxBody]);
        Assert.Contains("over the limit", Assert.Throws<ProtocolException>(() => client.Receive(MessageKind.Changes, [0])).Message);
    }

    [Test]
    private static void CachedRulesAreNamedAndUsedOnlyIfTheyMatch()
    {
        Tables rules = Assert.NotNull(Exchange.After(2).Rules);
        byte[] welcome = Exchange.Join[0].Body;
        var client = new Client(default, rules);
        Assert.SequenceEqual(welcome[1..17], Tape.Flush(client)[0].Body[3..19]);
        client.Receive(MessageKind.Welcome, welcome);
        Assert.True(client.Rules == rules);

        client = new Client(default, rules);
        client.Receive(MessageKind.Welcome, [welcome[0], (byte)~welcome[1], .. welcome[2..]]);
        Assert.Null(client.Predictor);
    }

    [Test]
    private static void ARefusalIsCutToSoundTextAndMayInterruptParts()
    {
        Client client = Exchange.After(0);
        client.Receive(MessageKind.Part, "part"u8);
        byte[] words = Encoding.UTF8.GetBytes("x" + new string('é', Client.MaxText));
        Assert.Equal("x" + new string('é', 511), Assert.Throws<RefusedException>(() => client.Receive(MessageKind.Refusal, words)).Message);
    }

    [Test]
    private static void AStaleClientKeepsTheLayoutThatCameAheadOfItsRefusal()
    {
        Client client = Exchange.After(0);
        Assert.Null(client.Layout);
        client.Receive(MessageKind.Layout, LayoutTests.Sample);
        Assert.Throws<RefusedException>(() => client.Receive(MessageKind.Refusal, "stale"u8));
        Assert.SequenceEqual(["Héro", "Door", "Bare"], Assert.NotNull(client.Layout).Select(prefab => prefab.Name));
        Assert.Throws<ProtocolException>(() => client.Receive(MessageKind.Layout, LayoutTests.Sample));
    }

    [Test]
    private static void AnAuditNamesTheFirstDifference()
    {
        // An audit is a snapshot with a list of objects, here empty, after its tick.
        byte[] snapshot = Exchange.Join[3].Body, audit = [snapshot[0], 0, .. snapshot[1..]];
        Assert.Equal("", Audit(_ => { }));
        Assert.Equal("confirmed at tick 1: entity 1: .Attrs[1].Base is 29, not 30", Audit(p => p.ConfirmedWorld.Entities[0].Attrs[1].Base = 29));
        Assert.Equal("view at tick 2: entity 1: .Dead is true, not false", Audit(p => p.ViewWorld.Entities[0].Dead = true));
        Assert.Equal("confirmed at tick 1: entity 1: .Grants has 0 entries, not 1", Audit(p => p.ConfirmedWorld.Entities[0].Grants.Clear()));
        Assert.Equal("confirmed at tick 1: 0 entities and 0 objects, not 1 and 0", Audit(p => p.ConfirmedWorld.Remove(1)));

        string Audit(Action<Predictor> spoil)
        {
            Client client = Exchange.After(5);
            client.Receive(MessageKind.Audit, audit); // builds the view; after an Update it would not be compared
            spoil(client.Predictor!);
            client.RequestAudit();
            AssertSends(client, new Message(MessageKind.AuditRequest, []));
            Assert.False(client.Audit(out _));
            client.Receive(MessageKind.Audit, audit);
            Assert.True(client.Audit(out string difference));
            return difference;
        }
    }

    private static void AssertSends(Client client, params Message[] want) =>
        Assert.SequenceEqual(want.Select(m => m.ToString()), Tape.Flush(client).Select(m => m.ToString()));

    private static string Attributes(World world) => string.Join(' ', world.Entities[0].Attrs.Select(attr => attr.Current));

    private static List<Event> Events(Predictor p)
    {
        List<Event> events = [];
        p.AppendEvents(events);
        return events;
    }
}
