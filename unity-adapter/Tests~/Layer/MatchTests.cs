using UnityEngine;

namespace GasMirror.Tests.Layer;

internal static class MatchTests
{
    private const string Keys = """
        match:
          ready: true
          countdown: 200ms
          time: 1m
          pause: 2s
          after: close
          attributes: {Wave: 3}
          team: {attributes: {Points: 7}}
          score: Points
          objectives:
            Near: {text: Go to the post, target: Thing.Post, reach: 10}
            Fell: {text: Fell the post, target: Thing.Post}
        """;

    private sealed class MatchRig() : Rig(game => game.Replace("  Post:\n", "  Post:\n    tags: Thing.Post\n") + Keys);

    [Test]
    private static void AMatchIsReadiedForPlayedAndWonAndItsResultOutlastsTheRoom()
    {
        using var rig = new MatchRig();
        List<MatchPhase> phases = [];
        rig.Client.OnMatchChanged += match => phases.Add(match.Phase);
        Assert.Equal((null, false), (rig.Client.Match, rig.Client.SetReady(true)));

        rig.Join();
        rig.Until(() => rig.Client.Match?.Self?.NetId == rig.Me.netId);
        MatchStatus lobby = rig.Client.Match!;
        Assert.Equal((MatchPhase.Waiting, true, float.PositiveInfinity), (lobby.Phase, lobby.NeedsReady, lobby.TimeLeft));
        Assert.Equal(("Hero", "Blue", false), (lobby.Self!.Unit, lobby.Self.Team, lobby.Self.IsReady));
        Assert.Equal((3f, 7f), (lobby.GetAttribute("Wave"), lobby.Self.Side!.Score));

        Assert.True(rig.Client.SetReady(true));
        rig.Until(() => rig.Client.Match!.Objectives[1].TargetId != 0 && rig.Post.Exists);
        MatchStatus play = rig.Client.Match!;
        Assert.Equal((MatchPhase.Playing, 1, true), (play.Phase, play.Round, play.Objectives[0].IsDone));
        Assert.Equal(("Fell the post", rig.Post.netId), (play.Objectives[1].Text, play.Objectives[1].TargetId));
        Rig.AssertAt(new Vector3(5, 0, 0), play.Objectives[1].Place);
        Assert.True(play.TimeLeft is > 30 and <= 60, $"{play.TimeLeft} s are left");

        Assert.True(rig.Me.TryActivateAbility("Slay", rig.Post, out _));
        rig.Until(() => rig.Client.Status == ClientStatus.Offline);
        MatchStatus end = rig.Client.Match!;
        Assert.Equal((MatchOutcome.Won, MatchCause.ByObjectives, "Blue"), (end.Outcome, end.Cause, end.Winner!.Team));
        Assert.Equal((true, true), (end.Won, rig.Client.RoomEnded));
        Assert.SequenceEqual([MatchPhase.Waiting, MatchPhase.Countdown, MatchPhase.Playing, MatchPhase.Over], phases.Distinct());
        Rig.AssertQuiet();
    }
}
