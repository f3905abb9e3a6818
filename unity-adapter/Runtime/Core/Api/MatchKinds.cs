#nullable enable

namespace GasMirror
{
    /// <summary>A stage of a match.</summary>
    public enum MatchPhase
    {
        /// <summary>Too few players are there, or are ready.</summary>
        Waiting,
        /// <summary>Play is about to start.</summary>
        Countdown,
        /// <summary>A round is under way.</summary>
        Playing,
        /// <summary>A round is over, and another follows.</summary>
        Pause,
        /// <summary>The match is over.</summary>
        Over,
    }

    /// <summary>How a round or a match ended.</summary>
    public enum MatchOutcome
    {
        /// <summary>It has not.</summary>
        Undecided,
        /// <summary>One side won.</summary>
        Won,
        /// <summary>No side was ahead.</summary>
        Drawn,
        /// <summary>All who took part lost.</summary>
        Lost,
    }

    /// <summary>What ended a round.</summary>
    public enum MatchCause
    {
        /// <summary>Nothing has.</summary>
        NoCause,
        /// <summary>The condition to win.</summary>
        ByWinning,
        /// <summary>The last objective.</summary>
        ByObjectives,
        /// <summary>The condition to lose.</summary>
        ByLosing,
        /// <summary>The time was up.</summary>
        ByTime,
        /// <summary>All of a side's players left.</summary>
        ByForfeit,
        /// <summary>The server's own code.</summary>
        ByServer,
    }
}
