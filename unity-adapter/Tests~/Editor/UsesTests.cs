using System.Text.Json;
using System.Text.RegularExpressions;
using GasMirror.Editor;
using Mirror;
using Mirror.Authenticators;
using Mirror.Discovery;
using StandIns;
using UnityEngine;
using UnityEngine.AI;
using static GasMirror.Tests.EditorProject;

namespace GasMirror.Tests;

/// <summary>What the project uses that does not work here, from the exporter to <c>gasmirror check</c>.</summary>
internal static class UsesTests
{
    // The exporter knows transports by their classes' names.
    private class FizzySteamworks : Transport
    {
        public override void ClientConnect(string address) => throw new NotSupportedException();
        public override void ClientSend(ArraySegment<byte> segment, int channelId) => throw new NotSupportedException();
        public override void ClientDisconnect() { }
    }

    private sealed class SimpleWebTransport : FizzySteamworks;

    private class KcpTransport : FizzySteamworks;

    private sealed class EdgegapKcpTransport : KcpTransport;

    private sealed class TunedKcp : KcpTransport;

    private sealed class MultiplexTransport : FizzySteamworks
    {
        public Transport?[] transports = [];
    }

    private sealed class LatencySimulation : FizzySteamworks
    {
        public Transport? wrap;
    }

    private sealed class EncryptionTransport : FizzySteamworks
    {
        public Transport? Inner;
    }

    private sealed class SteamLogin : BasicAuthenticator;

    private sealed class Lobby : NetworkRoomManager
    {
        public override void OnRoomStartServer() { }
        public override void OnServerSceneChanged(string sceneName) { }
        public override void OnClientConnect() { }
        public void OnServerListRefreshed() { }
    }

    private sealed class Puppet : NetworkAnimator
    {
        [SyncVar] public int mood = 1;
    }

    private sealed class Glider : NetworkTransformUnreliable
    {
        public override void OnSerialize(NetworkWriter writer, bool initialState) { }
    }

    private sealed class Mine : NetworkBehaviour
    {
        public override void OnStartServer() { }
        public override void OnStartClient() { }

        [ServerCallback]
        private void OnTriggerEnter() { }
    }

    [Test]
    private static void CheckListsEachFeatureWithItsAdvice()
    {
        var project = new EditorProject();
        InstallMirror(project, "Assets/Mirror", "93.0.0\n");
        GameObject ogre = Prefab("Ogre", 2), ball = Prefab("Ball", 3), puck = Prefab("Puck", 4);
        ogre.AddComponent<NavMeshAgent>();
        ball.AddComponent<Rigidbody>();
        ball.AddComponent<NavMeshObstacle>().carving = true;
        Place<Glider>("Wing", parent: ogre.transform);
        puck.AddComponent<Rigidbody2D>();
        foreach (Type type in (Type[])[typeof(PredictedRigidbody), typeof(LagCompensator), typeof(RemoteStatistics), typeof(Mine), typeof(Puppet)]) ball.AddComponent(type);
        project.Configure = plain =>
        {
            plain.gameObject.SetActive(false);
            Lobby manager = Place<Lobby>("Lobby");
            (manager.playerPrefab, manager.spawnPrefabs) = (project.Player, [ogre, ball, puck]);
            manager.transport = Multiplex(Make<FizzySteamworks>(), Make<EdgegapKcpTransport>(), Encrypted(Delayed(Make<SimpleWebTransport>())));
            manager.authenticator = Timed(Make<SteamLogin>());
            Make<DistanceInterestManagement>();
            Make<NetworkDiscovery>();
            Make<PhysicsSimulator>();
            for (int i = 10; i < 35; i++) Place<BoxCollider2D>($"Ledge {i}");
        };
        Assert.False(project.Export().Contains("mirror:"));

        JsonElement[] listed = [.. JsonDocument.Parse(Repo.Run(Repo.Gasmirror, "check", "--json", project.Game).Output).RootElement.GetProperty("unsupported").EnumerateArray()];
        Assert.SequenceEqual(
            [
                "animatorWithState: Puppet",
                "authenticator: SteamLogin",
                "collider2D: " + string.Join(", ", Enumerable.Range(10, 20).Select(i => $"Ledge {i} in Main")),
                "discovery: NetworkDiscovery",
                "encryptionOverWeb: SimpleWebTransport",
                "interestManagement: DistanceInterestManagement",
                "lagCompensation: LagCompensator",
                "managerCallbacks: Lobby.OnRoomStartServer, Lobby.OnServerSceneChanged",
                "navMeshAgent: Ogre",
                "navMeshObstacle: Ball",
                "oldMirror: v93.0.0",
                "otherTransport: EdgegapKcpTransport, FizzySteamworks",
                "predictedRigidbody: PredictedRigidbody",
                "remoteStatistics: RemoteStatistics",
                "roomManager: Lobby",
                "sceneInstances: PhysicsSimulator",
                "serverMethods: Mine.OnStartServer, Mine.OnTriggerEnter",
                "serverPhysics: Ball, Puck",
                "transformWithState: Glider",
            ],
            listed.Select(use => $"{use.GetProperty("feature")}: {string.Join(", ", use.GetProperty("where").EnumerateArray())}"));
        // The server shows a feature's bare name only if it has no advice for it.
        foreach (JsonElement use in listed) Assert.NotEqual(use.GetProperty("feature").GetString(), use.GetProperty("what").GetString());
        Assert.Contains("Ledge 29 in Main and 5 more\n    The server knows only 3D", Repo.Run(Repo.Gasmirror, "check", project.Game).Output);
        Assert.Contains("An old release of Mirror (v93.0.0): ", Logged(LogType.Log));
    }

    [Test]
    private static void WhatWorksIsNotListed()
    {
        var project = new EditorProject();
        project.Player.AddComponent<NavMeshAgent>();
        project.Player.AddComponent<Rigidbody>();
        GameObject lift = Prefab("Lift", 2);
        lift.AddComponent<Rigidbody>().isKinematic = true;
        lift.AddComponent<Rigidbody2D>().bodyType = RigidbodyType2D.Kinematic;
        project.Configure = manager =>
        {
            manager.spawnPrefabs = [lift];
            var circular = (LatencySimulation)Delayed(null);
            circular.wrap = circular;
            manager.transport = Multiplex(Encrypted(Make<TunedKcp>()), Delayed(Make<SimpleWebTransport>()), circular, null);
            manager.authenticator = Timed(Make<BasicAuthenticator>());
            Make<FizzySteamworks>();
            Scenery.Rock("Rock", Vector3.up);
            Place<TerrainCollider>("Hills").terrainData = Scenery.Land(33, Vector3.one * 32, (x, _) => x / 4);
            Place<NavMeshObstacle>("Stump").carving = true;
            Place<BoxCollider2D>("Bush").gameObject.AddComponent<GasMirrorNotAWall>();
            Place<BoxCollider2D>("Zone").isTrigger = true;
            Make<NetworkDiscovery>().gameObject.tag = "EditorOnly";
        };
        Assert.Equal("", Regex.Match(project.Export(), "uses:.*", RegexOptions.Singleline).Value);
    }

    [Test]
    private static void TheReleaseAndTheUsesGoStaleButLockNoClientOut()
    {
        string rock = "Rock";
        var project = new EditorProject();
        project.Export();
        string content = File.ReadAllText(project.ContentPath);

        InstallMirror(project, "Assets/Plugins/Networking", "96.7.1\r\n");
        Files.Write(Path.Combine(project.Root, "Assets/Other/version.txt"), "99.0.0");
        project.Configure = _ => Place<BoxCollider2D>(rock);
        Assert.SequenceEqual(["mirror, v96.7.1: not in the export", "use of collider2D: not in the export"], Exporter.Staleness(new Settings())!.Split('\n').Skip(1));
        string text = project.Export();
        Assert.Contains("\nmirror: v96.7.1\n", text);
        Assert.Equal(content, File.ReadAllText(project.ContentPath));

        rock = "Boulder";
        Assert.Null(Exporter.Staleness(new Settings()));

        File.WriteAllText(project.ManifestPath, text.Replace("v96.7.1", "v96.0.1"));
        Assert.Contains("written or edited by hand", project.Refusal());
    }

    [Test]
    private static void ACloneOfAnOlderMirrorIsAskedForItsRelease()
    {
        var project = new EditorProject();
        Files.Write(Path.Combine(project.Root, "Assets/Net/Core/NetworkIdentity.cs"), "");
        Assert.False(project.Export().Contains("mirror:"));
        Assert.Contains("Write its number, such as 96.0.1, in Assets/Net/version.txt.", Logged(LogType.Warning));
    }

    private static void InstallMirror(EditorProject project, string folder, string version)
    {
        Files.Write(Path.Combine(project.Root, folder, "Core/NetworkIdentity.cs"), "");
        Files.Write(Path.Combine(project.Root, folder, "version.txt"), version);
    }

    private static T Make<T>(Action<T>? set = null) where T : Component
    {
        T made = Place<T>(typeof(T).Name);
        set?.Invoke(made);
        return made;
    }

    private static Transport Multiplex(params Transport?[] all) => Make<MultiplexTransport>(made => made.transports = all);

    private static Transport Encrypted(Transport inner) => Make<EncryptionTransport>(made => made.Inner = inner);

    private static Transport Delayed(Transport? inner) => Make<LatencySimulation>(made => made.wrap = inner);

    private static NetworkAuthenticator Timed(NetworkAuthenticator inner) => Make<TimeoutAuthenticator>(made => made.authenticator = inner);
}
