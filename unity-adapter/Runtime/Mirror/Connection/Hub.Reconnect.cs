#nullable enable
using System;
using Mirror;

namespace GasMirror
{
    // When a lost connection is tried again, and what game code hears of it.
    internal sealed partial class Hub
    {
        public bool AutoReconnect { get; set; } = true;

        public Uri? ReconnectUri { get; set; }

        /// <summary>Null unless the client is on the way back.</summary>
        public Reconnection? Reconnection { get; private set; }

        public ClientStatus Status => Reconnection != null ? ClientStatus.Reconnecting : Session?.Status ?? ClientStatus.Offline;

        /// <summary>Takes in that a session's connection is lost, and returns whether another will take it up.</summary>
        public bool Retries(Session session, string reason)
        {
            if (!AutoReconnect || quitting || NetworkManager.singleton == null) return false;
            if (session.Welcomed && session.Seat.Grace > 0)
            {
                Reconnection ??= new Reconnection(session, reason);
                Reconnection.StartGrace(session.Seat.Grace);
            }
            if (Reconnection == null || Reconnection.Cancelled || Reconnection.Expired) return false;
            Reconnection.HoldScene();
            DisconnectReason = Reconnection.Reason;
            latest = session.Connection;
            Session = null;
            Watch();
            return true;
        }

        /// <summary>Takes in that the session has all that the lost one had.</summary>
        public void CaughtUp()
        {
            if (Reconnection == null) return;
            bool asks = Reconnection.OwesAddPlayer && NetworkClient.ready && NetworkClient.localPlayer == null;
            StopReconnecting();
            DisconnectReason = "";
            if (asks) NetworkClient.AddPlayer();
            Tell(0, static (client, _) => client.RaiseReconnected());
        }

        public void Leave()
        {
            Reconnection?.Cancel();
            Track();
            Session?.Leave();
        }

        void StopReconnecting()
        {
            Reconnection? over = Reconnection;
            Reconnection = null;
            over?.Close();
        }

        // To give up it stops an attempt, even one begun for the purpose, so that the manager winds up as after any disconnect.
        void Reconnect()
        {
            if (!(Reconnection is Reconnection again)) return;
            if (!AutoReconnect) again.Cancel();
            again.Update(ReconnectUri);
            Track();
            if (Reconnection != again) return;
            if (NetworkManager.singleton == null) (Session ?? again.Lost).End(Session.ClosedHere, false);
            else if (again.Cancelled) Session?.Leave();
            else if (again.Expired && NetworkClient.isConnecting) Session?.Quit(Session.TooLate, false);
            if (Reconnection != again || again.Announced) return;
            again.Announced = true;
            Tell(again.Reason, static (client, why) => client.RaiseReconnecting(why));
        }
    }
}
