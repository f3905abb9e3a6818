using GasMirror.Core;

namespace GasMirror.Tests.Parity;

/// <summary>C# must answer questions about a ground just as Go does. With MESHES set to a folder, they are about its OBJ files.</summary>
internal static class GroundTests
{
    [Test]
    private static void AnswersAsGoDoes()
    {
        string[] files = Environment.GetEnvironmentVariable("MESHES") is { Length: > 0 } folder ? Directory.GetFiles(folder, "*.obj") : [];
        long asked = 0;
        Record(files, t =>
        {
            while (t.More)
            {
                Ground ground = Ground.Join([.. Enumerable.Range(0, (int)t.Long()).Select(_ => Level.Decode(t.Bytes()).Ground)])!;
                for (long left = t.Long(); left > 0; left--, asked++) Check(t, ground, t.Vec(), t.Vec(), Value.FromRaw(t.Long()));
            }
        });
        Assert.True(asked > 0);
        Console.WriteLine($"     the same as Go at {asked} places");
    }

    [Test]
    private static void ADamagedLevelIsRefusedOrHarmless()
    {
        byte[] sound = [];
        Record([], t => (_, sound) = (t.Long(), t.Bytes()));
        var random = new Random(1);
        int refused = 0;
        for (int i = 0; i < 2000; i++)
        {
            byte[] damaged = [.. sound];
            damaged[random.Next(damaged.Length)] = (byte)random.Next(256);
            try
            {
                Level.Decode(damaged).Ground?.Slide(default, new Vec(9, 0, 9), out _);
            }
            catch (ProtocolException)
            {
                refused++;
            }
        }
        Assert.True(refused > 0);
        Assert.Contains("malformed level", Assert.Throws<ProtocolException>(() => Level.Decode(sound.AsSpan(..^1))).Message);
    }

    private static void Record(string[] files, Action<Trace> read)
    {
        using var recorder = Repo.Start(Repo.GoProgram("tools/parity"), ["grounds", .. files]);
        var output = new MemoryStream();
        recorder.StandardOutput.BaseStream.CopyTo(output);
        recorder.WaitForExit();
        if (recorder.ExitCode != 0) Assert.Fail($"Go's side failed: {recorder.StandardError.ReadToEnd()}");
        output.Position = 0;
        read(new Trace(output));
    }

    private static void Check(Trace t, Ground ground, Vec from, Vec to, Value reach)
    {
        t.Part = $"from {from} to {to} with a reach of {reach}";
        bool found = ground.Nearest(to, reach, out Vec nearest);
        t.Check(nearest);
        t.Check(found);
        bool under = ground.Under(to, reach, reach + reach, out Value height);
        t.Check(height);
        t.Check(under);
        foreach (var link in ground.Links(to, reach))
        {
            t.Check(true, "a further link");
            t.Check(link.To);
        }
        t.Check(false, "a further link");
        t.Check(ground.Trace(from, to, out bool blocked));
        t.Check(blocked);
        t.Check(ground.Slide(from, to, out blocked));
        t.Check(blocked);
    }
}
