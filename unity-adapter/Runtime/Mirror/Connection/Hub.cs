#nullable enable
using System;
using System.Collections.Generic;
using Mirror;
using UnityEngine;

namespace GasMirror
{
    /// <summary>What lasts while the game runs: it watches Mirror's client, and gives each connection a <see cref="GasMirror.Session"/>.</summary>
    internal sealed partial class Hub
    {
        const string HostMode = "Host mode is not supported, because the server is a separate program. Run `gasmirror serve`, and start a client instead of a host.";

        // A transport that never reports its disconnect must not keep the news back.
        const double LongestWindUp = 1;

        readonly List<GasMirrorClient> clients = new List<GasMirrorClient>();
        GasMirrorClient[] listeners = Array.Empty<GasMirrorClient>();
        GasMirrorClient? own;
        NetworkConnection? latest;
        Transport? tapped;
        Session? unannounced;
        double endedAt;
        bool watching, quitting;

        public static Hub? Current { get; private set; }

        public static Hub Instance => Current ?? Create();

        public string Room { get; set; } = "";

        public string Unit { get; set; } = "";

        public string Team { get; set; } = "";

        public string Ticket { get; set; } = "";

        public string DisconnectReason { get; private set; } = "";

        public Session? Session { get; private set; }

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

        public void Quit()
        {
            quitting = true;
            const string closing = "The game is closing.";
            if (Session?.Greeted == true && NetworkClient.isConnected) Link.SayGoodbyeNow();
            (Session ?? Reconnection?.Lost)?.End(closing, false);
            Unlisten();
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
            Tap(null);
        }

        // Ahead of Mirror's own callbacks, and if possible before connecting.
        void Tap(Transport? transport)
        {
            if (ReferenceEquals(transport, tapped)) return;
            if (tapped is object)
            {
                tapped.OnClientDataReceived -= BeforeData;
                tapped.OnClientError -= BeforeError;
                tapped.OnClientDisconnected -= BeforeDisconnect;
            }
            tapped = transport;
            if (transport is null) return;
            transport.OnClientDataReceived = BeforeData + transport.OnClientDataReceived;
            transport.OnClientError = BeforeError + transport.OnClientError;
            transport.OnClientDisconnected = BeforeDisconnect + transport.OnClientDisconnected;
        }

        void BeforeData(ArraySegment<byte> batch, int channel) => Session?.Link.Observe(batch);

        void BeforeError(TransportError error, string text) => BeforeDisconnect();

        // An attempt can fail before any frame has seen it, even within Connect.
        void BeforeDisconnect()
        {
            if (Session == null && NetworkClient.active) Track();
        }

        // Mirror boxes each message for a watcher, so we watch only until the hello is out, or the player is back.
        void Watch()
        {
            bool wanted = !NetworkServer.active && (Session?.Greeted != true || Reconnection != null);
            if (wanted && !watching) NetworkDiagnostics.OutMessageEvent += BeforeSend;
            if (!wanted && watching) NetworkDiagnostics.OutMessageEvent -= BeforeSend;
            watching = wanted;
            Tap(Transport.active);
        }

        // Mirror calls this before it queues a message. It is the one point that
        // precedes Ready with any transport and any NetworkManager, which overwrites NetworkClient's own events.
        void BeforeSend(NetworkDiagnostics.MessageInfo sent)
        {
            if (sent.message is ReadyMessage) Track();
            if (sent.message is AddPlayerMessage && Session != null) Session.AskedForPlayer = true;
        }

        void EarlyUpdate()
        {
            Track();
            Reconnect();
            Session?.EarlyUpdate();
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
            if (unannounced != null && (NetworkClient.connection != unannounced.Connection || NetworkTime.localTime > endedAt + LongestWindUp)) Announce();
            if (Session == null && NetworkClient.active && (NetworkClient.connection == null || NetworkClient.connection != latest)) Begin();
            // The server names its scene only after the ticket, so the hello cannot wait for Mirror to be ready.
            if (NetworkClient.isConnected && (NetworkClient.ready || NetworkClient.connection?.isAuthenticated == true)) Session?.Greet();
            Watch();
        }

        // It waits for Mirror to wind up, so that a handler can connect again.
        void Announce()
        {
            bool refused = unannounced!.Refused;
            string reason = DisconnectReason;
            unannounced = null;
            if (refused) Tell(reason, static (client, why) => client.RaiseRefused(why));
            Tell(reason, static (client, why) => client.RaiseDisconnected(why));
        }

        void Begin()
        {
            latest = NetworkClient.connection;
            if (!NetworkClient.activeHost)
            {
                DisconnectReason = Reconnection?.Reason ?? "";
                Session = new Session(this, Reconnection?.Lost) { Connection = latest };
                return;
            }
            DisconnectReason = HostMode;
            Debug.LogError("gasmirror: " + HostMode);
            Tell(HostMode, static (client, why) => client.RaiseRefused(why));
        }
    }
}
