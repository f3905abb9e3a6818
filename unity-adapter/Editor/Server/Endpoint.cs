#nullable enable
using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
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

        /// <summary>What else a server must be told. As variables, it reaches a game's own command too.</summary>
        public readonly Dictionary<string, string> Variables = new Dictionary<string, string>();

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
            List<Transport> layers = Layers(manager.transport != null ? manager.transport : manager.GetComponent<Transport>());
            Transport? innermost = layers.LastOrDefault();
            if (!(innermost is PortTransport ported && Kind(innermost) is string kind))
            {
                throw new ExportException("A local server needs the NetworkManager's transport to be KCP, SimpleWeb or Telepathy, or to wrap one of them.");
            }
            var endpoint = new Endpoint(kind, ported.Port);
            if (layers.Find(Encrypts) is Transport encrypting)
            {
                endpoint.Variables["GASMIRROR_ENCRYPT"] = kind;
                if (KeyFileOf(encrypting) is string keyFile) endpoint.Variables["GASMIRROR_ENCRYPTION_KEY_FILE"] = keyFile;
            }
            return endpoint;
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

        /// <summary>The transport, what it wraps, and so on, down to the one that its client's bytes leave by.</summary>
        private static List<Transport> Layers(Transport? transport)
        {
            var layers = new List<Transport>();
            for (; transport != null && !layers.Contains(transport); transport = Wrapped(transport)) layers.Add(transport);
            return layers;
        }

        private static Transport? Wrapped(Transport transport)
        {
            if (Is(transport, "EncryptionTransport")) return Field(transport, "Inner") as Transport;
            if (Is(transport, "LatencySimulation")) return Field(transport, "wrap") as Transport;
            if (Is(transport, "MiddlewareTransport")) return Field(transport, "inner") as Transport;
            if (Is(transport, "MultiplexTransport")) return (Field(transport, "transports") as Transport[])?.FirstOrDefault(one => one != null && one.Available());
            return null;
        }

        private static string? Kind(Transport transport)
        {
            if (Is(transport, "KcpTransport") || Is(transport, "ThreadedKcpTransport")) return "kcp";
            if (Is(transport, "SimpleWebTransport")) return "ws";
            return Is(transport, "TelepathyTransport") ? "tcp" : null;
        }

        private static bool Encrypts(Transport transport) => Is(transport, "EncryptionTransport") || Is(transport, "ThreadedEncryptionKcpTransport");

        // Mirror's own server reads the file only if it is told to. A client that checks the key needs it in any case.
        private static string? KeyFileOf(Transport encrypting)
        {
            bool loads = Field(encrypting, "ServerLoadKeyPairFromFile") is true;
            bool pins = Field(encrypting, "ClientValidateServerPubKey")?.ToString() is "List" or "Callback";
            if (!loads && !pins) return null;
            string named = Field(encrypting, "ServerKeypairPath") as string ?? "";
            if (File.Exists(Files.Resolve(named))) return Files.Resolve(named);
            if (!pins) return null;
            throw new ExportException($"The client validates the server's key, and the local server has none: there is no file \"{named}\". " +
                $"Press Generate Key Pair on the {encrypting.GetType().Name}, trust the key, and name its file under Load Keypair From File.");
        }

        // By name, since a project may delete the transports that it does not use.
        private static bool Is(Transport transport, string name)
        {
            for (Type? type = transport.GetType(); type != null; type = type.BaseType)
            {
                if (type.Name == name) return true;
            }
            return false;
        }

        private static object? Field(Transport transport, string name) => transport.GetType().GetField(name)?.GetValue(transport);
    }
}
