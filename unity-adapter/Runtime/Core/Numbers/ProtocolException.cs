#nullable enable
using System;

namespace GasMirror.Core
{
    /// <summary>The server's bytes are malformed, or contradict what it sent before. Give up the connection.</summary>
    internal sealed class ProtocolException : Exception
    {
        public ProtocolException(string message) : base(message) { }

        public ProtocolException(string message, Exception cause) : base(message, cause) { }
    }
}
