#nullable enable
using System;
using Mirror;

namespace GasMirror
{
    /// <summary>Starts Mirror's client again and again after a connection is lost, until one attempt has rejoined or the grace is over.</summary>
    internal sealed class Reconnection
    {
        // Seconds from the start of one attempt to the next, which double.
        const double FirstPause = 0.25, LongestPause = 1;

        readonly Random jitter = new Random();
        readonly double roundTrip;
        readonly string scene = NetworkManager.networkSceneName;
        double pause = FirstPause, due, deadline;
        Attempt? attempt;
        bool closed;

        // The managers whose Offline Scene and Auto Create Player are switched off for now.
        NetworkManager? keepsScene, addsNoPlayer;
        string offlineScene = "";

        public Reconnection(Session lost, string reason)
        {
            Lost = lost;
            Reason = reason;
            roundTrip = lost.RoundTrip;
            // Mirror asks for a player on each connection, but the server has taken this client's away.
            if (lost.PlayerWasRemoved && NetworkManager.singleton.autoCreatePlayer)
            {
                addsNoPlayer = NetworkManager.singleton;
                addsNoPlayer.autoCreatePlayer = false;
            }
        }

        /// <summary>The session whose loss began it.</summary>
        public Session Lost { get; }

        public string Reason { get; }

        public bool Announced { get; set; }

        /// <summary>The game has asked to leave.</summary>
        public bool Cancelled { get; private set; }

        public bool Expired => NetworkTime.localTime >= deadline;

        /// <summary>Whether the scene has changed meanwhile, after which Mirror would have asked for a player had it not been kept from it.</summary>
        public bool OwesAddPlayer => addsNoPlayer != null && NetworkManager.networkSceneName is { Length: > 0 } now && now != scene;

        public void Cancel() => Cancelled = true;

        /// <summary>Counts the grace from now. The server does so anew for each connection that it had welcomed.</summary>
        public void StartGrace(double seconds) => deadline = NetworkTime.localTime + seconds;

        /// <summary>Keeps the manager from loading its offline scene on the disconnect that it is about to hear of.</summary>
        public void HoldScene()
        {
            ReleaseScene();
            keepsScene = NetworkManager.singleton;
            offlineScene = keepsScene.offlineScene;
            keepsScene.offlineScene = "";
        }

        public void Update(Uri? uri)
        {
            ReleaseScene();
            bool over = Cancelled || Expired;
            bool pauseIsOver = over || NetworkTime.localTime >= due;
            if (attempt != null) Watch(attempt, pauseIsOver);
            // The end of a load from the last connection would pass for that of one on the next.
            bool loading = NetworkManager.loadingSceneAsync != null && !over;
            if (closed || !pauseIsOver || loading || NetworkClient.active || NetworkManager.singleton == null) return;
            ReleaseScene();
            due = NetworkTime.localTime + pause * (0.5 + jitter.NextDouble() / 2);
            pause = Math.Min(2 * pause, LongestPause);
            attempt = Attempt.Start(uri, roundTrip);
        }

        public void Close()
        {
            closed = true;
            ReleaseScene();
            if (addsNoPlayer != null) addsNoPlayer.autoCreatePlayer = true;
            attempt?.Release();
        }

        void Watch(Attempt current, bool pauseIsOver)
        {
            bool waits = NetworkClient.isConnecting && (current.Failed ? !pauseIsOver : !current.Overdue);
            if (waits) return;
            attempt = null;
            current.Release();
            if (NetworkClient.isConnecting) Transports.Drop();
        }

        void ReleaseScene()
        {
            if (keepsScene != null) keepsScene.offlineScene = offlineScene;
            keepsScene = null;
        }
    }
}
