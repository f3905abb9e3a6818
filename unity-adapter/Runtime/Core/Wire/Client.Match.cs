#nullable enable
using System;

namespace GasMirror.Core
{
    internal sealed partial class Client
    {
        /// <summary>The server's words when a room has come to its normal end.</summary>
        public const string RoomEnded = "the room has ended";

        /// <summary>The entity that stands for this client in its room's match, or 0.</summary>
        public uint Entrant { get; private set; }

        /// <summary>Says whether the player is ready for the match. Call it only after the hello.</summary>
        public void SetReady(ISender sender, bool ready) => sender.Send(MessageKind.MatchReady, stackalloc byte[] { ready ? (byte)1 : (byte)0 });
    }
}
