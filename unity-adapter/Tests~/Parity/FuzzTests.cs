using System.Security.Cryptography;
using GasMirror.Core;

namespace GasMirror.Tests.Parity;

/// <summary>
/// Plays real sessions with messages spoiled. Only the two exceptions that end a connection
/// may escape, with no hang and no huge allocation. FUZZ=n makes each test n times as long.
/// </summary>
internal static class FuzzTests
{
    private const int MaxBytesPerStep = 4 << 20;

    private static readonly int Factor = int.TryParse(Environment.GetEnvironmentVariable("FUZZ"), out int n) ? n : 1;
    private static readonly Lazy<List<List<Step>>[]> Corpus = new(() =>
        [Session.Record("moba 1 3", "fog 4 2"), Session.Record("arena 1 1", "classic 1 1"), Session.Record("scenarios"), Session.Record("walk 7 1")]);

    private static int taken, rejected;

    [Test]
    private static void State() => Fuzz(150, random =>
        Play(PickSession(random).Select(step =>
            step is { Call: Call.Receive, Kind: MessageKind.Snapshot or MessageKind.Changes or MessageKind.Audit or MessageKind.Clock }
                && random.Next(step.Kind == MessageKind.Audit ? 1 : 6) == 0 ? Spoil(step, random) : (step, false))));

    [Test]
    private static void Rules() => Fuzz(600, random =>
    {
        List<Step> steps = PickSession(random);
        byte[] rules = Mutate(steps.First(step => step.Kind == MessageKind.Rules).Body, random);
        // The welcome vouches for them, or they would never reach the decoder.
        Play(steps.Select(step => step.Kind switch
        {
            MessageKind.Welcome => (step with { Body = [step.Body[0], .. SHA256.HashData(rules)[..16], .. step.Body[17..]] }, false),
            MessageKind.Rules => (step with { Body = rules }, true),
            _ => (step, false),
        }));
    });

    [Test]
    private static void Joining() => Fuzz(1500, random =>
        Play(PickSession(random).Where(step => step.Call == Call.Receive).Take(6).Select(step => random.Next(10) switch
        {
            0 => (step with { Kind = Pick(Enum.GetValues<MessageKind>(), random) }, true),
            < 4 => Spoil(step, random),
            _ => (step, false),
        })));

    private static void Fuzz(int cases, Action<Random> play)
    {
        Assert.True(Corpus.Value.All(sessions => sessions.Count > 0));
        taken = rejected = 0;
        for (int seed = 0; seed < cases * Factor; seed++)
        {
            var random = new Random(seed);
            try
            {
                Task.Run(() => play(random)).WaitAsync(TimeSpan.FromMinutes(1)).GetAwaiter().GetResult();
            }
            catch (Exception e)
            {
                Assert.Fail($"seed {seed}: {e}");
            }
        }
        Console.WriteLine($"     {taken} spoiled messages taken, {rejected} rejected");
        Assert.True(taken > cases / 20 && rejected > cases / 20, "some spoiled messages are taken and some rejected");
    }

    // It plays on after a rejection: game code still gets that frame, so the state must stay safe to use.
    private static void Play(IEnumerable<(Step Step, bool Spoiled)> steps)
    {
        var session = new Session();
        foreach ((Step step, bool spoiled) in steps)
        {
            if (session.Client.Predictor == null && step.Call is not (Call.Receive or Call.Flush)) continue;
            long before = GC.GetAllocatedBytesForCurrentThread();
            try
            {
                session.Make(step);
                if (spoiled) taken++;
            }
            catch (Exception e) when (e is ProtocolException or RefusedException && step.Call == Call.Receive)
            {
                if (spoiled) rejected++;
                if (step.Kind == MessageKind.Rules) return;
            }
            Assert.True(GC.GetAllocatedBytesForCurrentThread() - before < MaxBytesPerStep);
        }
    }

    private static (Step, bool) Spoil(Step step, Random random) => (step with { Body = Mutate(step.Body, random) }, true);

    private static byte[] Mutate(byte[] body, Random random)
    {
        List<byte> bytes = [.. body];
        do
        {
            int at = random.Next(bytes.Count), span = Math.Min(random.Next(1, 12), bytes.Count - at);
            switch (bytes.Count == 0 ? 0 : random.Next(10))
            {
                case 0: bytes.Insert(at, (byte)random.Next(256)); break;
                case 1: bytes.RemoveRange(at, span); break;
                case 2: bytes.InsertRange(random.Next(bytes.Count + 1), bytes.GetRange(at, span)); break;
                // These bytes ahead of a number make it huge, and leave the rest in step.
                case 3 or 4: bytes.InsertRange(at, Enumerable.Repeat((byte)0xff, random.Next(1, 10))); break;
                case 5: bytes[at] ^= (byte)(1 << random.Next(8)); break;
                case 6: bytes[at] += (byte)(random.Next(2) * 2 - 1); break;
                case 7: bytes[at] = 0; break;
                default: bytes[at] = (byte)random.Next(random.Next(2) == 0 ? 8 : 128); break;
            }
        }
        while (random.Next(3) == 0);
        return [.. bytes];
    }

    private static List<Step> PickSession(Random random) => Pick(Pick(Corpus.Value, random), random);

    private static T Pick<T>(IReadOnlyList<T> list, Random random) => list[random.Next(list.Count)];
}
