using GasMirror.Core;

namespace GasMirror.Tests.Parity;

/// <summary>A new client, for recorded steps to be made on. What it sends goes nowhere.</summary>
internal sealed class Session : ISender
{
    private readonly List<Event> events = new(1024);
    private readonly List<AbilitySystemComponent> entities = new(64);
    private readonly List<ActiveObject> objects = new(256);
    private readonly List<ActiveEffect> effects = new(64);
    private readonly List<AbilityState> abilities = new(64);
    private readonly List<RunningAbility> running = new(64);

    public Client Client { get; } = new(default, null);

    /// <summary>Returns the steps of every client that got the rules, in what tools/parity records for these arguments.</summary>
    public static List<List<Step>> Record(params string[] recordings)
    {
        var replay = new Replay { Sessions = [] };
        foreach (string arguments in recordings) Assert.Null(replay.Compare(arguments));
        return replay.Sessions.FindAll(steps => steps.Exists(step => step.Kind == MessageKind.Rules));
    }

    /// <summary>Makes a step, and returns false if it was the caller's mistake, as some recorded ones are.</summary>
    public bool Make(Step step)
    {
        try
        {
            step.Make(Client, this, events, out _);
            if (step.Call == Call.AppendEvents) Read(Client.Predictor!.View);
            return true;
        }
        catch (ArgumentException e) when (e.GetType() == typeof(ArgumentException) && step.MayBeMistaken)
        {
            return false;
        }
    }

    // What a game's frame does with the view.
    private void Read(View view)
    {
        view.GetObjects(objects);
        view.GetEntities(entities);
        foreach (AbilitySystemComponent entity in entities)
        {
            entity.GetEffects(effects);
            entity.GetAbilities(abilities);
            entity.GetRunning(running);
        }
    }

    void ISender.Send(MessageKind kind, ReadOnlySpan<byte> body)
    {
    }
}
