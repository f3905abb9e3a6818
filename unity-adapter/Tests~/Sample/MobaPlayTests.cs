using System.Reflection;
using System.Text.RegularExpressions;
using GasMirror.Core;
using GasMirror.Moba;
using GasMirror.Moba.Editor;
using Mirror;
using StandIns;
using UnityEngine;
using static GasMirror.Tests.RunningGame;

namespace GasMirror.Tests;

internal static class MobaPlayTests
{
    [Test]
    static void TheSceneIsAsTheServerDescribesIt() => Play(game =>
    {
        ServerLayout layout = game.AddRival().Client.Link.Layout!;
        Assert.SequenceEqual(layout.Select(prefab => prefab.AssetID).Order(), NetworkClient.prefabs.Keys.Order());
        foreach (PrefabLayout theirs in layout)
        {
            var ours = PrefabDescription.Of(NetworkClient.prefabs[theirs.AssetID].GetComponent<NetworkIdentity>());
            Assert.Null(ours.Difference(theirs));
            Assert.Equal(theirs.Name, ours.Name);
        }

        Tables rules = Session.Current!.Predictor!.Rules;
        Assert.SequenceEqual(rules.Objects.Select(o => o.Name).Order(), SampleProject.All<GameplayObjects>().Single().Objects.Select(o => o.Name).Order());
        Assert.SequenceEqual([], SampleProject.All<GameplayCues>().Single().Cues.Select(cue => cue.Name).Except(rules.Cues));

        string walls = File.ReadAllText(Repo.PathOf("examples/moba/map.yaml")).Split("\nwalls:")[1];
        Assert.SequenceEqual(
            Regex.Matches(walls, @"at: \[(.*?)\]").Select(match => match.Groups[1].Value),
            SampleProject.All<Renderer>().Where(shape => shape.name == "Wall").Select(wall => wall.transform.position).Select(at => $"{at.x}, {at.y}, {at.z}"));
    });

    [Test]
    static void KeysAndClicksWalkTheHeroAndARivalSeesIt() => Play(game =>
    {
        var rival = game.AddRival().Client.Link.Predictor!.Confirmed.Entity(Me.netId);
        Vector3 start = Me.transform.position;
        Hands.Held.Add(KeyCode.D);
        game.Until(() => Me.transform.position.x > start.x + 0.5f);
        Hands.Held.Clear();

        Vector3 goal = start + new Vector3(-1, 0, 1);
        Hands.Pointer = Camera.main.WorldToScreenPoint(goal);
        game.Press(KeyCode.Mouse1);
        Assert.True(Me.IsWalking);
        game.Until(() => !Me.IsWalking && Vector3.Distance(rival.Position.ToVector3(), Me.transform.position) < 0.01f);
        Assert.Near(0, Vector3.Distance(goal, Me.transform.position), 0.05);
        Assert.Near(Screen.width / 2, Camera.main.WorldToScreenPoint(Me.transform.position).x, 1);
    });

    [Test]
    static void TabChangesHeroAndNumbersCastAtThePointer() => Play(game =>
    {
        Assert.Equal("Warden", Me.Unit);
        game.Press(KeyCode.Tab);
        game.Until(() => GasMirrorClient.Instance is { Player.Unit: "Pyromancer", Match.Phase: MatchPhase.Playing });
        game.Frame();
        int slot = Me.GetComponent<HeroControls>().Slots.ToList().FindIndex(ability => ability.Name == "Fireball");
        Assert.Contains($"{slot + 1} Fireball", Text);
        Assert.Contains("Destroy their turret.", Text);

        Hands.Pointer = Camera.main.WorldToScreenPoint(Me.transform.position + Vector3.right * 3);
        game.Press(KeyCode.Alpha1 + slot);
        Transform flame = SampleProject.All<Renderer>().Single(shape => shape.name.StartsWith("Flame")).transform;
        Assert.Near(1, flame.forward.x, 0.01);
    });

    [Test]
    static void BothInputSystemsReadTheSame()
    {
        using var project = new SampleProject();
        Type input = typeof(HeroControls).Assembly.GetType("GasMirror.Moba.MobaInput", throwOnError: true)!;
        object Read(string method) => input.GetMethod(method, BindingFlags.NonPublic | BindingFlags.Static)!.Invoke(null, null)!;

        Hands.Pointer = new Vector3(3, 4, 0);
        foreach (KeyCode key in Enum.GetValues<KeyCode>())
        {
            Hands.Pressed = key;
            Assert.Equal(Read("FromInputManager"), Read("FromInputSystem"), key.ToString());
        }
    }

    private static void Play(Action<RunningGame> test)
    {
        using var project = new SampleProject();
        MobaBuilder.Build();
        using var game = new RunningGame(Repo.PathOf("examples/moba"), "Assets/GasMirrorMoba/Moba.unity");
        game.AwaitJoin();
        game.Until(() => GasMirrorClient.Instance.Match?.Phase == MatchPhase.Playing);
        test(game);
        Assert.Equal("", string.Join('\n', UnityLoop.Logs), "the log");
    }
}
