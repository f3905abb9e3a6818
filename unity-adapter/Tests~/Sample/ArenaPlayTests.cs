using GasMirror.Arena;
using GasMirror.Core;
using Mirror;
using StandIns;
using UnityEngine;
using static GasMirror.Tests.RunningGame;

namespace GasMirror.Tests;

internal static class ArenaPlayTests
{
    [Test]
    static void TheMageIsAsTheServerDescribesIt() => Play(game =>
    {
        PrefabLayout theirs = game.AddRival().Client.Link.Layout!.Single();
        var ours = PrefabDescription.Of(SampleProject.Mage.GetComponent<NetworkIdentity>());
        Assert.Null(ours.Difference(theirs));
        Assert.Equal((theirs.Name, theirs.AssetID), (ours.Name, ours.AssetID));
        Assert.SequenceEqual(theirs.Components.Select(c => c.Type), ours.Components.Select(c => c.Type));
        Assert.Near(theirs.Components[0].Transform!.Interval, ours.Components[0].Transform!.Interval);
    });

    [Test]
    static void ACastShowsBeforeTheServerHearsOfIt() => Play(game =>
    {
        game.Press(KeyCode.Space);
        Assert.Contains("Firebolt failed: " + Reason.BadTarget.Describe(), Text);

        game.AddRival();
        Assert.SequenceEqual([1f], Bars(Color.yellow));
        game.Transport.Holding = true;
        game.Press(KeyCode.Space);
        Assert.Contains("Mana 90", Text);
        Assert.Near(0.9, Bars(Color.blue).Single());
        Assert.Near(0.978, Bars(Color.yellow).Single());
        Assert.True(Bars(Color.red).Single() < 0.5f, "the cooldown bar is emptied");
        Assert.True(Shows("Beam") && Shows("Cue.Firebolt") && Shows("Cue.Impact"));

        game.Transport.Release();
        game.Until(() => Bars(Color.red).Single() == 1 && !Shows("Beam") && !Shows("Cue.Impact"));
    });

    [Test]
    static void WithoutPredictionACastWaits() => Play(game =>
    {
        game.AddRival();
        game.Press(KeyCode.P);
        Assert.Contains("now off", Text);
        game.Transport.Holding = true;
        game.Press(KeyCode.Space);
        Assert.Contains("Mana 100", Text);
        Assert.False(Shows("Beam"));
        game.Transport.Release();
        game.Until(() => Shows("Beam"));
    });

    [Test]
    static void ARivalsCastShows() => Play(game =>
    {
        var (rival, mage) = game.AddRival();
        Assert.Equal(Reason.OK, rival.Link.Predictor!.Activate(rival.Player, Names.Firebolt, new Target { Entity = Me.netId }, out _));
        Transform beam = mage.GetComponent<FireboltBeam>().Beam;
        game.Until(() => beam.gameObject.activeSelf);
        Assert.Near(Vector3.Distance(Me.transform.position, mage.transform.position), beam.localScale.z);
    });

    [Test]
    static void TabAndClicksPickTargets() => Play(game =>
    {
        AbilitySystemComponentMirror first = game.AddRival().Mage, second = game.AddRival().Mage;
        var controls = Me.GetComponent<MageControls>();
        foreach (AbilitySystemComponentMirror want in new[] { first, second, first })
        {
            Assert.Equal(want, controls.Target);
            game.Press(KeyCode.Tab);
        }
        foreach (AbilitySystemComponentMirror want in new[] { first, second })
        {
            Hands.Pointer = Camera.main.WorldToScreenPoint(want.transform.position);
            game.Press(KeyCode.Mouse0);
            Assert.Equal(want, controls.Target);
        }
    });

    [Test]
    static void TheMageWalksAtItsSpeedWithinTheRingAndTheCamerasView() => Play(game =>
    {
        Vector3 start = Me.transform.position;
        Hands.Held.UnionWith([KeyCode.W, KeyCode.D]);
        game.Frame(0.1f);
        Assert.Near(0, Vector3.Distance(start + new Vector3(1, 0, 1).normalized * 0.5f, Me.transform.position));

        foreach (KeyCode key in new[] { KeyCode.W, KeyCode.A, KeyCode.S, KeyCode.D })
        {
            Hands.Held.Clear();
            Hands.Held.Add(key);
            Me.transform.position = Vector3.zero;
            game.Frame(3);
            Assert.Near(MageControls.RingRadius, Me.transform.position.magnitude);
            Assert.True(Camera.main.WorldToScreenPoint(Me.transform.position) is { x: > 0 and < 1280, y: > 0 and < 720 }, $"in view after {key}");
        }
    });

    [Test]
    static void ItSaysWhyItIsOfflineAndConnectsOnEnter()
    {
        using var project = SampleProject.Built();
        using RunningGame game = Start();
        game.Transport.Unreachable = true;
        game.Until(() => Text.Contains("no answer"));
        game.Transport.Unreachable = false;
        game.Press(KeyCode.Return);
        game.AwaitJoin();
        Assert.Contains("In room", Text);
    }

    private static RunningGame Start() => new(Repo.PathOf("examples/arena"), SampleProject.Scene);

    private static void Play(Action<RunningGame> test)
    {
        using var project = SampleProject.Built();
        using RunningGame game = Start();
        game.AwaitJoin();
        test(game);
        Assert.Equal("", string.Join('\n', UnityLoop.Logs), "the log");
    }

    private static bool Shows(string name) => SampleProject.All<Renderer>().Any(shape => shape.name.StartsWith(name));
}
