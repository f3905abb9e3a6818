#nullable enable
using System;
using System.Collections.Generic;
using System.Net.Sockets;
using Mirror;

namespace GasMirror
{
    /// <summary>
    /// One try at connecting again. Until it is released, it keeps its failure from Mirror:
    /// were Mirror offline during the pause that follows, the game's StopClient would do nothing.
    /// </summary>
    internal sealed class Attempt
    {
        // Seconds to wait for an answer, beside a few round trips. A transport repeats its first packet ever more rarely,
        // so a fresh attempt finds a returned link sooner. KCP's repeats are under a second apart for two seconds.
        const double DatagramPatience = 2, StreamPatience = 10;
        const double RoundTripsToConnect = 4;

        readonly List<Transport> transports;
        readonly Action? mirrorsHandlers;
        readonly double deadline;
        bool released;

        Attempt(double roundTrip)
        {
            transports = Transports.WithCopies(Transport.active);
            double patience = transports.TrueForAll(Transports.SendsDatagrams) ? DatagramPatience : StreamPatience;
            deadline = NetworkTime.localTime + patience + RoundTripsToConnect * roundTrip;
            mirrorsHandlers = Transport.active.OnClientDisconnected;
            foreach (Transport transport in transports) transport.OnClientDisconnected = Withhold;
        }

        public bool Failed { get; private set; }

        public bool Overdue => NetworkTime.localTime >= deadline;

        /// <summary>Starts Mirror's client. It returns null if Mirror has heard of a failure already.</summary>
        public static Attempt? Start(Uri? uri, double roundTrip)
        {
            bool noNetwork = false;
            try
            {
                if (uri != null) NetworkManager.singleton.StartClient(uri);
                else NetworkManager.singleton.StartClient();
            }
            catch (SocketException)
            {
                // kcp2k throws if there is no route, and leaves Mirror connecting.
                noNetwork = true;
            }
            if (!NetworkClient.isConnecting) return null;
            var attempt = new Attempt(roundTrip);
            if (noNetwork) Transport.active.ClientDisconnect();
            return attempt;
        }

        /// <summary>Gives Mirror its callbacks back, and tells it if the attempt has failed.</summary>
        public void Release()
        {
            if (released) return;
            released = true;
            foreach (Transport transport in transports)
                transport.OnClientDisconnected = mirrorsHandlers + (transport.OnClientDisconnected - Withhold);
            if (Failed) mirrorsHandlers?.Invoke();
        }

        void Withhold()
        {
            Failed = true;
            if (!NetworkClient.isConnecting) Release();
        }
    }
}
