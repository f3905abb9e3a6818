#nullable enable
using System;
using System.Collections.Generic;
using Mirror;

namespace GasMirror
{
    /// <summary>Hears a transport's news ahead of Mirror's own callbacks.</summary>
    internal sealed class Tap
    {
        readonly Action<ArraySegment<byte>, int> data;
        readonly Action<TransportError, string> error;
        readonly Action disconnected;
        readonly List<Transport> tapped = new List<Transport>();
        Transport? followed;

        public Tap(Action<ArraySegment<byte>> data, Action failed)
        {
            this.data = (batch, _) => data(batch);
            error = (_, _) => failed();
            disconnected = failed;
        }

        /// <summary>Moves to a transport, or to none. It is best done before connecting, when nothing has copied the callbacks yet.</summary>
        public void Follow(Transport? transport)
        {
            if (ReferenceEquals(transport, followed)) return;
            followed = transport;
            tapped.ForEach(Detach);
            tapped.Clear();
            if (transport == null) return;
            tapped.AddRange(Transports.WithCopies(transport));
            tapped.ForEach(Attach);
        }

        void Attach(Transport transport)
        {
            // One that was wrapped before has a copy already.
            Detach(transport);
            transport.OnClientDataReceived = data + transport.OnClientDataReceived;
            transport.OnClientError = error + transport.OnClientError;
            transport.OnClientDisconnected = disconnected + transport.OnClientDisconnected;
        }

        void Detach(Transport transport)
        {
            transport.OnClientDataReceived -= data;
            transport.OnClientError -= error;
            transport.OnClientDisconnected -= disconnected;
        }
    }
}
