#nullable enable
using GasMirror.Core;
using Mirror;

namespace GasMirror
{
    /// <summary>What a session hands on to the next when its connection is lost.</summary>
    internal sealed class Seat
    {
        /// <summary>Null until the first hello.</summary>
        public Client? Client { get; set; }

        /// <summary>Those of the present room. Null until its rules have come.</summary>
        public Entities? Entities { get; set; }

        public Spawned Spawned { get; } = new Spawned();

        /// <summary>Where the manager connected to. It is no longer the singleton once it has heard of a quit.</summary>
        public string? Address { get; } = NetworkManager.singleton != null ? NetworkManager.singleton.networkAddress : null;

        /// <summary>The seconds for which the server keeps the seat, or 0 if there is no way back.</summary>
        public double Grace => (Client?.Grace ?? 0) / 1e9;

        /// <summary>Whether it has ever been sent a room's state.</summary>
        public bool HadState { get; set; }

        /// <summary>Whether it has ever had a player.</summary>
        public bool HadPlayer { get; set; }

        public bool HadPlayerInScene { get; set; }
    }
}
