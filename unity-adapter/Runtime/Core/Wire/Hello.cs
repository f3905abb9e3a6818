#nullable enable
using System;
using System.Text;

namespace GasMirror.Core
{
    /// <summary>A client's first message of ours. Until a client has sent it, it gets none.</summary>
    internal struct Hello
    {
        public const int MaxName = 255, MaxTicket = 8192;

        /// <summary>The client's Mirror release, such as "v96.11.0".</summary>
        public string? Mirror;

        /// <summary>The hash of the manifest that the client was built with, or 0.</summary>
        public ulong Content;

        /// <summary>Wishes. Empty ones leave the choice to the server.</summary>
        public string? Room, Unit, Team;

        /// <summary>For the server's login. It is a secret.</summary>
        public string? Ticket;

        public readonly void Write(Writer w, RulesHash cached)
        {
            w.Uvarint(Client.Protocol);
            WriteName(w, Mirror ?? "");
            w.Uvarint(Content);
            cached.Write(w);
            WriteName(w, Room ?? "");
            WriteName(w, Unit ?? "");
            WriteName(w, Team ?? "");
            if (string.IsNullOrEmpty(Ticket))
            {
                return;
            }
            if (Encoding.UTF8.GetByteCount(Ticket) > MaxTicket)
            {
                throw new ArgumentException($"the ticket is over {MaxTicket} bytes");
            }
            w.String(Ticket, MaxTicket);
        }

        /// <summary>Throws an <see cref="ArgumentException"/> for a name that no message can carry.</summary>
        public static void CheckName(string name)
        {
            if (Encoding.UTF8.GetByteCount(name) > MaxName)
            {
                throw new ArgumentException($"the name of a room, unit or team is over {MaxName} bytes");
            }
        }

        private static void WriteName(Writer w, string name)
        {
            CheckName(name);
            w.String(name, MaxName);
        }
    }
}
