#nullable enable
using System;

namespace GasMirror.Core
{
    /// <summary>The server has turned this client away. The message is the server's own words.</summary>
    internal sealed class RefusedException : Exception
    {
        public RefusedException(string reason) : base(reason)
        {
        }
    }
}
