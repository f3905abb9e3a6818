#nullable enable
using System;
using Mirror;

namespace GasMirror
{
    /// <summary>Starts Mirror's client again and again after a connection is lost, until one attempt has rejoined or the grace is over.</summary>
    internal sealed class Reconnection
    {
        // Seconds from the start of one attempt to the next, which double.
        const double FirstPause = 0.25, LongestPause = 4;

        readonly Random jitter = new Random();
        readonly double deadline;
        double pause = FirstPause, due;

        NetworkManager? held;
        string offlineScene = "";

        Transport? dialling;
        Action? mirrorsHandlers;
        bool failed, closed;

        public Reconnection(Session lost, string reason, double grace)
        {
            Lost = lost;
            Reason = reason;
            deadline = NetworkTime.localTime + grace;
        }

        /// <summary>The session whose state each attempt takes up.</summary>
        public Session Lost { get; }

        public string Reason { get; }

        public bool Announced { get; set; }

        /// <summary>The game has asked to leave.</summary>
        public bool Cancelled { get; private set; }

        public bool Expired => NetworkTime.localTime >= deadline;

        public void Cancel() => Cancelled = true;

        /// <summary>Keeps the manager from loading its offline scene on the disconnect that it is about to hear of.</summary>
        public void HoldScene()
        {
            ReleaseScene();
            held = NetworkManager.singleton;
            offlineScene = held.offlineScene;
            held.offlineScene = "";
        }

        public void Update(Uri? uri)
        {
            ReleaseScene();
            bool now = Cancelled || Expired || NetworkTime.localTime >= due;
            if (failed && now) StopWithholding();
            if (!closed && now && !NetworkClient.active && NetworkManager.singleton != null)
            {
                ReleaseScene();
                Attempt(uri);
            }
        }

        public void Close()
        {
            closed = true;
            ReleaseScene();
            StopWithholding();
        }

        void ReleaseScene()
        {
            if (held != null) held.offlineScene = offlineScene;
            held = null;
        }

        void Attempt(Uri? uri)
        {
            due = NetworkTime.localTime + pause * (0.5 + jitter.NextDouble() / 2);
            pause = Math.Min(2 * pause, LongestPause);
            if (uri != null) NetworkManager.singleton.StartClient(uri);
            else NetworkManager.singleton.StartClient();
            if (!NetworkClient.isConnecting) return;
            // Mirror hears of a failure only when the pause is over. Were it offline meanwhile, the game's StopClient would do nothing.
            dialling = Transport.active;
            mirrorsHandlers = dialling.OnClientDisconnected;
            dialling.OnClientDisconnected = Withhold;
            dialling.OnClientConnected = StopWithholding + dialling.OnClientConnected;
        }

        void Withhold()
        {
            failed = true;
            if (!NetworkClient.active) StopWithholding();
        }

        void StopWithholding()
        {
            if (dialling is null) return;
            Action? handlers = dialling.OnClientDisconnected = mirrorsHandlers + (dialling.OnClientDisconnected - Withhold);
            dialling.OnClientConnected -= StopWithholding;
            dialling = null;
            if (!failed) return;
            failed = false;
            handlers?.Invoke();
        }
    }
}
