using GasMirror.Core;

namespace GasMirror.Tests.Parity;

/// <summary>A client allocates when an entity comes into view and when a list passes its record length, and at no other time.</summary>
internal static class GrowthTests
{
    [Test]
    private static void HardlyAnyLateInAMoba() => HardlyAnyLateIn("moba 50 1", "moba 100 1", "moba 150 1");

    [Test]
    private static void HardlyAnyLateInAWalk() => HardlyAnyLateIn("walk 250 1", "walk 350 1");

    private static void HardlyAnyLateIn(params string[] recordings)
    {
        int frames = 0, casts = 0, allocating = 0;
        // A reconnect brings every entity into view anew.
        foreach (List<Step> steps in Session.Record(recordings).Where(steps => !steps.Exists(step => step.Call == Call.Suspend)))
        {
            var session = new Session();
            int warmUp = steps.Count * 2 / 3;
            foreach (Step step in steps[..warmUp]) session.Make(step);
            foreach (Step step in steps[warmUp..])
            {
                int pending = session.Client.Predictor!.Pending;
                long before = GC.GetAllocatedBytesForCurrentThread();
                // An exception allocates, and so does an audit, which is a debugging aid.
                bool counts = session.Make(step) && step.Kind is not (MessageKind.Audit or MessageKind.Snapshot);
                if (counts && GC.GetAllocatedBytesForCurrentThread() != before) allocating++;
                if (step.Call == Call.Update) frames++;
                if (session.Client.Predictor.Pending > pending) casts++;
            }
        }
        Console.WriteLine($"     {allocating} calls allocated in {frames} frames with {casts} casts");
        Assert.True(allocating < frames / 100 && allocating < casts / 2, "lists have all but stopped growing");
    }
}
