#nullable enable
using System;
using GasMirror.Core;

namespace GasMirror
{
    /// <summary>Something that happened. Each <see cref="EventKind"/> says which further members it sets.</summary>
    internal readonly struct AbilityEvent
    {
        internal AbilityEvent(Tables rules, in Event ev)
        {
            Kind = ev.Kind;
            Tick = ev.Tick;
            Entity = ev.Entity;
            Other = ev.Other;
            Name = NameOf(rules, ev.Kind, ev.Def);
            Guid = ev.GUID;
            Id = ev.ID;
            Reason = ev.Reason;
            Value = ev.Value;
            Old = ev.Old;
            Position = ev.Position;
            Critical = ev.Critical;
            Predicted = ev.Predicted;
            Resumed = ev.Resumed;
        }

        /// <summary>What happened.</summary>
        public EventKind Kind { get; }

        /// <summary>When it happened.</summary>
        public long Tick { get; }

        /// <summary>Whom it happened to.</summary>
        public uint Entity { get; }

        /// <summary>The second party, or 0.</summary>
        public uint Other { get; }

        /// <summary>The name of the unit, ability, effect, object, tag, attribute or cue.</summary>
        public string Name { get; }

        /// <summary>The activation behind it. It is empty if there is none, or if its entity is gone or unseen.</summary>
        public Guid Guid { get; }

        /// <summary>Identifies the effect instance, object or cue, alike in all its events.</summary>
        public ulong Id { get; }

        /// <summary>Why it was refused or ended.</summary>
        public Reason Reason { get; }

        /// <summary>The new value, change or magnitude.</summary>
        public Value Value { get; }

        /// <summary>An attribute's value before.</summary>
        public Value Old { get; }

        /// <summary>Where it happened, or what an ability was aimed at.</summary>
        public Vec Position { get; }

        /// <summary>Whether an effect was a critical hit.</summary>
        public bool Critical { get; }

        /// <summary>Whether the server has yet to confirm it.</summary>
        public bool Predicted { get; }

        /// <summary>Whether it was already under way when this client learned of it.</summary>
        public bool Resumed { get; }

        // The kinds are grouped by the table that def indexes.
        private static string NameOf(Tables rules, EventKind kind, int def) => kind switch
        {
            <= EventKind.Teleported => rules.Units[def].Name,
            <= EventKind.AbilityEnded => rules.Abilities[def].Name,
            <= EventKind.EffectRemoved => rules.Effects[def].Name,
            <= EventKind.ObjectRemoved => rules.Objects[def].Name,
            <= EventKind.Signal => rules.Tags[def].Name,
            <= EventKind.Correction => rules.Attributes[def].Name,
            <= EventKind.CueStopped => rules.Cues[def],
            _ => "",
        };
    }
}
