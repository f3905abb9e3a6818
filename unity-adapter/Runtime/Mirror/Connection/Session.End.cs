#nullable enable
using System;
using GasMirror.Core;
using Mirror;
using UnityEngine;

namespace GasMirror
{
    // The ways in which a connection ends, and their reasons in plain words.
    internal sealed partial class Session
    {
        public const string ClosedHere = "This client closed the connection.";
        public const string TooLate = "The connection to the server was lost, and could not be made again in time.";

        const string Unanswered = "The connection ended before the server answered.";

        // Seconds that the server has to hear a goodbye and close the connection.
        const double LongestGoodbye = 0.5;

        string transportError = "";
        double leaveBy = double.PositiveInfinity;
        bool ended, closing;

        public bool Refused { get; private set; }

        /// <summary>Whether Mirror's client was stopped with no goodbye, so that the server still keeps the seat.</summary>
        public bool HungUp { get; private set; }

        bool Leaving => !double.IsInfinity(leaveBy);

        // Closing at this end clears the connection's flag, which a change of scene does not.
        bool MirrorHasClosed => !NetworkClient.active || everReady && Connection?.isReady == false;

        /// <summary>Says goodbye. Mirror would drop that if it were stopped at once.</summary>
        public void Leave()
        {
            if (ended || Leaving) return;
            leaveBy = NetworkTime.localTime + LongestGoodbye;
            if (Greeted && NetworkClient.isConnected) Client.Goodbye(Link);
            else Quit(ClosedHere, false);
        }

        /// <summary>Ends it for good, also if it had only been suspended.</summary>
        public void End(string reason, bool refused)
        {
            if (ended && hub.Reconnection?.Lost != this) return;
            Refused = refused;
            HungUp = Welcomed && !ended && !Leaving && reason == ClosedHere;
            Unhook();
            hub.Ended(this, reason);
            if (refused && !hasState) Debug.LogWarning("gasmirror: " + reason);
            Entities?.Close();
            Spawned.DetachAll(Reason.Cancelled);
            AbandonChoices();
        }

        void Suspend()
        {
            Unhook();
            Entities?.Suspend();
            Client.Suspend();
            Spawned.DetachAll(Reason.Disconnected);
            AbandonChoices();
        }

        void AbandonChoices()
        {
            Seat.Client?.AbandonChoices(Unanswered);
            TellAnswers();
        }

        void Unhook()
        {
            ended = true;
            NetworkClient.OnDisconnectedEvent -= Disconnected;
            NetworkClient.OnErrorEvent -= NoteError;
            Link.Close();
        }

        void TakeRefusal(string words)
        {
            Pump();
            if (ended) return;
            hub.RoomEnded = words == Client.RoomEnded;
            if (Leaving) Quit(ClosedHere, false);
            else if (Status != ClientStatus.Joining) Quit("The server closed the connection: " + words, !Seat.HadPlayer);
            else if (resuming) Quit("The server did not take this client back: " + words, false);
            else Quit("The server refused this client: " + words, true);
        }

        void Fail(string reason)
        {
            Debug.LogError("gasmirror: " + reason);
            Quit(reason, false);
        }

        public void Quit(string reason, bool refused)
        {
            End(reason, refused);
            if (closing || !NetworkClient.active) return;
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
            Pump();
            closing = true;
            if (Greeted && Link.Refusal != null) Receive(MessageKind.Refusal, new ArraySegment<byte>(Link.Refusal));
            if (ended) return;
            if (Leaving || MirrorHasClosed) End(ClosedHere, false);
            else if (resuming || Welcomed) Lose();
            else if (NetworkClient.isConnecting) End("The server could not be reached. Is it running, on this address, port and transport?" + transportError, false);
            else if (!Greeted && NetworkManager.singleton != null && NetworkManager.singleton.authenticator != null)
                End("The server did not accept the login of the NetworkManager's authenticator." + transportError, true);
            else if (Greeted) End("The server closed the connection without answering the hello." + Advice + transportError, false);
            else Lose();
        }

        void Lose()
        {
            string reason = "The connection to the server was lost." + transportError;
            if (hub.Retries(this, reason)) Suspend();
            else End(hub.Reconnection == null ? reason : hub.Reconnection.Cancelled ? ClosedHere : TooLate, false);
        }
    }
}
