#nullable enable
using System;
using System.Globalization;
using System.Net;
using System.Net.Sockets;
using Mirror;

namespace GasMirror.Editor
{
    /// <summary>Where on this machine a NetworkManager's client will connect.</summary>
    internal sealed class Endpoint
    {
        private const int ProbeMs = 250;

        /// <summary>The flag of <c>gasmirror serve</c>: kcp, ws or tcp.</summary>
        public readonly string Transport;
        public readonly int Port;

        public Endpoint(string transport, int port)
        {
            Transport = transport;
            Port = port;
        }

        /// <summary>Returns null if the client connects to another machine.</summary>
        public static Endpoint? Of(NetworkManager manager)
        {
            string address = manager.networkAddress.Trim();
            if (!address.Equals("localhost", StringComparison.OrdinalIgnoreCase) && !(IPAddress.TryParse(address, out IPAddress ip) && IPAddress.IsLoopback(ip))) return null;
            Transport transport = manager.transport != null ? manager.transport : manager.GetComponent<Transport>();
            if (transport != null && transport is PortTransport ported && Kind(transport) is string kind) return new Endpoint(kind, ported.Port);
            throw new ExportException("A local server needs the NetworkManager's transport to be KCP, SimpleWeb or Telepathy.");
        }

        /// <summary>Whether some server has the port already.</summary>
        public bool InUse()
        {
            bool udp = Transport == "kcp";
            using var socket = new Socket(AddressFamily.InterNetwork, udp ? SocketType.Dgram : SocketType.Stream, udp ? ProtocolType.Udp : ProtocolType.Tcp);
            var address = new IPEndPoint(IPAddress.Loopback, Port);
            try
            {
                if (udp)
                {
                    socket.Bind(address);
                    return false;
                }
                // Binding would mistake the closed connections of the last Play for a server.
                IAsyncResult attempt = socket.BeginConnect(address, null, null);
                if (!attempt.AsyncWaitHandle.WaitOne(ProbeMs)) return false;
                socket.EndConnect(attempt);
                return true;
            }
            catch (SocketException e)
            {
                return udp && e.SocketErrorCode == SocketError.AddressAlreadyInUse;
            }
        }

        public override string ToString() => $"{Transport}://localhost:{Port.ToString(CultureInfo.InvariantCulture)}";

        // By name, since a project may delete the transports that it does not use.
        private static string? Kind(Transport transport)
        {
            for (Type? type = transport.GetType(); type != null; type = type.BaseType)
            {
                switch (type.Name)
                {
                    case "KcpTransport" or "ThreadedKcpTransport": return "kcp";
                    case "SimpleWebTransport": return "ws";
                    case "TelepathyTransport": return "tcp";
                    case "LatencySimulation" or "MultiplexTransport":
                        object? inner = type.GetField("wrap")?.GetValue(transport) ??
                            (type.GetField("transports")?.GetValue(transport) is Transport[] { Length: > 0 } all ? all[0] : null);
                        return inner is Transport wrapped && wrapped != null && wrapped != transport ? Kind(wrapped) : null;
                }
            }
            return null;
        }
    }
}
