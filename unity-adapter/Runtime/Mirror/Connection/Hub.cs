#nullable enable
using System;
using System.Collections.Generic;
using GasMirror.Core;
using Mirror;
using UnityEngine;

namespace GasMirror
{
    /// <summary>What lasts while the game runs: it watches Mirror's client, and gives each connection a <see cref="GasMirror.Session"/>.</summary>
    internal sealed partial class Hub
    {
        const string HostMode = "Host mode is not supported, because the server is a separate program. Run `gasmirror serve`, and start a client instead of a host.";

        // A transport that never reports its disconnect must not keep the news back, nor Mirror from winding up.
        const double LongestWindUp = 1;

        readonly List<GasMirrorClient> clients = new List<GasMirrorClient>();
        readonly Tap tap;
        GasMirrorClient[] listeners = Array.Empty<GasMirrorClient>();
        GasMirrorClient? own;
        NetworkConnection? latest;
        Session? unannounced;
        double endedAt;
        bool watching, quitting;

        // The local player that game code last heard of. A pool may use one object for several.
        NetworkIdentity? player;
        uint playerId;

        Hub() => tap = new Tap(batch => Session?.Link.Observe(batch), BeforeFailure);

        public static Hub? Current { get; private set; }

        public static Hub Instance => Current ?? Create();

        public string Room { get; set; } = "";

        public string Unit { get; set; } = "";

        public string Team { get; set; } = "";

        public string Ticket { get; set; } = "";

        public string DisconnectReason { get; private set; } = "";

        public Session? Session { get; private set; }

        public LevelShelf Levels { get; } = new LevelShelf(new LevelStore());

        /// <summary>The cue maps that belong to no entity.</summary>
        public List<GameplayCues> Cues { get; } = new List<GameplayCues>();

        public List<GameplayObjects> Objects { get; } = new List<GameplayObjects>();

        /// <summary>The client on our own object, which is made again if the game destroys it.</summary>
        public GasMirrorClient Client
        {
            get
            {
                if (own is null || own == null && !quitting)
                {
                    var holder = new GameObject("gasmirror");
                    UnityEngine.Object.DontDestroyOnLoad(holder);
                    own = holder.AddComponent<GasMirrorClient>();
                }
                return own!;
            }
        }

        // The server names its scene only after the ticket, so the hello cannot wait for Mirror to be ready.
        static bool MayGreet => NetworkClient.isConnected && (NetworkClient.ready || NetworkClient.connection?.isAuthenticated == true);

        bool WindUpIsOverdue => unannounced != null && NetworkTime.localTime > endedAt + LongestWindUp;

        public void Add(GasMirrorClient client)
        {
            clients.Add(client);
            listeners = clients.ToArray();
        }

        public void Remove(GasMirrorClient client)
        {
            clients.Remove(client);
            listeners = clients.ToArray();
        }

        public void Tell<T>(T news, Action<GasMirrorClient, T> raise)
        {
            foreach (GasMirrorClient client in listeners) raise(client, news);
        }

        /// <summary>Takes our place in Mirror's loop. Mirror clears it at start-up, so this may be repeated.</summary>
        public void Listen()
        {
            Unlisten();
            NetworkLoop.OnEarlyUpdate += EarlyUpdate;
            NetworkLoop.OnLateUpdate += LateUpdate;
            Watch();
        }

        public bool Choose(string unit)
        {
            Track();
            return Reconnection == null && Session != null && Session.Choose(unit);
        }

        /// <summary>Tells game code if the local player is another than it last heard of.</summary>
        public void FollowPlayer()
        {
            NetworkIdentity? now = Status == ClientStatus.Joined ? Session.LocalPlayer : null;
            uint id = now is null ? 0 : now.netId;
            if (ReferenceEquals(now, player) && id == playerId) return;
            (player, playerId) = (now, id);
            Tell(0, static (client, _) => client.RaisePlayerChanged());
        }

        public void Quit()
        {
            if (quitting) return;
            quitting = true;
            // Mirror may have heard of the quit first, and ended the session in this very frame.
            Seat? seat = Session?.Greeted == true ? Session.Seat : unannounced?.HungUp == true ? unannounced.Seat : null;
            (Session ?? Reconnection?.Lost)?.End("The game is closing.", false);
            Unlisten();
            if (seat?.Client == null) return;
            if (Farewell.IsConnected) new Farewell(seat.Client).Say();
            else if (seat.Grace > 0 && seat.Address != null) new Farewell(seat.Client).ReturnAndSay(seat.Address, ReconnectUri);
        }

        public void Ended(Session session, string reason)
        {
            Session = null;
            DisconnectReason = reason;
            unannounced = session;
            latest = session.Connection;
            endedAt = NetworkTime.localTime;
            StopReconnecting();
            Watch();
        }

        // With domain reload off, the last Play's hub is still here.
        [RuntimeInitializeOnLoadMethod(RuntimeInitializeLoadType.SubsystemRegistration)]
        static void Forget()
        {
            Current?.Unlisten();
            Current?.tap.Follow(null);
            Current = null;
        }

        [RuntimeInitializeOnLoadMethod(RuntimeInitializeLoadType.AfterSceneLoad)]
        static void Boot() => Instance.Listen();

        static Hub Create()
        {
            if (!Application.isPlaying) throw new InvalidOperationException("There is a GasMirrorClient only while the game is playing.");
            Hub hub = Current = new Hub();
            _ = hub.Client;
            hub.Listen();
            return hub;
        }

        void Unlisten()
        {
            NetworkLoop.OnEarlyUpdate -= EarlyUpdate;
            NetworkLoop.OnLateUpdate -= LateUpdate;
            NetworkDiagnostics.OutMessageEvent -= BeforeSend;
            watching = false;
        }

        // An attempt can fail before any frame has seen it, even within Connect.
        void BeforeFailure()
        {
            if (Session == null && NetworkClient.active && !quitting) Track();
        }

        // Mirror boxes each message for a watcher, so we watch only until the hello is out.
        void Watch()
        {
            bool wanted = !NetworkServer.active && Session?.Greeted != true;
            if (wanted && !watching) NetworkDiagnostics.OutMessageEvent += BeforeSend;
            if (!wanted && watching) NetworkDiagnostics.OutMessageEvent -= BeforeSend;
            watching = wanted;
            tap.Follow(Transport.active);
        }

        // Mirror calls this before it queues a message. It is the one point that precedes Ready and the
        // game's own messages with any transport and any NetworkManager, which overwrites NetworkClient's own events.
        void BeforeSend(NetworkDiagnostics.MessageInfo sent)
        {
            if (MayGreet) Track();
        }

        void EarlyUpdate()
        {
            if (WindUpIsOverdue && !NetworkClient.active && NetworkClient.connection != null) Transports.Drop();
            Track();
            Reconnect();
            Session?.EarlyUpdate();
            FollowPlayer();
        }

        void LateUpdate()
        {
            Track();
            Session?.LateUpdate();
        }

        void Track()
        {
            if (Session != null && (!NetworkClient.active || (Session.Connection ??= NetworkClient.connection) != NetworkClient.connection))
                Session.End(Session.ClosedHere, false);
            if (unannounced != null && (NetworkClient.connection != unannounced.Connection || WindUpIsOverdue)) Announce();
            if (Session == null && NetworkClient.active && (NetworkClient.connection == null || NetworkClient.connection != latest)) Begin();
            if (MayGreet) Session?.Greet();
            Watch();
        }

        // It waits for Mirror to wind up, so that a handler can connect again.
        void Announce()
        {
            bool refused = unannounced!.Refused;
            string reason = DisconnectReason;
            unannounced = null;
            FollowPlayer();
            if (refused) Tell(reason, static (client, why) => client.RaiseRefused(why));
            Tell(reason, static (client, why) => client.RaiseDisconnected(why));
        }

        void Begin()
        {
            latest = NetworkClient.connection;
            if (!NetworkClient.activeHost)
            {
                DisconnectReason = Reconnection?.Reason ?? "";
                Session = new Session(this, Reconnection?.Lost.Seat) { Connection = latest };
                return;
            }
            DisconnectReason = HostMode;
            Debug.LogError("gasmirror: " + HostMode);
            Tell(HostMode, static (client, why) => client.RaiseRefused(why));
        }
    }
}
