using GasMirror.Core;

namespace GasMirror.Tests.Parity;

/// <summary>
/// C# must do just what Go's predictor does. With PARITY set to arguments of
/// tools/parity, such as "moba 17 1", "random 1 5000" or "scenarios dash.txt", Random replays those alone.
/// </summary>
internal static class ParityTests
{
    [Test]
    private static void Scenarios()
    {
        var replay = new Replay();
        Agree(replay, "scenarios");
        Assert.True(replay.Runs >= Directory.GetFiles(Repo.PathOf("testdata/scenarios"), "*.txt").Length);
        Report(replay);
    }

    [Test]
    private static void Random()
    {
        var replay = new Replay();
        if (Environment.GetEnvironmentVariable("PARITY") is { Length: > 0 } chosen)
        {
            Agree(replay, chosen);
            Report(replay);
            return;
        }
        // Fog, budget and shifting are the moba with other replication settings.
        Agree(replay, "moba 1 700", "fog 701 150", "budget 851 75", "shifting 926 75");
        Assert.Equal(1000, replay.Runs);
        Agree(replay, "arena 1 50", "classic 1 15", "everything 1 40");
        Agree(replay, "walk 1 14"); // twice each game with motors
        Report(replay);
        Assert.False(replay.Calls.Skip(1).Contains(0), "some call was never made");
        Assert.SequenceEqual([EventKind.None, EventKind.Teleported, EventKind.Overrun, EventKind.FormulaFailed], Enum.GetValues<EventKind>().Except(replay.Heard), "events never heard");
    }

    // These reach the rules that no example has. Every 50th is a storm, which uses up the budgets.
    [Test]
    private static void GeneratedGames()
    {
        var replay = new Replay();
        Agree(replay, "random 1 160");
        Assert.Equal(160, replay.Runs);
        Report(replay);
    }

    // In these players move themselves over slopes and under a storey, with the ground, the solids or both.
    [Test]
    private static void Levels()
    {
        var replay = new Replay();
        Agree(replay, "level 1 24");
        Assert.Equal(24, replay.Runs);
        Report(replay);
    }

    // In these the scenes change, and the client's own entity and all that it sees come and go.
    [Test]
    private static void Churn()
    {
        var replay = new Replay();
        Agree(replay, "churn 1 60");
        Assert.Equal(60, replay.Runs);
        Report(replay);
    }

    [Test]
    private static void NoticesTheSmallestChangeOfState()
    {
        string difference = Tampered(Call.Update, predictor =>
        {
            if (predictor.ConfirmedWorld.Tick < 40) return;
            ref Value value = ref predictor.ConfirmedWorld.Entities[0].Attrs[0].Base;
            value = Value.FromRaw(value.Raw + 1);
        });
        Assert.Contains("moba seed 1, client ", difference);
        Assert.Contains("(Update, ticks ", difference);
        Assert.Contains("confirmed state, entity ", difference);
        Assert.Contains("entity.Attrs[i].Base: Go has ", difference);
    }

    [Test]
    private static void NoticesAWrongView()
    {
        string difference = Tampered(Call.Update, predictor =>
        {
            foreach (Entity entity in predictor.ViewWorld.Entities)
            {
                foreach (ref Effect effect in entity.Effects) effect.Executions++;
            }
        });
        Assert.Contains("view state, entity ", difference);
        Assert.Contains("entity.Effects[i].Executions: Go has ", difference);
    }

    [Test]
    private static void NamesAFieldThatOnlyGoHas()
    {
        var shape = new Shape("", "struct", [new("Stamina", "int", [])]);
        Assert.Contains("Go has entity.Stamina, which C#'s Entity lacks", Assert.Throws<MismatchException>(() => Fields.Compile(typeof(Entity), shape, "entity")).Message);
    }

    [Test]
    private static void NoticesLostEvents() =>
        Assert.Contains("the next event: Go has EntityAdded", Tampered(Call.AppendEvents, predictor => predictor.AppendEvents([])));

    [Test]
    private static void NoticesAWrongRequest() =>
        Assert.Contains("the bytes of a Request: Go has ", Tampered(Call.Activate, predictor => predictor.SetSeen(0)));

    private static string Tampered(Call before, Action<Predictor> tamper) =>
        Assert.NotNull(new Replay { Tamper = (call, predictor) => { if (call == before) tamper(predictor); } }.Compare("moba 1 1"));

    private static void Agree(Replay replay, params string[] recordings)
    {
        foreach (string arguments in recordings)
        {
            if (replay.Compare(arguments) is { } difference) Assert.Fail(difference);
        }
    }

    private static void Report(Replay replay) => Console.WriteLine(
        $"     the same as Go in {replay.Runs} runs: {replay.Calls[(int)Call.New]} clients, {replay.Calls.Sum()} calls, {replay.Calls[(int)Call.Update]} updates");
}
