using System.Diagnostics;
using System.Text.RegularExpressions;
using GasMirror.Editor;
using GasMirror.Tests.Layer;
using Mirror;
using StandIns;
using UnityEngine;
using static GasMirror.Tests.EditorProject;

namespace GasMirror.Tests;

/// <summary>The Mirror layer plays on the local server, with what the editor exported.</summary>
internal static class ExportedGameTests
{
    private const string Game = """
        version: 1
        players: [Mage]
        attributes: {Mana: {}, Price: {}}
        units: {Mage: {attributes: {Mana: 100, Price: 15}, abilities: [Ward]}}
        abilities:
          Ward: {cost: {Mana: source.Price}, cooldown: 60s, charges: {max: 2, refill: 60s}, effects: [Warded]}
        effects:
          Warded: {duration: 60s, grants: State.Warded}
        """;

    [Test]
    private static void TheInspectorFollowsAPredictedCast() => Play(_ => { }, transport =>
    {
        Until(() => GasMirrorClient.Instance.Status == ClientStatus.Joined && GasMirrorClient.Instance.RoundTrip > 0);
        Shows("Mana: 100, confirmed 100", "Ward: no cooldown, 2 of 2 charges", "Pending Predictions\nNone");

        // A client that is wrong about the price gets corrected.
        GasMirror.Core.Predictor predictor = Session.Current!.Predictor!;
        foreach (GasMirror.Core.World world in new[] { predictor.ConfirmedWorld, predictor.ViewWorld })
        {
            world.Entities[0].Attrs[world.Rules.AttrByName["Price"]] = new() { Base = 10, Current = 10 };
        }
        transport.Holding = true;
        Assert.True(GasMirrorClient.Instance.Player!.TryActivateAbility("Ward"));
        Until(() => GasMirrorClient.Instance.Player!.HasTag("State.Warded"));
        Shows("Mana: 90, confirmed 100", "State.Warded: 1, confirmed 0", @"Warded: [0-9.]+ s left, predicted",
            "Ward: cooldown [0-9.]+ s, 1 of 2 charges", "Pending Predictions\nWard: activate, tick [0-9]+, predicted");

        transport.Release();
        Until(() => predictor.Pending == 0);
        Shows("Mana: 85, confirmed 85", "Warded: [0-9.]+ s left\n", "Pending Predictions\nNone", "Recent Corrections\nMana: 90 to 85, [0-9.]+ s ago");
    });

    [Test]
    private static void AClientOfAnotherExportIsRefusedByName() => Play(
        project =>
        {
            project.Mover.syncScale = true;
            project.Export();
        },
        _ =>
        {
            Until(() => GasMirrorClient.Instance.Status == ClientStatus.Offline);
            Assert.Contains("The prefab Mage differs in its component Mirror.NetworkTransformReliable", GasMirrorClient.Instance.DisconnectReason);
            EditorLoop.Inspect(new AbilitySystemInspector(), NetworkManager.singleton.playerPrefab.GetComponent<AbilitySystemComponentMirror>());
            Assert.Contains("once the server has spawned", EditorLoop.Drawn.Single());
        });

    /// <summary>Builds a client, lets the project change, serves the result, and connects that client.</summary>
    private static void Play(Action<EditorProject> change, Action<LoopbackTransport> test)
    {
        var project = new EditorProject(withGame: false);
        Files.Write(Path.Combine(project.Game, "game.yaml"), Game);
        project.Export();
        string content = File.ReadAllText(project.ContentPath);
        change(project);
        try
        {
            int port = LocalServerTests.FreePort();
            PlayServer.Start(new Settings(), new Endpoint("tcp", port));
            NetworkManager manager = null!;
            MirrorLoop.Play(
                () =>
                {
                    UnityLoop.Resources[Session.ContentResource] = new TextAsset(content);
                    manager = Place<NetworkManager>("Network");
                    manager.playerPrefab = Prefab("Mage", 4000000001);
                    manager.playerPrefab.GetComponent<NetworkTransformReliable>().syncDirection = SyncDirection.ClientToServer;
                },
                typeof(GasMirrorClient).Assembly);
            var transport = manager.gameObject.AddComponent<LoopbackTransport>();
            (manager.transport, transport.Port) = (transport, port);
            manager.StartClient();
            test(transport);
        }
        finally
        {
            PlayServer.Stop();
            UnityLoop.Reset();
        }
    }

    private static void Shows(params string[] patterns)
    {
        EditorLoop.Inspect(new AbilitySystemInspector(), GasMirrorClient.Instance.Player);
        string drawn = string.Join("\n", EditorLoop.Drawn);
        foreach (string pattern in patterns) Assert.True(Regex.IsMatch(drawn, pattern), $"\"{pattern}\" in\n{drawn}\n");
    }

    // In real time, since the server keeps its own.
    private static void Until(Func<bool> done)
    {
        var waited = Stopwatch.StartNew();
        double last = 0;
        do
        {
            Assert.True(last < 20, $"in time\n{string.Join('\n', UnityLoop.Logs)}\n");
            Thread.Sleep(4);
            double now = waited.Elapsed.TotalSeconds;
            MirrorLoop.Frame((float)(now - last));
            last = now;
        }
        while (!done());
    }
}
