using GasMirror.Core;

namespace GasMirror.Tests;

internal static class LimitsTests
{
    // The changes of one tick, in which entity 1 casts that many times.
    private static byte[] Casts(int count) => [0, .. Enumerable.Repeat<byte[]>([0x11, 0x01], count).SelectMany(item => item)];

    [Test]
    private static void EventsThatNoFrameTakesEndTheClient()
    {
        Client client = Exchange.After(5);
        byte[] busy = Casts(10_000);
        for (int i = 0; i < 26; i++)
        {
            Assert.Equal(i >= 7, client.Predictor!.Full);
            client.Receive(MessageKind.Changes, busy);
        }
        Assert.Contains("over 262144 events", Assert.Throws<ProtocolException>(() => client.Receive(MessageKind.Changes, busy)).Message);
    }

    [Test]
    private static void TooManyEntitiesEndTheClient()
    {
        byte[] entity = Exchange.Join[3].Body[1..]; // after the snapshot's tick
        byte[] crowd = [.. Enumerable.Repeat(entity, Predictor.MaxInView + 1).SelectMany(bytes => bytes)];
        foreach (Message message in new Message[] { new(MessageKind.Snapshot, [2, .. crowd]), new(MessageKind.Audit, [1, 0, .. crowd]) })
        {
            Assert.Contains("over 131072 entities", Assert.Throws<ProtocolException>(() => Exchange.After(5).Receive(message.Kind, message.Body)).Message);
        }
    }
}
