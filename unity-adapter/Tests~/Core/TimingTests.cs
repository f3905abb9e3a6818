using GasMirror.Core;

namespace GasMirror.Tests;

internal static class TimingTests
{
    private const long Ms = 1_000_000, Hour = 3_600_000 * Ms;

    // How far the server's clock is ahead.
    private const long Skew = -Hour;

    [Test]
    private static void OnASteadyLinkOnlyTheWayUpCounts()
    {
        var t = new Timing();
        t.ObserveBatch(1, Hour + 1000 * Ms);
        Assert.Equal(Skew, t.Offset);
        Ping(t, 1, 70 * Ms, 10 * Ms);
        t.ObserveBatch(1, 0);
        Assert.Equal((Skew + 70 * Ms + Timing.MinMargin, 80 * Ms), (t.Offset, t.RoundTrip));
    }

    [Test]
    private static void CoversJitterAndLittleMore()
    {
        const long Jitter = 40 * Ms, Pings = 5000;
        var t = new Timing();
        var random = new Random(1);
        long late = 0, spare = 0;
        for (int i = 0; i < Pings; i++)
        {
            long up = 50 * Ms + random.NextInt64(Jitter);
            if (Skew + up > t.Offset) late++;
            Ping(t, 1, up, 50 * Ms);
            spare += t.Offset - (Skew + 50 * Ms + Jitter);
        }
        Assert.True(late < Pings / 25);
        Assert.True(spare / Pings < Jitter / 4);
    }

    [Test]
    private static void IgnoresAStall()
    {
        // How much less each ping waits than the one before: all come at once, or over a slow link.
        foreach (long gain in new[] { Timing.PingInterval, Timing.PingInterval / 2, Timing.PingInterval / 4 })
        {
            var t = new Timing();
            Ping(t, Delays.Window, 20 * Ms, 20 * Ms);
            for (long wait = 4000 * Ms; wait > 0; wait -= gain)
            {
                Ping(t, 1, 20 * Ms + wait, 20 * Ms);
                Assert.Equal((Skew + 20 * Ms + Timing.MinMargin, 40 * Ms), (t.Offset, t.RoundTrip));
            }
        }
    }

    [Test]
    private static void FollowsALastingRiseSoonAndAFallAtOnce()
    {
        var t = new Timing();
        Ping(t, Delays.Window, 20 * Ms, 20 * Ms);
        Ping(t, 1, 4000 * Ms, 20 * Ms); // the route changes with a stall
        Ping(t, Delays.LastingRise, 400 * Ms, 400 * Ms);
        Assert.Equal((Skew + 400 * Ms + Timing.MinMargin, 800 * Ms), (t.Offset, t.RoundTrip));
        Ping(t, 1, 20 * Ms, 20 * Ms);
        Assert.Equal(Skew + 20 * Ms + Timing.MinMargin, t.Offset);
    }

    [Test]
    private static void KeepsCloseToAQueueThatDrainsSlowly()
    {
        var t = new Timing();
        for (long up = 1000 * Ms; up > 0; up -= 20 * Ms)
        {
            Ping(t, 1, up, 20 * Ms);
            Assert.True(t.Offset <= Skew + up + 2 * Delays.Jump + Timing.MinMargin);
        }
    }

    [Test]
    private static void TheViewGoesBackWhenTheRoomsClockSlips()
    {
        const long Second = 1000 * Ms;
        Client client = Exchange.After(5);
        Predictor p = client.Predictor!;
        p.Update(4 * Second);
        Assert.Equal(Reason.OK, p.Activate(1, "Heal", default, out _));
        Assert.Equal(60, p.Lead);
        var slip = new Writer();
        slip.Uvarint(2);
        slip.Uvarint(4 * Second);
        client.Receive(MessageKind.Clock, slip.Bytes);
        p.Update(4 * Second);
        Assert.Equal((1L, 1), (p.Lead, p.Pending));
    }

    [Test]
    private static void SurvivesNonsense()
    {
        var t = new Timing();
        Ping(t, Delays.Window, 150 * Ms, 150 * Ms);
        foreach (double bad in new[] { double.NaN, double.PositiveInfinity, -1e300 })
        {
            Assert.Equal(0, Timing.Duration(bad));
            t.ObservePong(bad, bad, Hour);
        }
        Assert.Equal((Skew + 150 * Ms + Timing.MinMargin, 300 * Ms), (t.Offset, t.RoundTrip));
        Assert.NoAllocation(() => Ping(t, 100, Ms, Ms));
    }

    [Test]
    private static void TheClockRoundsUpToATick()
    {
        var clock = new Clock(50);
        clock.Set(100, Hour);
        Assert.SequenceEqual(
            [100, 100, 101, 101, 102, 100 + 24 * 3600 * 50],
            new[] { -1, 0, 1, 20 * Ms, 20 * Ms + 1, 24 * Hour }.Select(since => clock.TickFor(Hour + since)));
    }

    [Test]
    private static void TheMarginGrowsOncePerStallIsCappedAndReturnsToZero()
    {
        var clock = new Clock(50);
        ulong seq = 0;
        while (seq < 10) clock.Steer(++seq, 10, -20);
        Assert.Equal(20 * Ms, clock.Margin);
        Assert.Equal(200 * Ms, Verdicts(30, -1));
        Verdicts(7, 1);
        Verdicts(1, 0);
        Assert.Equal(200 * Ms, Verdicts(7, 1), "one just in time starts the count again");
        Assert.Equal(190 * Ms, Verdicts(1, 1));
        Assert.Equal(0, Verdicts(240, 1));

        long Verdicts(int count, long early)
        {
            for (; count > 0; count--) clock.Steer(++seq, seq, early);
            return clock.Margin;
        }
    }

    private static void Ping(Timing t, int count, long up, long down)
    {
        for (; count > 0; count--) t.ObservePong(1, (Skew + up) / 1e9, 1000 * Ms + up + down);
    }
}
