#nullable enable
using GasMirror.Core;

namespace GasMirror
{
    internal sealed partial class Hub
    {
        // What Match was made from. Another room has another world.
        World? matchWorld;
        ulong matchStamp;

        /// <summary>It outlasts the connection, so that a game can show the result in its menu.</summary>
        public MatchStatus? Match { get; private set; }

        /// <summary>Whether the last connection ended because its room came to its normal end.</summary>
        public bool RoomEnded { get; set; }

        public bool SetReady(bool ready)
        {
            Track();
            return Reconnection == null && Session != null && Session.SetReady(ready);
        }

        /// <summary>Tells game code if the match is not as it last heard.</summary>
        public void FollowMatch(World confirmed, uint entrant, SmoothClock clock)
        {
            ulong stamp = confirmed.MatchStamp();
            if (stamp == matchStamp && (stamp == 0 || confirmed == matchWorld)) return;
            (matchWorld, matchStamp) = (confirmed, stamp);
            Match = confirmed.MatchState is Entity state ? new MatchStatus(confirmed, state, entrant, clock) : null;
            if (Match != null) Tell(Match, static (client, match) => client.RaiseMatchChanged(match));
        }

        public void ForgetMatch() => (Match, matchWorld, matchStamp, RoomEnded) = (null, null, 0, false);
    }
}
