using GasMirror.Core;

namespace GasMirror.Tests.Parity;

/// <summary>The calls of tools/parity/trace.go.</summary>
internal enum Call
{
    Run, New, Receive, Flush, RequestAudit, SetEnabled, SetSeen, Update, AppendEvents, Activate, Stop, Move, Place, Suspend, Goodbye, Abandon,
    SetNow, Walk, WalkTo, Halt, Shown, FlushUnreliable, Release, Cancel,
}

/// <summary>Makes the calls that Go's clients made, and requires the same results.</summary>
internal sealed class Replay : ISender
{
    private const int DumpsApi = 2;

    private readonly List<Client> clients = [];
    private readonly List<Event> events = [];
    private readonly ApiDump api = new();
    private Trace t = null!;
    private string run = "", again = "";

    /// <summary>Runs before each call into a predictor, so that a test can put C# in the wrong.</summary>
    public Action<Call, Predictor>? Tamper { get; init; }

    /// <summary>If set, it is given each client's calls.</summary>
    public List<List<Step>>? Sessions { get; init; }

    public int Runs { get; private set; }
    public long[] Calls { get; } = new long[Enum.GetValues<Call>().Length];
    public HashSet<EventKind> Heard { get; } = [];

    /// <summary>Replays what tools/parity records for these arguments. It returns the first difference, or null.</summary>
    public string? Compare(string arguments)
    {
        string? difference = Follow(arguments);
        // A hash says only that something differs. The same run, written out in full, says what and since when.
        return difference == null ? null : (Follow("-explain " + again) ?? difference) + $"\nPARITY='{again}' repeats it.";
    }

    private string? Follow(string arguments)
    {
        using var recorder = Repo.Start(Repo.GoProgram("tools/parity"), arguments.Split(' '));
        var errors = recorder.StandardError.ReadToEndAsync();
        t = new Trace(recorder.StandardOutput.BaseStream);
        string? difference = FollowCalls();
        if (difference != null) recorder.Kill();
        recorder.WaitForExit();
        if (difference == null && recorder.ExitCode != 0) Assert.Fail($"Go's side failed: {errors.Result}");
        return difference;
    }

    private string? FollowCalls()
    {
        for (int count = 1; t.More; count++)
        {
            var call = (Call)t.Long();
            if (call == Call.Run)
            {
                (run, again, t.Explains, count) = (t.Text(), t.Text(), t.Long() != 0, 0);
                clients.Clear();
                Runs++;
                continue;
            }
            int number = (int)t.Long();
            Calls[(int)call]++;
            try
            {
                if (call == Call.New)
                {
                    clients.Add(new Client(new Hello { Mirror = t.Text(), Room = t.Text(), Unit = t.Text(), Team = t.Text() }, null));
                    Sessions?.Add([]);
                }
                Step step = ReadStep(call);
                Sessions?[Sessions.Count - clients.Count + number - 1].Add(step);
                Make(step, clients[number - 1]);
                CheckDumps(clients[number - 1].Predictor!);
            }
            catch (Exception e)
            {
                string tick = clients.ElementAtOrDefault(number - 1)?.Predictor is { } p ? $", ticks {p.ConfirmedWorld.Tick} and {p.ViewWorld.Tick}" : "";
                return $"{run}, client {number}, call {count} ({call}{tick}): {(e is MismatchException ? e.Message : e)}";
            }
        }
        return null;
    }

    private Step ReadStep(Call call) => call switch
    {
        Call.Receive => new(call) { Kind = (MessageKind)t.Long(), Body = t.Bytes() },
        Call.SetEnabled or Call.SetSeen or Call.SetNow or Call.Update or Call.Shown or Call.FlushUnreliable => new(call) { Number = t.Long() },
        Call.Activate or Call.Release => new(call) { Number = t.Long(), Ability = t.Text(), Target = ReadTarget() },
        Call.Stop or Call.Cancel => new(call) { Number = t.Long(), Ability = t.Text() },
        Call.Move or Call.Place or Call.Walk or Call.WalkTo or Call.Halt =>
            new(call) { Number = t.Long(), Position = t.Vec(), Facing = t.Vec(), Precision = Value.FromRaw(t.Long()) },
        _ => new(call),
    };

    private void Make(Step step, Client client)
    {
        if (client.Predictor != null) Tamper?.Invoke(step.Call, client.Predictor);
        if (step.MayBeMistaken)
        {
            Act(step, client);
            return;
        }
        step.Make(client, this, events, out _);
        switch (step.Call)
        {
            case Call.Receive: CheckLink(client, step.Kind); break;
            case Call.Shown: CheckShown(client.Predictor!, (uint)step.Number); break;
            case Call.Flush or Call.FlushUnreliable or Call.Goodbye: t.Check(0, "the next message's id"); break;
            case Call.Suspend: t.Check(client.Grace / 1_000_000, "the grace"); t.Check(client.Away); break;
            case Call.AppendEvents: CheckEvents(); break;
        }
    }

    private void CheckLink(Client client, MessageKind kind)
    {
        t.Check(kind == MessageKind.Refusal ? -1 : 0, "the outcome");
        t.Check(client.Predictor != null);
        t.Check(client.Audit(out string difference));
        t.Item = difference;
        t.Check(difference != "");
        t.Item = "";
        t.Check(client.Room);
    }

    private void CheckShown(Predictor predictor, uint entity)
    {
        t.Entity = entity;
        t.Check(predictor.Shown(entity, out Pose shown));
        t.Check(shown.Position);
        t.Check(shown.Facing);
        t.Entity = 0;
    }

    void ISender.Send(MessageKind kind, ReadOnlySpan<byte> body)
    {
        t.Check((long)kind, "the next message's id");
        byte[] want = t.Bytes();
        if (!body.SequenceEqual(want)) throw t.Mismatch($"the bytes of a {kind}", Convert.ToHexString(want), Convert.ToHexString(body));
    }

    private void CheckEvents()
    {
        foreach (Event ev in events)
        {
            CheckNextKind(ev.Kind, ev.Name);
            Heard.Add(ev.Kind);
            t.Part = Enum.GetName(ev.Kind)!;
            t.Check(ev.Name);
            t.Item = ev.Name;
            Fields.Check(t, "gas.Event", ev);
            t.Part = t.Item = "";
        }
        CheckNextKind(0, "");
    }

    private void CheckNextKind(EventKind got, string name)
    {
        var want = (EventKind)t.Long();
        if (want != got) throw t.Mismatch("the next event", want == 0 ? "none" : $"{want} {t.Text()}", got == 0 ? "none" : $"{got} {name}");
    }

    private void Act(Step step, Client client)
    {
        Guid guid = Guid.Empty;
        long outcome;
        t.Item = step.Ability;
        try
        {
            outcome = (long)step.Make(client, this, events, out guid);
        }
        catch (ArgumentException)
        {
            outcome = -1;
        }
        t.Check(outcome, "the outcome (a Reason, or -1 for a mistake)");
        if (step.Call is Call.Activate or Call.Stop or Call.Release or Call.Cancel) t.Check(guid);
        t.Item = "";
    }

    private Target ReadTarget() => new()
    {
        Entity = (uint)t.Long(),
        Entities = ReadList(() => (uint)t.Long()),
        Point = t.Vec(),
        Direction = t.Vec(),
        Inputs = ReadList(() => KeyValuePair.Create(t.Text(), Value.FromRaw(t.Long()))),
    };

    private List<T>? ReadList<T>(Func<T> read) => t.Long() is > 0 and var count ? [.. Enumerable.Range(0, (int)count).Select(_ => read())] : null;

    private void CheckDumps(Predictor predictor)
    {
        long dumps = t.Long();
        if (dumps == 0) return;
        t.Check(predictor.Pending);
        StateDump.Check(t, "confirmed state", predictor.ConfirmedWorld);
        if ((dumps & DumpsApi) != 0) t.Dump("confirmed API", api.Check, predictor.Confirmed);
        StateDump.Check(t, "view state", predictor.ViewWorld);
        if ((dumps & DumpsApi) != 0) t.Dump("view API", api.Check, predictor.View);
    }
}
