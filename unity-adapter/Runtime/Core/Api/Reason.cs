#nullable enable

namespace GasMirror
{
    /// <summary>Why a request or an effect was refused, or why an ability ended.</summary>
    public enum Reason : byte
    {
        /// <summary>It was accepted, or ran its course.</summary>
        OK,
        /// <summary>The entity does not have the ability.</summary>
        NotGranted,
        /// <summary>This requester may not do that.</summary>
        NotAllowed,
        /// <summary>The ability is already running.</summary>
        AlreadyActive,
        /// <summary>A running ability blocks it.</summary>
        Blocked,
        /// <summary>The caster's tags forbid it.</summary>
        SourceTags,
        /// <summary>The ability is cooling down.</summary>
        Cooldown,
        /// <summary>No charge is left.</summary>
        NoCharges,
        /// <summary>The cost cannot be paid.</summary>
        Cost,
        /// <summary>The target is missing, dead, hidden, on the wrong team, or not the one who taunts.</summary>
        BadTarget,
        /// <summary>The target is out of range.</summary>
        OutOfRange,
        /// <summary>A wall is in the way.</summary>
        NoLineOfSight,
        /// <summary>The target's tags forbid it.</summary>
        TargetTags,
        /// <summary>The ability is not running.</summary>
        NotActive,
        /// <summary>A newer request took its place in the input buffer.</summary>
        Replaced,
        /// <summary>Too many requests are waiting.</summary>
        QueueFull,
        /// <summary>The game's own check on the server declined it.</summary>
        Declined,
        /// <summary>The ability was cancelled.</summary>
        Cancelled,
        /// <summary>The target is immune.</summary>
        Immune,
        /// <summary>The roll to apply the effect failed.</summary>
        Chance,
        /// <summary>The effect's stack is full.</summary>
        StackLimit,
        /// <summary>A caller value that it needs was not supplied.</summary>
        MissingValue,
        /// <summary>The connection was lost. A request that is refused so never ran.</summary>
        Disconnected,
        /// <summary>The request reached the server more than two seconds late.</summary>
        Stale,
        /// <summary>A formula divided by zero.</summary>
        DividedByZero,
        /// <summary>The connection ended before the verdict came. The server may have run the request.</summary>
        Unanswered,
    }

    /// <summary>Puts a <see cref="Reason"/> into words.</summary>
    public static class Reasons
    {
        /// <summary>The highest that this client knows.</summary>
        internal const Reason Last = Reason.Unanswered;

        /// <summary>A prediction's answer when only the server can know.</summary>
        internal const Reason Unsure = (Reason)255;

        /// <summary>Returns the reason in plain English, such as "the target is out of range".</summary>
        public static string Describe(this Reason reason) => reason switch
        {
            Reason.OK => "accepted",
            Reason.NotGranted => "you do not have that ability",
            Reason.NotAllowed => "that is not allowed",
            Reason.AlreadyActive => "the ability is already running",
            Reason.Blocked => "a running ability blocks it",
            Reason.SourceTags => "you cannot do that right now",
            Reason.Cooldown => "the ability is cooling down",
            Reason.NoCharges => "no charge is left",
            Reason.Cost => "the cost cannot be paid",
            Reason.BadTarget => "the target is missing, dead, hidden, on the wrong team, or not the one who taunts",
            Reason.OutOfRange => "the target is out of range",
            Reason.NoLineOfSight => "a wall is in the way",
            Reason.TargetTags => "it cannot be used on that target right now",
            Reason.NotActive => "the ability is not running",
            Reason.Replaced => "a newer request took its place",
            Reason.QueueFull => "too many requests are waiting",
            Reason.Declined => "the game declined it",
            Reason.Cancelled => "the ability was cancelled",
            Reason.Immune => "the target is immune",
            Reason.Chance => "it failed by chance",
            Reason.StackLimit => "the stack is full",
            Reason.MissingValue => "a value that it needs was not supplied",
            Reason.Disconnected => "the connection was lost",
            Reason.Stale => "it reached the server too late",
            Reason.DividedByZero => "one of its formulas divided by zero",
            Reason.Unanswered => "the connection ended before the answer came, so it may have run",
            _ => "the reason is unknown",
        };
    }
}
