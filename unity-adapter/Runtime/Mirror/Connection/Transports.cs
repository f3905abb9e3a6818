#nullable enable
using System.Collections.Generic;
using Mirror;
using UnityEngine;

namespace GasMirror
{
    /// <summary>Evens out how Mirror's transports differ.</summary>
    internal static class Transports
    {
        /// <summary>
        /// Returns a transport and those that it wraps, as far as they have its callbacks. MultiplexTransport, LatencySimulation
        /// and MiddlewareTransport copy them on connecting, so a later change must be made to each copy.
        /// </summary>
        public static List<Transport> WithCopies(Transport outer)
        {
            var all = new List<Transport> { outer };
            if (outer.OnClientDisconnected == null) return all;
            foreach (Transport other in Resources.FindObjectsOfTypeAll<Transport>())
                if (other != outer && other.OnClientDisconnected == outer.OnClientDisconnected) all.Add(other);
            return all;
        }

        /// <summary>Whether it sends datagrams, as KCP does. Over a stream both channels have the same limit.</summary>
        public static bool SendsDatagrams(Transport transport) =>
            transport.GetMaxPacketSize(Channels.Unreliable) < transport.GetMaxPacketSize(Channels.Reliable);

        /// <summary>Closes Mirror's connection from below, so that it is a loss to Mirror, which hears of it before this returns.</summary>
        public static void Drop()
        {
            Transport transport = Transport.active;
            bool reported = false;
            void Note() => reported = true;
            NetworkClient.OnDisconnectedEvent += Note;
            transport.ClientDisconnect();
            NetworkClient.OnDisconnectedEvent -= Note;
            if (reported) return;
            // A WebSocket reports later, and a browser's up to a minute later. Until then Mirror would send into it, and it
            // would refuse to connect again. Shutdown makes it forget that socket, with all that it still had to tell.
            transport.Shutdown();
            transport.OnClientDisconnected?.Invoke();
        }
    }
}
