using GasMirror.Core;

namespace GasMirror.Tests.Parity;

/// <summary>A client allocates only when an entity comes into view, a list passes its record length, or walls stand in a new way.</summary>
internal static class GrowthTests
{
    [Test]
    private static void HardlyAnyLateInAMoba() => HardlyAnyLateIn("moba 50 1", "moba 100 1", "moba 150 1");

    [Test]
    private static void HardlyAnyLateInAWalk() => HardlyAnyLateIn("walk 350 1", "walk 700 1", "walk 1050 1", "walk 1400 1");

    // A gate swings twice a second in these, and each player raises ice walls.
    [Test]
    private static void OnlyForNewLayoutsOfWalls()
    {
        (int allocating, int frames, _) = CountLateIn("walk 150 1", "walk 200 1", "walk 250 1", "walk 300 1");
        Assert.True(allocating < frames / 10, "a view that is built again finds its walls' indexes");
    }

    private static void HardlyAnyLateIn(params string[] recordings)
    {
        (int allocating, int frames, int casts) = CountLateIn(recordings);
        Assert.True(allocating < frames / 100 && allocating < casts / 2, "lists have all but stopped growing");
    }

    private static (int Allocating, int Frames, int Casts) CountLateIn(params string[] recordings)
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
        return (allocating, frames, casts);
    }
}
