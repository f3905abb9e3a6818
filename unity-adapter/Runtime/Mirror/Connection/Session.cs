#nullable enable
using System;
using System.Collections.Generic;
using System.Globalization;
using GasMirror.Core;
using Mirror;
using UnityEngine;

namespace GasMirror
{
    /// <summary>One connection, from connecting to its end. Nothing of it is used again.</summary>
    internal sealed class Session
    {
        /// <summary>The TextAsset in Resources that holds the hash of the last export.</summary>
        public const string ContentResource = "GasMirrorContent";

        public const string ClosedHere = "This client closed the connection.";

        const string Advice = " Is it a gasmirror server?";
        const float HelloTimeout = 10;

        // A long frame, such as one that loads a scene, is not the server's fault.
        const float LongestCountedFrame = 0.25f;

        readonly Hub hub;
        Client? client;
        string transportError = "";
        float waited;
        bool welcomed, ended;

        public Session(Hub hub)
        {
            this.hub = hub;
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

        public bool Refused { get; private set; }

        public Spawned Spawned { get; } = new Spawned();

        /// <summary>Null until the rules have come.</summary>
        public Entities? Entities { get; private set; }

        public Predictor? Predictor => client?.Predictor;

        public string Room => client?.Room ?? "";

        public float RoundTrip => (float)(Link.Timing.RoundTrip / 1e9);

        /// <summary>The latest corrections, oldest first, with their NetworkTime.localTime.</summary>
        public IReadOnlyList<(double Time, AbilitySystemEvent Event)> Corrections =>
            Entities?.Events.Corrections ?? Array.Empty<(double, AbilitySystemEvent)>();

        public int CorrectionCount => Entities?.Events.CorrectionCount ?? 0;

        /// <summary>Says hello, unless it has.</summary>
        public void Greet()
        {
            if (client != null) return;
            Status = ClientStatus.Joining;
            client = new Client(new Hello { Mirror = Link.MirrorRelease(), Content = ContentHash(), Room = hub.Room, Unit = hub.Unit, Team = hub.Team }, null);
            Link.Open();
            try
            {
                client.Flush(Link);
            }
            catch (ArgumentException)
            {
                Quit($"The name of a room, unit or team is over {Hello.MaxName} bytes.", true);
            }
        }

        public void EarlyUpdate()
        {
            Pump();
            if (client == null || welcomed || NetworkClient.isLoadingScene) return;
            waited += Mathf.Min(Time.unscaledDeltaTime, LongestCountedFrame);
            if (waited > HelloTimeout) Fail($"The server has not answered the hello in {HelloTimeout} seconds." + Advice);
        }

        public void LateUpdate()
        {
            if (Entities == null) return;
            Entities.LateUpdate();
            if (!ended) client!.Flush(Link);
        }

        /// <summary>Brings the view up to now, and raises its events.</summary>
        public void Pump()
        {
            if (ended || Entities == null || Entities.Events.Draining) return;
            Entities.Update(Timing.Duration(NetworkTime.localTime) + Link.Timing.Offset);
            if (Status == ClientStatus.Joining && NetworkClient.localPlayer != null)
            {
                Status = ClientStatus.Joined;
                hub.Tell(0, static (c, _) => c.RaiseJoined());
            }
            Entities.Events.Drain();
        }

        public void End(string reason, bool refused)
        {
            if (ended) return;
            ended = true;
            Refused = refused;
            NetworkClient.OnDisconnectedEvent -= Disconnected;
            NetworkClient.OnErrorEvent -= NoteError;
            Link.Close();
            hub.Ended(this, reason);
            if (refused) Debug.LogWarning("gasmirror: " + reason);
            Entities?.Close();
            Spawned.DetachAll();
        }

        void Receive(MessageKind kind, ArraySegment<byte> body)
        {
            if (ended) return;
            try
            {
                client!.Receive(kind, body);
            }
            catch (RefusedException e)
            {
                bool joined = Status == ClientStatus.Joined;
                Quit((joined ? "The server closed the connection: " : "The server refused this client: ") + e.Message, !joined);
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
                hub.Tell(0, static (c, _) => c.RaiseHello());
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
        }

        void Fail(string reason)
        {
            Debug.LogError("gasmirror: " + reason);
            Quit(reason, false);
        }

        void Quit(string reason, bool refused)
        {
            End(reason, refused);
            if (!NetworkClient.active) return;
            // Mirror may be in the middle of a batch, and would bury the reason under errors of its own
            // if it read on or lost its connection now. So it is paused until the end of the frame.
            NetworkClient.isLoadingScene = true;
            NetworkClient.OnDisconnectedEvent = ResumeReading + NetworkClient.OnDisconnectedEvent;
            NetworkLoop.OnLateUpdate += DisconnectOnce;
        }

        static void ResumeReading()
        {
            NetworkClient.OnDisconnectedEvent -= ResumeReading;
            NetworkClient.isLoadingScene = false;
        }

        void DisconnectOnce()
        {
            NetworkLoop.OnLateUpdate -= DisconnectOnce;
            if (NetworkClient.connection == Connection) NetworkClient.Disconnect();
        }

        void NoteError(TransportError error, string text) => transportError = $" The transport says: {text} ({error})";

        void Disconnected()
        {
            string reason =
                !NetworkClient.active ? ClosedHere :
                NetworkClient.isConnecting ? "The server could not be reached. Is it running, on this address, port and transport?" + transportError :
                client != null && !welcomed ? "The server closed the connection without answering the hello." + Advice + transportError :
                "The connection to the server was lost." + transportError;
            Pump();
            End(reason, false);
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
