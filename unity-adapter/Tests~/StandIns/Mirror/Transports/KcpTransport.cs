#nullable disable
using System;
using Mirror;

namespace kcp2k
{
    // It has no socket. A test that connects puts another transport in its place.
    public partial class KcpTransport : Transport, PortTransport
    {
        public ushort Port { get; set; } = 7777;

        public override void ClientConnect(string address) => throw new NotSupportedException();
        public override void ClientSend(ArraySegment<byte> segment, int channelId) => throw new NotSupportedException();
        public override void ClientDisconnect() { }
    }
}
