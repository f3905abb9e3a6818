using System.Text;
using Mirror;
using StandIns;
using UnityEngine;

namespace GasMirror.Tests.Layer;

/// <summary>A project for the game of tools/stagerig, whose server changes players, scenes and rooms on order.</summary>
internal sealed class StageRig : Rig
{
    /// <summary>Begins in the lobby, or with an online scene in a menu from which the server has it load the lobby.</summary>
    public StageRig(bool onlineScene = false) : base("tools/stagerig", onlineScene ? "onlineScene: Lobby.unity" : "")
    {
        if (onlineScene) (Manager.offlineScene, Manager.onlineScene) = ("Menu.unity", "Lobby.unity");
        GameObject ghost = UnityLoop.Prefab("Ghost");
        MirrorLoop.SetAssetId(ghost.AddComponent<NetworkIdentity>(), 3);
        Manager.spawnPrefabs.AddRange([PlayerPrefab("Troll", 2), ghost]);
        OpenScene.All.Add(new OpenScene { Path = onlineScene ? "Menu.unity" : "Lobby.unity", Loaded = true });
        SceneLoader.Builders["Lobby.unity"] = () => SceneObject("Gatepost", 77);
        SceneLoader.Builders["Cave.unity"] = () => SceneObject("Statue", 78);
        SceneLoader.Builders["Annex.unity"] = () => SceneObject("Chest", 79);
        Writer<OrderMessage>.write = (writer, order) =>
        {
            writer.WriteUShort((ushort)(order.Text.Length + 1));
            writer.WriteBytes(Encoding.ASCII.GetBytes(order.Text), 0, order.Text.Length);
        };
        Heard = Hear();
        Client.OnPlayerChanged += () => Heard.Add("player " + (Client.Player?.Unit ?? (Client.Status == ClientStatus.Joined ? "plain" : "none")));
        Client.OnChoiceAnswered += choice => Heard.Add($"{choice.Unit} {(choice.IsGranted ? "granted" : "refused: " + choice.Refusal)}");
        Client.OnRoomChanged += room => Heard.Add("room " + room);
    }

    public List<string> Heard { get; }

    public int AddPlayersSent => Transport.Sent!.Count(message => message.Id == NetworkMessageId<AddPlayerMessage>.Id);

    protected override string Team => "";

    public static void Order(string text) => NetworkClient.Send(new OrderMessage { Text = text });

    /// <summary>Returns the spawned entity of a scene object, if it is in view.</summary>
    public AbilitySystemComponentMirror? Find(string name)
    {
        List<AbilitySystemComponentMirror> all = [];
        Client.GetEntities(all);
        return all.Find(entity => entity.name == name && entity.Exists);
    }

    /// <summary>Joins, and forgets what that made it hear.</summary>
    public StageRig Enter()
    {
        Manager.StartClient();
        Until(() => Client.Status == ClientStatus.Joined && Client.RoundTrip > 0 && Find("Gatepost") != null);
        Heard.Clear();
        return this;
    }

    /// <summary>Waits for as many lines as are given, compares them and forgets them.</summary>
    public void Expect(params string[] lines)
    {
        Until(() => Heard.Count >= lines.Length, string.Join(", ", lines));
        Assert.SequenceEqual(lines, Heard);
        Heard.Clear();
    }

    /// <summary>Shows that the player's ability is predicted and accepted, and that nothing went wrong before.</summary>
    public void AssertPlays()
    {
        float mana = Me.GetAttribute("Mana");
        Assert.True(Me.TryActivateAbility("Zap", default, out Reason reason, out Guid guid), $"{reason}");
        Assert.Equal(mana - 10, Me.GetAttribute("Mana"));
        Settle();
        Assert.Equal(EventKind.Accepted, Events.Single(e => e.IsVerdict && e.Guid == guid).Kind);
        Assert.Equal(mana - 10, Me.GetAttribute("Mana"));
        Assert.False(Events.Exists(e => e.Kind == EventKind.Correction));
        AssertQuiet();
    }

    private struct OrderMessage : NetworkMessage
    {
        public string Text;
    }
}
