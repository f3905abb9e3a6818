using Mirror;
using UnityEngine;

namespace GasMirror.Tests.Layer;

internal static class PlayerTests
{
    private const string Lost = "reconnecting: The connection to the server was lost.";

    [Test]
    private static void AClientWithNoPlayerWatchesAndReconnects()
    {
        using var rig = new StageRig();
        rig.Manager.autoCreatePlayer = false;
        rig.Manager.StartClient();
        rig.Until(() => rig.Client.Status == ClientStatus.InRoom && rig.Find("Gatepost") != null);
        rig.Transport.Cut();
        rig.Expect("hello", Lost, "reconnected");
        Assert.Equal((ClientStatus.InRoom, null, 0), (rig.Client.Status, rig.Client.Player, rig.AddPlayersSent));
        Assert.Equal(100, rig.Find("Gatepost")!.GetAttribute("Health"));

        StageRig.Order("spawn Troll");
        rig.Expect("joined", "player Troll");
        rig.AssertPlays();
    }

    [Test]
    private static void AClientThatIsNotReadyStaysAndReconnects()
    {
        using var rig = new StageRig();
        rig.Manager.onlineScene = "Never.unity";
        rig.Manager.StartClient();
        rig.Expect("hello");
        for (int i = 0; i < 40; i++)
        {
            StandIns.MirrorLoop.Frame(0.2f);
            rig.AwaitBatch();
        }
        rig.Transport.Cut();
        rig.Expect(Lost, "reconnected");
        Assert.Equal((ClientStatus.Joining, 2), (rig.Client.Status, rig.Transport.Attempts));
        Rig.AssertQuiet();
    }

    [Test]
    private static void AUnitIsChosenAndChanged()
    {
        using var rig = new StageRig();
        Assert.False(rig.Client.ChooseUnit("Troll"));
        rig.Manager.autoCreatePlayer = false;
        rig.Manager.Connected = () => Assert.True(rig.Client.ChooseUnit("Dragon"));
        rig.Manager.StartClient();
        rig.Until(() => rig.Heard.Count == 2);
        Assert.Contains("Dragon refused: a player cannot be \"Dragon\"", rig.Heard[1]);
        rig.Heard.Clear();

        Assert.True(rig.Client.ChooseUnit("Troll"));
        rig.Until(() => rig.Heard.Count == 3 && rig.Client.RoundTrip > 0);
        Assert.SequenceEqual(["Troll granted", "joined", "player Troll"], rig.Heard.Order(StringComparer.Ordinal));
        rig.AssertPlays();

        Assert.True(rig.Client.ChooseUnit("Hero"));
        rig.Until(() => rig.Heard.Contains("Hero granted") && rig.Heard.Contains("player Hero"));
        Assert.Equal(ClientStatus.Joined, rig.Client.Status);
        rig.AssertPlays();
    }

    [Test]
    private static void AChoiceThatIsLostIsStillAnswered()
    {
        using var rig = new StageRig().Enter();
        rig.Transport.Holding = true;
        Assert.True(rig.Client.ChooseUnit("Troll"));
        rig.Transport.Cut();
        Assert.False(rig.Client.ChooseUnit("Troll"));
        rig.Expect("Troll refused: The connection ended before the server answered.", Lost, "player none", "reconnected", "player Hero");
    }

    [Test]
    private static void PredictionAndMovementFollowAReplacedPlayer()
    {
        using var rig = new StageRig().Enter();
        AbilitySystemComponentMirror old = rig.Me;
        StageRig.Order("add Troll");
        rig.Until(() => rig.Events.Exists(e => e.Kind == EventKind.EntityAdded && e.Name == "Troll"));
        StageRig.Order($"take {rig.Events.Find(e => e.Name == "Troll").EntityId}");
        rig.Expect("player Troll");
        rig.Until(() => !old.isOwned && old.GetAttribute("Mana") == 0);
        Assert.False(old.TryActivateAbility("Zap", default, out Reason reason) || reason != Reason.NotAllowed);
        rig.AssertPlays();

        rig.Me.transform.position += Vector3.right;
        rig.Frame();
        Rig.AssertAt(rig.Me.transform.position, rig.Client.View!.Entity(rig.Me.netId).Position.ToVector3());

        StageRig.Order($"take {old.netId}");
        rig.Expect("player Hero");
        rig.Until(() => old.GetAttribute("Mana") == 100);
        Assert.True(rig.Me == old);
        rig.AssertPlays();
    }

    [Test]
    private static void APlayerMayHaveNoAbilities()
    {
        using var rig = new StageRig().Enter();
        StageRig.Order("haunt");
        rig.Expect("player plain");
        Assert.Equal((ClientStatus.Joined, null), (rig.Client.Status, rig.Client.Player));
        Rig.AssertQuiet();
    }

    [Test]
    private static void ARemovedPlayerEndsItsAbilitiesAndIsNotAskedForOnReturn()
    {
        using var rig = new StageRig().Enter();
        var script = rig.Me.gameObject.AddComponent<Script>();
        script.Ability = "Chant";
        Assert.True(rig.Me.TryActivateAbility("Chant"));
        rig.Settle();
        StageRig.Order("remove");
        rig.Expect("player none");
        Assert.SequenceEqual(["predicted", "ended Cancelled"], script.Calls);

        rig.Transport.Cut();
        rig.Expect(Lost, "reconnected");
        Assert.Equal((ClientStatus.InRoom, 1, true), (rig.Client.Status, rig.AddPlayersSent, rig.Manager.autoCreatePlayer));

        NetworkClient.AddPlayer();
        rig.Expect("player Hero");
        rig.AssertPlays();
    }
}
