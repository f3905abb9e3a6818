#nullable enable

namespace GasMirror
{
    /// <summary>What an event reports, and which of its members that sets. Later releases may add kinds.</summary>
    public enum EventKind : byte
    {
        /// <summary>No event: the kind of a default one.</summary>
        None,

        /// <summary>An entity came into view. Name is its unit, here and for the next four kinds.</summary>
        EntityAdded,
        /// <summary>An entity left the view.</summary>
        EntityRemoved,
        /// <summary>An entity died. Other is the killer.</summary>
        Died,
        /// <summary>A dead entity came back.</summary>
        Respawned,
        /// <summary>An entity jumped to Position. Only the server raises this.</summary>
        Teleported,

        /// <summary>The entity gained an ability.</summary>
        AbilityGranted,
        /// <summary>The entity lost an ability.</summary>
        AbilityRevoked,
        /// <summary>The server accepted a request. Each request gets exactly one Accepted or Refused.</summary>
        Accepted,
        /// <summary>The server refused a request, for Reason.</summary>
        Refused,
        /// <summary>An ability started. Other is the first target, and Position the point or direction.</summary>
        AbilityActivated,
        /// <summary>An ability ended. Reason is OK if it ran its course.</summary>
        AbilityEnded,

        /// <summary>
        /// An effect from Other was applied, with IsCritical. Value is the change to the first modifier's attribute, or
        /// for a lasting effect that modifier's magnitude.
        /// </summary>
        EffectApplied,
        /// <summary>An effect from Other was refused. Clients hear only of the reason Immune.</summary>
        EffectRefused,
        /// <summary>A periodic effect from Other changed its first modifier's attribute by Value.</summary>
        EffectExecuted,
        /// <summary>The lasting effect Id appeared.</summary>
        EffectAdded,
        /// <summary>The lasting effect Id is gone.</summary>
        EffectRemoved,

        /// <summary>The projectile or area Id appeared at Position. Entity is its source.</summary>
        ObjectAdded,
        /// <summary>The object Id hit Entity at Position. Other is its source.</summary>
        ObjectHit,
        /// <summary>The object Id ended at Position.</summary>
        ObjectRemoved,

        /// <summary>The entity gained a tag.</summary>
        TagGained,
        /// <summary>The entity lost a tag.</summary>
        TagLost,
        /// <summary>A gameplay event. Name is its tag, and Value its magnitude.</summary>
        Signal,

        /// <summary>An attribute's current value went from OldValue to Value.</summary>
        AttributeChanged,
        /// <summary>The server contradicted what was shown because of Guid, so an attribute goes from OldValue to Value.</summary>
        Correction,

        /// <summary>A cue plays once. All cue events have Id, Value, Position, and the source in Other.</summary>
        CuePlayed,
        /// <summary>The server confirmed a predicted cue.</summary>
        CueConfirmed,
        /// <summary>A predicted cue did not happen on the server.</summary>
        CueCancelled,
        /// <summary>A looping cue starts.</summary>
        CueStarted,
        /// <summary>A looping cue stops.</summary>
        CueStopped,

        /// <summary>A chain of triggers, tags or live magnitudes was cut at its limit.</summary>
        Overrun,
        /// <summary>A formula had no value where nothing was left to refuse. Only the server raises it.</summary>
        FormulaFailed,

        /// <summary>The server has one of this client's entities with a motor elsewhere than predicted. Value is how far, and Position where it now is.</summary>
        MoveCorrected,
    }
}
