#nullable enable
using System;
using System.Collections.Generic;
using System.Globalization;
using GasMirror.Core;
using Mirror;
using UnityEngine;

namespace GasMirror
{
    /// <summary>
    /// One connection, from connecting to its end. One that follows a lost connection takes up its seat.
    /// It is Connecting until it says hello, and Joining until the room's state or a player has come.
    /// From then on it is Joined while there is a local player, and InRoom while there is none.
    /// </summary>
    internal sealed partial class Session
    {
        /// <summary>The TextAsset in Resources that holds the hash of the last export.</summary>
        public const string ContentResource = "GasMirrorContent";

        const string Advice = " Is it a gasmirror server?";
        const float HelloTimeout = 10, LongestSilence = 5;

        // A long frame, such as one that loads a scene, is not the server's fault.
        const float LongestCountedFrame = 0.25f;

        readonly Hub hub;
        readonly bool resuming;
        readonly AnimatorReporter animators = new AnimatorReporter();
        float silence;
        bool hasState; // a whole tick has come on this connection
        bool wasReady; // in the last frame
        bool everReady;

        public Session(Hub hub, Seat? lost)
        {
            this.hub = hub;
            resuming = lost != null;
            if (!resuming) hub.ForgetMatch();
            Seat = lost ?? new Seat();
            Link = new Link(Receive);
            // Ahead of the NetworkManager's, so that OnClientDisconnect can read the reason and the last events find their objects.
            NetworkClient.OnDisconnectedEvent = Disconnected + NetworkClient.OnDisconnectedEvent;
            NetworkClient.OnErrorEvent += NoteError;
        }

        public static Session? Current => Hub.Current?.Session;

        /// <summary>The server's prefabs, once it has sent them.</summary>
        public ServerLayout? Layout => Seat.Client?.Layout;

        /// <summary>Null if the transport gave up before Mirror had made one.</summary>
        public NetworkConnection? Connection { get; set; }

        public Link Link { get; }

        public Seat Seat { get; }

        public ClientStatus Status { get; private set; } = ClientStatus.Connecting;

        public bool Greeted => Status != ClientStatus.Connecting;

        public bool Welcomed { get; private set; }

        /// <summary>Whether the server has taken away its player, and the scene is still the same.</summary>
        public bool PlayerWasRemoved => Seat.HadPlayerInScene && Status != ClientStatus.Joined;

        public Spawned Spawned => Seat.Spawned;

        /// <summary>Null until the rules have come.</summary>
        public Entities? Entities => Seat.Entities;

        public Predictor? Predictor => Seat.Client?.Predictor;

        public string Room => Seat.Client?.Room ?? "";

        public float RoundTrip => (float)(Link.Timing.RoundTrip / 1e9);

        /// <summary>The latest corrections, oldest first, with their NetworkTime.localTime.</summary>
        public IReadOnlyList<(double Time, AbilitySystemEvent Event)> Corrections =>
            Entities?.Events.Corrections ?? Array.Empty<(double, AbilitySystemEvent)>();

        /// <summary>Mirror's own lingers until Unity destroys it, at the end of the frame.</summary>
        public static NetworkIdentity? LocalPlayer
        {
            get
            {
                NetworkIdentity player = NetworkClient.localPlayer;
                return player != null && NetworkClient.spawned.TryGetValue(player.netId, out NetworkIdentity spawned) && spawned == player ? player : null;
            }
        }

        // There is one from the hello on.
        Client Client => Seat.Client!;

        /// <summary>Says hello, unless it has.</summary>
        public void Greet()
        {
            if (Greeted) return;
            Status = ClientStatus.Joining;
            silence = 0;
            if ((Seat.Client ??= NewClient()) == null)
            {
                Quit($"This project's Mirror is older than {MirrorRelease.Oldest}, the oldest that gasmirror serves. Update Mirror.", true);
                return;
            }
            Link.Open();
            try
            {
                Client.Flush(Link);
            }
            catch (ArgumentException e)
            {
                Quit($"This client cannot say hello: {e.Message}.", true);
            }
        }

        /// <summary>Asks for a unit, and returns whether there was a connection to ask on.</summary>
        public bool Choose(string unit)
        {
            if (ended || Leaving || !Greeted || !NetworkClient.isConnected) return false;
            Client.Choose(Link, unit);
            return true;
        }

        /// <summary>Says whether the player is ready for the match, and returns whether there was a connection to say it on.</summary>
        public bool SetReady(bool ready)
        {
            if (ended || Leaving || !Greeted || !NetworkClient.isConnected) return false;
            Client.SetReady(Link, ready);
            return true;
        }

        public void EarlyUpdate()
        {
            Pump();
            if (ended) return;
            FollowReadiness();
            TellAnswers();
            if (Welcomed && !Seat.HadState) hub.CaughtUp();
            if (!ended && NetworkTime.localTime >= leaveBy) Quit(ClosedHere, false);
            if (!ended && NetworkClient.isConnected && !NetworkClient.isLoadingScene) CountSilence();
        }

        public void LateUpdate()
        {
            everReady |= NetworkClient.ready;
            if (!Welcomed) return;
            if (!Client.Away) Entities?.LateUpdate();
            if (ended || Leaving) return;
            Client.Flush(Link);
            if (Predictor?.Rules.HasMotor == true) Client.FlushUnreliable(Link, Transports.SendsDatagrams(Transport.active));
            animators.Update(Layout);
        }

        /// <summary>Brings the view up to now, and raises its events.</summary>
        public void Pump()
        {
            if (ended || !(Entities is Entities entities) || entities.Events.Draining || Client.Away) return;
            entities.Update(Timing.Duration(NetworkTime.localTime) + Link.Timing.Offset);
            FollowPlayer();
            entities.Events.Drain();
            if (!ended && hasState && Predictor != null) hub.FollowMatch(Predictor.ConfirmedWorld, Client.Entrant, entities.Clock);
        }

        // It comes ahead of the entities' events, so that a handler can subscribe to a new player's first ones.
        void FollowPlayer()
        {
            bool hasPlayer = LocalPlayer != null;
            if (!hasPlayer && !hasState) return;
            bool first = hasPlayer && !Seat.HadPlayer;
            Status = hasPlayer ? ClientStatus.Joined : ClientStatus.InRoom;
            Seat.HadPlayer |= hasPlayer;
            Seat.HadPlayerInScene |= hasPlayer;
            hub.CaughtUp();
            if (first && !ended) hub.Tell(0, static (client, _) => client.RaiseJoined());
            hub.FollowPlayer();
        }

        // The server makes a client unready only to change its scene.
        void FollowReadiness()
        {
            bool leavesScene = wasReady && !NetworkClient.ready;
            wasReady = NetworkClient.ready;
            // On the way back, it may be the same scene again.
            if (!leavesScene || hub.Reconnection != null) return;
            Seat.HadPlayerInScene = false;
            Entities?.LeaveScene();
        }

        void TellAnswers()
        {
            while (Seat.Client != null && Client.TryTakeAnswer(out (string Unit, string Refusal) answer))
                hub.Tell(new UnitChoice(answer.Unit, answer.Refusal), static (client, choice) => client.RaiseChoiceAnswered(choice));
        }

        // Pongs show that the link is alive, also while the server has nothing else for a client that is not ready.
        void CountSilence()
        {
            bool awaitsWelcome = Greeted && !Welcomed;
            if (Link.TakeSignOfLife() && !awaitsWelcome) silence = 0;
            silence += Mathf.Min(Time.unscaledDeltaTime, LongestCountedFrame);
            if (awaitsWelcome && !resuming)
            {
                if (silence > HelloTimeout) Fail($"The server has not answered the hello in {HelloTimeout} seconds." + Advice);
            }
            else if (silence > LongestSilence && hub.AutoReconnect && Seat.Grace > 0)
            {
                // A transport's own timeout may outlast the grace.
                Transports.Drop();
            }
        }

        void Receive(MessageKind kind, ArraySegment<byte> body)
        {
            if (ended) return;
            silence = 0;
            ulong visit = Client.Visit;
            try
            {
                Client.Receive(kind, body);
            }
            catch (RefusedException e)
            {
                TakeRefusal(e.Message);
                return;
            }
            catch (ProtocolException e)
            {
                Fail("The server sent what this client cannot read: " + e.Message);
                return;
            }
            // The first room that a client hears of may be the second of its seat.
            bool moved = Client.Visit != visit && (Welcomed || resuming);
            if (moved) LeaveRoom();
            if (ended) return;
            if (Entities == null && Predictor != null) Seat.Entities = new Entities(hub, Predictor, Spawned);
            Took(kind);
            if (moved) hub.Tell(Room, static (client, room) => client.RaiseRoomChanged(room));
        }

        void LeaveRoom()
        {
            Entities? left = Entities;
            Seat.Entities = null;
            if (Status == ClientStatus.Joined) Status = ClientStatus.InRoom;
            hub.FollowPlayer();
            left?.LeaveRoom();
        }

        void Took(MessageKind kind)
        {
            if (kind == MessageKind.Welcome)
            {
                bool first = !Welcomed && !resuming;
                Welcomed = true;
                if (first) hub.Tell(0, static (c, _) => c.RaiseHello());
            }
            else if (kind == MessageKind.Layout && PrefabDescription.FirstDifference(Client.Layout!, stale: !Welcomed) is string difference)
            {
                Quit(difference + " Export the manifest again and restart the server, or update this client.", true);
            }
            else if (kind == MessageKind.Changes)
            {
                hasState = Seat.HadState = true;
                // Mirror next destroys the objects of those that left, and game code may stop listening in any OnStopClient.
                // And after a long frame or a scene's load it hands over many ticks at once, of whose events the predictor holds only so many.
                if (Entities!.SomeHaveLeft() || Predictor!.Full) Pump();
            }
        }

        Client? NewClient()
        {
            if (!(MirrorRelease.Find() is string release)) return null;
            return new Client(new Hello { Mirror = release, Content = ContentHash(), Room = hub.Room, Unit = hub.Unit, Team = hub.Team, Ticket = hub.Ticket }, null, hub.Levels);
        }

        static ulong ContentHash()
        {
            TextAsset content = Resources.Load<TextAsset>(ContentResource);
            if (content == null) return 0;
            if (ulong.TryParse(content.text, NumberStyles.HexNumber, CultureInfo.InvariantCulture, out ulong hash)) return hash;
            Debug.LogWarning($"gasmirror: the resource {ContentResource} is damaged, so a stale export may go unnoticed. Export the manifest again.");
            return 0;
        }
    }
}
