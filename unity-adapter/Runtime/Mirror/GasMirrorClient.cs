#nullable enable
using System;
using System.Collections.Generic;
using UnityEngine;

namespace GasMirror
{
    /// <summary>How far the connection to the server has come.</summary>
    public enum ClientStatus
    {
        /// <summary>There is no connection. <see cref="GasMirrorClient.DisconnectReason"/> says how the last one ended.</summary>
        Offline,

        /// <summary>Mirror is connecting, or its authenticator is at work.</summary>
        Connecting,

        /// <summary>The hello is sent, and the room's state has yet to come, as it does once Mirror is ready and any levels are downloaded.</summary>
        Joining,

        /// <summary>The player is in the game.</summary>
        Joined,

        /// <summary>The connection was lost, and the client is on its way back to its seat. Meanwhile nothing is spawned.</summary>
        Reconnecting,

        /// <summary>The client is in a room with no player: in a menu, as a spectator, or between two players or scenes.</summary>
        InRoom,
    }

    /// <summary>
    /// The connection to a gasmirror server, which Mirror's NetworkManager starts and stops as usual.
    /// <see cref="Instance"/> is always there and outlives scenes and connections. Add one to a scene only to set
    /// wishes in the inspector. It shows the same connection, and its events end with its scene.
    /// </summary>
    [AddComponentMenu("Network/gasmirror/GasMirror Client")]
    [DisallowMultipleComponent]
    [DefaultExecutionOrder(-1000)]
    public sealed class GasMirrorClient : MonoBehaviour
    {
        [Tooltip("The room to join or make. Empty leaves the choice to the server.")]
        [SerializeField] string room = "";

        [Tooltip("The unit to play, from the game's players. Empty leaves the choice to the server.")]
        [SerializeField] string unit = "";

        [Tooltip("The team to play for. Empty leaves the choice to the server.")]
        [SerializeField] string team = "";

        Hub? hub;
        Handlers<Action> hello, joined, reconnected, playerChanged;
        Handlers<Action<string>> refused, reconnecting, disconnected, roomChanged;
        Handlers<Action<UnitChoice>> choiceAnswered;
        Handlers<Action<MatchStatus>> matchChanged;
        Handlers<Action<AbilitySystemEvent>> any;

        /// <summary>The server accepted the hello, and <see cref="JoinedRoom"/> is known.</summary>
        public event Action? OnHello { add => hello.Add(value); remove => hello.Remove(value); }

        /// <summary>The client's first player is spawned, and its state can be read.</summary>
        public event Action? OnJoined { add => joined.Add(value); remove => joined.Remove(value); }

        /// <summary>The local player came, was replaced or went, for whatever reason. Read <see cref="Player"/> again.</summary>
        public event Action? OnPlayerChanged { add => playerChanged.Add(value); remove => playerChanged.Remove(value); }

        /// <summary>The answer to a <see cref="ChooseUnit"/>. Each that was sent gets one, in order, also if the connection ends.</summary>
        public event Action<UnitChoice>? OnChoiceAnswered { add => choiceAnswered.Add(value); remove => choiceAnswered.Remove(value); }

        /// <summary>The <see cref="Match"/> came, or something in it changed other than the time left.</summary>
        public event Action<MatchStatus>? OnMatchChanged { add => matchChanged.Add(value); remove => matchChanged.Remove(value); }

        /// <summary>The server moved this client to another room, which is now the <see cref="JoinedRoom"/>. The last one's entities are gone.</summary>
        public event Action<string>? OnRoomChanged { add => roomChanged.Add(value); remove => roomChanged.Remove(value); }

        /// <summary>The server turned this client away before it had joined, or the two do not fit, for a reason in plain words.</summary>
        public event Action<string>? OnRefused { add => refused.Add(value); remove => refused.Remove(value); }

        /// <summary>The connection was lost, for a reason in plain words. <see cref="OnReconnected"/> or <see cref="OnDisconnected"/> follows.</summary>
        public event Action<string>? OnReconnecting { add => reconnecting.Add(value); remove => reconnecting.Remove(value); }

        /// <summary>The client is back. <see cref="Player"/>, if it still has one, is a new object, and <see cref="OnJoined"/> is not repeated.</summary>
        public event Action? OnReconnected { add => reconnected.Add(value); remove => reconnected.Remove(value); }

        /// <summary>The connection ended for good or could not be made, for a reason in plain words. It also follows a refusal. A handler may connect again.</summary>
        public event Action<string>? OnDisconnected { add => disconnected.Add(value); remove => disconnected.Remove(value); }

        /// <summary>Every event of every entity in view, also of those with no prefab.</summary>
        public event Action<AbilitySystemEvent>? OnAnyEvent { add => any.Add(value); remove => any.Remove(value); }

        /// <summary>The client that is made at start-up.</summary>
        /// <exception cref="InvalidOperationException">The game is not playing.</exception>
        public static GasMirrorClient Instance => Hub.Instance.Client;

        /// <summary>The room to ask for. Empty leaves the choice to the server. Like the other wishes, it is read once Mirror has connected and its authenticator is done.</summary>
        public string Room
        {
            get => hub?.Room ?? room;
            set => Wish(ref room, value, static (h, wish) => h.Room = wish);
        }

        /// <summary>The unit to ask for, from the game's <c>players</c>. Empty leaves the choice to the server.</summary>
        public string Unit
        {
            get => hub?.Unit ?? unit;
            set => Wish(ref unit, value, static (h, wish) => h.Unit = wish);
        }

        /// <summary>The team to ask for. Empty leaves the choice to the server.</summary>
        public string Team
        {
            get => hub?.Team ?? team;
            set => Wish(ref team, value, static (h, wish) => h.Team = wish);
        }

        /// <summary>
        /// The join ticket for the server's login. Set it before connecting, and anew each time, since a ticket is good
        /// once. Reconnecting needs none. It is a secret, so it is in no inspector, scene or log.
        /// </summary>
        public string Ticket
        {
            get => Shared.Ticket;
            set => Shared.Ticket = value ?? "";
        }

        /// <summary>Whether the client returns to its player by itself after a lost connection. It starts on.</summary>
        public bool AutoReconnect
        {
            get => Shared.AutoReconnect;
            set => Shared.AutoReconnect = value;
        }

        /// <summary>Where to reconnect, if the game connects with <c>StartClient(Uri)</c>, of which Mirror keeps only the host.</summary>
        public Uri? ReconnectUri
        {
            get => Shared.ReconnectUri;
            set => Shared.ReconnectUri = value;
        }

        /// <summary>How far the connection has come.</summary>
        public ClientStatus Status => hub?.Status ?? ClientStatus.Offline;

        /// <summary>Whether it is downloading levels that neither the build nor the cache has. Its player comes afterwards.</summary>
        public bool IsDownloading => Downloader?.Downloading ?? false;

        /// <summary>The share of that download which has come, from 0 to 1, for a bar. It is 1 while there is none.</summary>
        public float DownloadProgress => IsDownloading ? Downloader!.Download.Received / (float)Math.Max(Downloader.Download.Total, 1) : 1;

        /// <summary>The room that the client is in, or empty.</summary>
        public string JoinedRoom => (hub?.Session ?? hub?.Reconnection?.Lost)?.Room ?? "";

        /// <summary>Why the last connection ended or was refused, in plain words. It is empty again once the game starts a new one, or has reconnected.</summary>
        public string DisconnectReason => hub?.DisconnectReason ?? "";

        /// <summary>Whether the last connection ended because its room came to its normal end, as after a match. It is false after any failure.</summary>
        public bool RoomEnded => hub?.RoomEnded ?? false;

        /// <summary>How the room's match stands, or null if it has none. It stays after the connection ends, until the game starts a new one.</summary>
        public MatchStatus? Match => hub?.Match;

        /// <summary>The local player's component, or null if there is no player or it has no abilities.</summary>
        public AbilitySystemComponentMirror? Player => Session.LocalPlayer is Mirror.NetworkIdentity player ? Find(player.netId) : null;

        /// <summary>The usual seconds from a ping to its answer, or 0.</summary>
        public float RoundTrip => hub?.Session?.RoundTrip ?? 0;

        internal View? View => hub?.Session?.Predictor?.View;

        internal View? Confirmed => hub?.Session?.Predictor?.Confirmed;

        Core.Client? Downloader => hub?.Session?.Seat.Client;

        Hub Shared => hub ?? Hub.Instance;

        /// <summary>
        /// Gives up the player's seat and stops Mirror's client, within half a second. <see cref="OnDisconnected"/> follows. Mirror's
        /// own StopClient leaves no time to tell the server, which then keeps the entity for its grace period.
        /// </summary>
        public void Leave() => hub?.Leave();

        /// <summary>
        /// Asks for a player of one of the game's <c>players</c>, in place of Mirror's AddPlayer, or to change to that unit where the
        /// game allows. <see cref="OnChoiceAnswered"/> follows. It can be called from the manager's OnClientConnect on.
        /// </summary>
        /// <returns>Whether it was sent, as it is not while the client is offline, logging in or reconnecting.</returns>
        /// <exception cref="ArgumentException">The name is over 255 bytes.</exception>
        public bool ChooseUnit(string unit) => Shared.Choose(unit ?? throw new ArgumentNullException(nameof(unit)));

        /// <summary>Says whether the player is ready for the match. That holds until a match starts, and shows in <see cref="MatchStatus.Self"/>.</summary>
        /// <returns>Whether it was sent, as it is not while the client is offline, logging in or reconnecting.</returns>
        public bool SetReady(bool ready) => Shared.SetReady(ready);

        /// <summary>Gives an ability's kind, target and range, as for aiming. It fails for an unknown name, and before the rules have come.</summary>
        public bool TryGetAbilityInfo(string ability, out AbilityInfo info)
        {
            info = default;
            return View?.Rules.TryGetAbility(ability, out info) ?? false;
        }

        /// <summary>Whether the area with an event's <see cref="AbilitySystemEvent.Id"/> stands as a wall now.</summary>
        public bool IsWall(ulong areaId) => hub?.Session?.Predictor?.ViewWorld.IsWall(areaId) ?? false;

        /// <summary>Returns the component of the entity with a netId, or null if none is spawned.</summary>
        public AbilitySystemComponentMirror? Find(uint netId) => hub?.Session?.Spawned.Find(netId);

        /// <summary>Replaces the contents of a list with the spawned components, oldest first.</summary>
        public void GetEntities(List<AbilitySystemComponentMirror> entities)
        {
            entities.Clear();
            if (hub?.Session == null) return;
            foreach (AbilitySystemComponentMirror entity in hub.Session.Spawned.All) entities.Add(entity);
        }

        internal void RaiseHello() => hello.Raise();

        internal void RaiseJoined() => joined.Raise();

        internal void RaisePlayerChanged() => playerChanged.Raise();

        internal void RaiseChoiceAnswered(UnitChoice choice) => choiceAnswered.Raise(choice);

        internal void RaiseMatchChanged(MatchStatus match) => matchChanged.Raise(match);

        internal void RaiseRoomChanged(string name) => roomChanged.Raise(name);

        internal void RaiseRefused(string reason) => refused.Raise(reason);

        internal void RaiseReconnecting(string reason) => reconnecting.Raise(reason);

        internal void RaiseReconnected() => reconnected.Raise();

        internal void RaiseDisconnected(string reason) => disconnected.Raise(reason);

        internal void RaiseEvent(in AbilitySystemEvent e) => any.Raise(e);

        void Wish(ref string field, string? wish, Action<Hub, string> share)
        {
            field = wish ?? "";
            if (hub != null) share(hub, field);
        }

        void Awake()
        {
            hub = Hub.Instance;
            if (room.Length > 0) hub.Room = room;
            if (unit.Length > 0) hub.Unit = unit;
            if (team.Length > 0) hub.Team = team;
            hub.Add(this);
        }

        // By now Mirror has reset its statics, whatever the order of the load methods.
        void Start() => hub?.Listen();

        void OnApplicationQuit() => hub?.Quit();

        void OnDestroy() => hub?.Remove(this);
    }
}
