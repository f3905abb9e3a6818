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

        /// <summary>Mirror is connecting, or is not ready yet.</summary>
        Connecting,

        /// <summary>The hello is sent, and the player has yet to be spawned.</summary>
        Joining,

        /// <summary>The player is in the game.</summary>
        Joined,
    }

    /// <summary>
    /// The connection to a gasmirror server, which Mirror's NetworkManager starts and stops as usual.
    /// <see cref="Instance"/> is always there and outlives scenes and connections. Add one to a scene only to set
    /// wishes in the inspector. It shows the same connection, and its events end with its scene.
    /// </summary>
    [AddComponentMenu("Network/gasmirror/Client")]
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
        Handlers<Action> hello, joined;
        Handlers<Action<string>> refused, disconnected;
        Handlers<Action<AbilitySystemEvent>> any;

        /// <summary>The server accepted the hello, and <see cref="JoinedRoom"/> is known.</summary>
        public event Action? OnHello { add => hello.Add(value); remove => hello.Remove(value); }

        /// <summary>The player is spawned, and its state can be read.</summary>
        public event Action? OnJoined { add => joined.Add(value); remove => joined.Remove(value); }

        /// <summary>The server turned this client away before it had joined, or the two do not fit, for a reason in plain words.</summary>
        public event Action<string>? OnRefused { add => refused.Add(value); remove => refused.Remove(value); }

        /// <summary>The connection ended or could not be made, for a reason in plain words. It also follows a refusal. A handler may connect again.</summary>
        public event Action<string>? OnDisconnected { add => disconnected.Add(value); remove => disconnected.Remove(value); }

        /// <summary>Every event of every entity in view, also of those with no prefab.</summary>
        public event Action<AbilitySystemEvent>? OnAnyEvent { add => any.Add(value); remove => any.Remove(value); }

        /// <summary>The client that is made at start-up.</summary>
        /// <exception cref="InvalidOperationException">The game is not playing.</exception>
        public static GasMirrorClient Instance => Hub.Instance.Client;

        /// <summary>The room to ask for. Empty leaves the choice to the server. Like the other wishes, it is read when Mirror's client becomes ready.</summary>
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

        /// <summary>How far the connection has come.</summary>
        public ClientStatus Status => hub?.Session?.Status ?? ClientStatus.Offline;

        /// <summary>The room that the server gave, or empty.</summary>
        public string JoinedRoom => hub?.Session?.Room ?? "";

        /// <summary>Why the last connection ended or was refused, in plain words. It is empty again once a new one starts.</summary>
        public string DisconnectReason => hub?.DisconnectReason ?? "";

        /// <summary>The local player's component, or null.</summary>
        public AbilitySystemComponentMirror? Player => Mirror.NetworkClient.localPlayer != null ? Find(Mirror.NetworkClient.localPlayer.netId) : null;

        /// <summary>The whole world as the player should see it, predictions included, and its rules. It is null until they have come.</summary>
        public View? View => hub?.Session?.Predictor?.View;

        /// <summary>The world as the server last described it, or null.</summary>
        public View? Confirmed => hub?.Session?.Predictor?.Confirmed;

        /// <summary>The usual seconds from a ping to its answer, or 0.</summary>
        public float RoundTrip => hub?.Session?.RoundTrip ?? 0;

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

        internal void RaiseRefused(string reason) => refused.Raise(reason);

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
