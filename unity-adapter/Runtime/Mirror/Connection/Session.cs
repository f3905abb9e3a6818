#nullable enable
using System;
using System.Collections.Generic;
using System.Globalization;
using GasMirror.Core;
using Mirror;
using UnityEngine;

namespace GasMirror
{
    /// <summary>One connection, from connecting to its end. One that follows a lost connection takes up its state.</summary>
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
        Client? client;
        float silence;
        bool welcomed;

        public Session(Hub hub, Session? lost)
        {
            this.hub = hub;
            resuming = lost != null;
            client = lost?.client;
            Entities = lost?.Entities;
            Spawned = lost?.Spawned ?? new Spawned();
            Link = new Link(Receive);
            // Ahead of the NetworkManager's, so that OnClientDisconnect can read the reason and the last events find their objects.
            NetworkClient.OnDisconnectedEvent = Disconnected + NetworkClient.OnDisconnectedEvent;
            NetworkClient.OnErrorEvent += NoteError;
        }

        public static Session? Current => Hub.Current?.Session;

        /// <summary>Null if the transport gave up before Mirror had made one.</summary>
        public NetworkConnection? Connection { get; set; }

        public Link Link { get; }

        public ClientStatus Status { get; private set; } = ClientStatus.Connecting;

        public bool Greeted => Status != ClientStatus.Connecting;

        public bool AskedForPlayer { get; set; }

        public Spawned Spawned { get; }

        /// <summary>Null until the rules have come.</summary>
        public Entities? Entities { get; private set; }

        public Predictor? Predictor => client?.Predictor;

        public string Room => client?.Room ?? "";

        public float RoundTrip => (float)(Link.Timing.RoundTrip / 1e9);

        /// <summary>The latest corrections, oldest first, with their NetworkTime.localTime.</summary>
        public IReadOnlyList<(double Time, AbilitySystemEvent Event)> Corrections =>
            Entities?.Events.Corrections ?? Array.Empty<(double, AbilitySystemEvent)>();

        /// <summary>Says hello, unless it has.</summary>
        public void Greet()
        {
            if (Greeted) return;
            Status = ClientStatus.Joining;
            client ??= new Client(
                new Hello { Mirror = Link.MirrorRelease(), Content = ContentHash(), Room = hub.Room, Unit = hub.Unit, Team = hub.Team, Ticket = hub.Ticket }, null);
            Link.Open();
            try
            {
                client.Flush(Link);
            }
            catch (ArgumentException e)
            {
                Quit($"This client cannot say hello: {e.Message}.", true);
            }
        }

        public void EarlyUpdate()
        {
            Pump();
            if (!ended && NetworkTime.localTime >= leaveBy) Quit(ClosedHere, false);
            // A game that asks for its player by hand, as from a lobby, would not ask again.
            if (!ended && resuming && Status == ClientStatus.Joining && NetworkClient.ready && !AskedForPlayer) NetworkClient.AddPlayer();
            if (ended || !Greeted || NetworkClient.isLoadingScene) return;
            silence += Mathf.Min(Time.unscaledDeltaTime, LongestCountedFrame);
            if (!welcomed && !resuming)
            {
                if (silence > HelloTimeout) Fail($"The server has not answered the hello in {HelloTimeout} seconds." + Advice);
            }
            else if (silence > LongestSilence && hub.AutoReconnect && client!.Grace > 0 && (Status == ClientStatus.Joined || !welcomed))
            {
                // A transport's own timeout may outlast the grace. Closed from below, it is a loss to Mirror too.
                silence = 0;
                Transport.active.ClientDisconnect();
            }
        }

        public void LateUpdate()
        {
            if (Entities == null || !welcomed) return;
            if (!client!.Away) Entities.LateUpdate();
            if (!ended && !Leaving) client.Flush(Link);
        }

        /// <summary>Brings the view up to now, and raises its events.</summary>
        public void Pump()
        {
            if (ended || Entities == null || Entities.Events.Draining || client!.Away) return;
            Entities.Update(Timing.Duration(NetworkTime.localTime) + Link.Timing.Offset);
            if (Status == ClientStatus.Joining && NetworkClient.localPlayer != null)
            {
                Status = ClientStatus.Joined;
                hub.Joined();
            }
            Entities.Events.Drain();
        }

        void Receive(MessageKind kind, ArraySegment<byte> body)
        {
            if (ended) return;
            silence = 0;
            try
            {
                client!.Receive(kind, body);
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
            if (Entities == null && Predictor != null) Entities = new Entities(hub, Predictor, Spawned);
            Took(kind);
        }

        void Took(MessageKind kind)
        {
            if (kind == MessageKind.Welcome)
            {
                welcomed = true;
                if (!resuming) hub.Tell(0, static (c, _) => c.RaiseHello());
            }
            else if (kind == MessageKind.Layout && PrefabDescription.FirstDifference(client!.Layout!, stale: !welcomed) is string difference)
            {
                Quit(difference + " Export the manifest again and restart the server, or update this client.", true);
            }
            else if (kind == MessageKind.Changes && Entities!.SomeHaveLeft())
            {
                // Mirror destroys their objects next, and game code may stop listening in any OnStopClient.
                Pump();
            }
            else if (kind == MessageKind.Changes && Predictor!.Full)
            {
                // After a long frame Mirror hands over many ticks at once, and the predictor holds only so many events.
                Pump();
            }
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
