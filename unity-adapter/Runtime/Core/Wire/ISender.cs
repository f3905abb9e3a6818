#nullable enable
using System;

namespace GasMirror.Core
{
    /// <summary>Puts messages on a connection: Steer and Repeat on its unreliable channel, and the rest on the reliable one.</summary>
    internal interface ISender
    {
        /// <summary>Sends one message. It must not keep the body.</summary>
        void Send(MessageKind kind, ReadOnlySpan<byte> body);
    }
}
