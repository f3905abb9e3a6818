using GasMirror.Core;

namespace GasMirror.Tests;

internal static class AllocationTests
{
    // The documented game, with a Heal every 40 ticks. The server accepts each but charges nothing, so each is corrected.
    [Test]
    private static void NoneWhileCastingAndBeingCorrected()
    {
        Client client = Exchange.After(5);
        Predictor p = client.Predictor!;
        var sender = new Counter();
        List<Event> events = [];
        byte[] accepted = [0, 0x03, 0, 0, 0x11, 1, 0x32, 1, 0x14, 0, 1, 0x73, 30, 30];
        int tick = 0, corrections = 0;
        Play(3);
        Assert.NoAllocation(() => Play(100));
        Assert.Equal((103, 103), (sender.Sent, corrections));
        Assert.Equal<Value>(50 + 5 * 103, p.Confirmed.Entity(1).Current("Health"));

        void Play(int casts)
        {
            for (int end = tick + casts * 40; tick < end; tick++)
            {
                p.Update((tick + 1) * 33_333_333L);
                p.Move(1, new Vec(tick % 7, 0, 0), Vec.Forward);
                if (tick % 40 == 0) p.Activate(1, "Heal", default, out _);
                events.Clear();
                p.AppendEvents(events);
                foreach (Event ev in events) corrections += ev.Kind == EventKind.Correction ? 1 : 0;
                client.Flush(sender);
                accepted[2] = (byte)(tick / 40);
                client.Receive(MessageKind.Changes, accepted.AsSpan(0, tick % 40 == 0 ? accepted.Length : 1));
            }
        }
    }

    private sealed class Counter : ISender
    {
        public int Sent { get; private set; }

        public void Send(MessageKind kind, ReadOnlySpan<byte> body) => Sent++;
    }
}
