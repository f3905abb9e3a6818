using GasMirror.Core;

namespace GasMirror.Tests;

internal static class VisitTests
{
    [Test]
    private static void AnotherVisitBringsANewPredictorWithTheSameRules()
    {
        foreach (bool resumed in new[] { false, true })
        {
            Client client = Exchange.After(5);
            Predictor first = client.Predictor!;
            client.Receive(MessageKind.Layout, LayoutTests.Sample);
            if (resumed) client.Suspend();
            client.Receive(MessageKind.Welcome, [.. Exchange.Join[0].Body[..^1], 1]);
            Assert.True(client.Predictor != first && client.Rules == first.Rules && !client.Away);
            client.Receive(MessageKind.Layout, LayoutTests.Sample);
            foreach (Message message in Exchange.Join[2..]) client.Receive(message.Kind, message.Body);
            Assert.Equal((1ul, 1L), (client.Visit, client.Predictor!.ConfirmedWorld.Tick));
        }
    }

    [Test]
    private static void AnotherVisitMayBringOtherRules()
    {
        Client client = Exchange.After(5);
        byte[] welcome = Exchange.Join[0].Body;
        client.Receive(MessageKind.Welcome, [welcome[0], (byte)~welcome[1], .. welcome[2..^1], 1]);
        Assert.Null(client.Predictor);
        Assert.Contains("do not match their hash", Assert.Throws<ProtocolException>(() => client.Receive(MessageKind.Rules, Exchange.Join[1].Body)).Message);
    }

    [Test]
    private static void ChoicesAreAnsweredInOrderAndOnce()
    {
        Client client = Exchange.After(0);
        var tape = new Tape();
        foreach (string unit in new[] { "Héro", "Troll", "Imp" }) client.Choose(tape, unit);
        Assert.Throws<ArgumentException>(() => client.Choose(tape, new string('é', 128)));
        Assert.SequenceEqual("Héro"u8.ToArray(), tape.Messages[0].Body);
        client.Receive(MessageKind.Choice, []);
        client.Receive(MessageKind.Choice, "no trolls"u8);
        client.AbandonChoices("lost");
        List<(string, string)> answers = [];
        while (client.TryTakeAnswer(out var answer)) answers.Add(answer);
        Assert.SequenceEqual([("Héro", ""), ("Troll", "no trolls"), ("Imp", "lost")], answers);
        Assert.Contains("not expected now", Assert.Throws<ProtocolException>(() => client.Receive(MessageKind.Choice, [])).Message);
    }
}
