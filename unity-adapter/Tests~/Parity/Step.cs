using GasMirror.Core;

namespace GasMirror.Tests.Parity;

/// <summary>One call that a client made, with its arguments, to make again with no Go beside it.</summary>
internal sealed record Step(Call Call)
{
    public MessageKind Kind { get; init; }
    public byte[] Body { get; init; } = [];

    /// <summary>The entity, the time, or 1 for on.</summary>
    public long Number { get; init; }
    public string Ability { get; init; } = "";
    public Target Target { get; init; }
    public Vec Position { get; init; }
    public Vec Facing { get; init; }
    public Value Precision { get; init; }

    /// <summary>Whether game code gives the arguments, so that the call may fail.</summary>
    public bool MayBeMistaken => Call is Call.Activate or Call.Stop or Call.Release or Call.Cancel or
        Call.Move or Call.Place or Call.Walk or Call.WalkTo or Call.Halt;

    /// <summary>Makes the call. It returns a request's reason, and lets every exception through but that of a refusal.</summary>
    public Reason Make(Client client, ISender sender, List<Event> events, out Guid guid)
    {
        Predictor predictor = client.Predictor!;
        guid = Guid.Empty;
        switch (Call)
        {
            case Call.Receive when Kind == MessageKind.Refusal: TakeRefusal(client); break;
            case Call.Receive: client.Receive(Kind, Body); break;
            case Call.RequestAudit: client.RequestAudit(); break;
            case Call.Flush: client.Flush(sender); break;
            case Call.SetEnabled: predictor.SetEnabled(Number != 0); break;
            case Call.SetSeen: predictor.SetSeen(Number); break;
            case Call.Update: predictor.Update(Number); break;
            case Call.AppendEvents: events.Clear(); predictor.AppendEvents(events); break;
            case Call.Activate: return predictor.Activate((uint)Number, Ability, Target, out guid);
            case Call.Stop: return predictor.Stop((uint)Number, Ability, out guid);
            case Call.Release: return predictor.Release((uint)Number, Ability, Target, out guid);
            case Call.Cancel: return predictor.Cancel((uint)Number, Ability, out guid);
            case Call.Move: predictor.Move((uint)Number, Position, Facing); break;
            case Call.Place: predictor.Place((uint)Number, Position, Facing, Precision); break;
            case Call.SetNow: predictor.SetNow(Number); break;
            case Call.Walk: return predictor.Walk((uint)Number, Position, Facing);
            case Call.WalkTo: return predictor.WalkTo((uint)Number, Position);
            case Call.Halt: return predictor.Halt((uint)Number);
            case Call.Shown: predictor.Shown((uint)Number, out _); break;
            case Call.FlushUnreliable: client.FlushUnreliable(sender, Number != 0); break;
            case Call.Suspend: client.Suspend(); break;
            case Call.Goodbye: client.Goodbye(sender); break;
            case Call.Abandon: predictor.Abandon(); break;
        }
        return Reason.OK;
    }

    private void TakeRefusal(Client client) => Assert.Throws<RefusedException>(() => client.Receive(Kind, Body));
}
