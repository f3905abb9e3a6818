using GasMirror.Core;

namespace GasMirror.Tests;

internal static class CooldownTests
{
    [Test]
    static void AnEarlyUseCountsFromWhenItWasDue()
    {
        var tolerance = new Tolerance { Ticks = 1, Share = Value.FromFloat(0.1) };
        Cooldown cooldown = default;
        cooldown.Start(10, 30);
        Assert.Equal(1, cooldown.Wait(35, tolerance));
        Assert.Equal(0, cooldown.Wait(36, tolerance));
        cooldown.Start(36, 30);
        Assert.Equal(70, cooldown.End);
        cooldown.Shorten(50, 100);
        Assert.Equal(50, cooldown.End);
        cooldown.Start(60, long.MaxValue);
        Assert.Equal(long.MaxValue, cooldown.End);
    }

    [Test]
    static void RefillingLateEqualsRefillingEveryTick()
    {
        var random = new Random(1);
        Charges eager = default, lazy = default;
        int uses = 0;
        for (long now = 0; now < 20_000; now++)
        {
            eager.Refill(now);
            bool ready = eager.Available(3) > 0;
            Assert.Equal(ready, lazy.Wait(now, 3, default) == 0, $"ready at tick {now}");
            if (!ready || random.Next(10) != 0) continue;
            long length = random.Next(30);
            eager.Spend(now, length);
            lazy.Spend(now, length);
            Assert.Equal(eager, lazy);
            uses++;
        }
        Assert.True(uses > 1000);
    }
}
