#nullable enable
using System;
using UnityEngine;

namespace GasMirror
{
    /// <summary>Who hears an event.</summary>
    internal enum Delivery : byte
    {
        Everyone,

        /// <summary>The verdict on a stop, which is no failed activation.</summary>
        StopVerdict,

        /// <summary>A start that was told before the connection was lost. Only the objects that were spawned since hear it.</summary>
        Retold,

        /// <summary>The end of such a thing while the client was away. The new objects never knew of it.</summary>
        ClientOnly,
    }

    /// <summary>Something that happened, in Unity's terms. <see cref="EventKind"/> says which members each kind sets.</summary>
    public readonly struct AbilitySystemEvent
    {
        internal AbilitySystemEvent(in Core.Event e) : this(e.Kind, e.Entity, e.Name, e.GUID, e.Reason, e.ID)
        {
            OtherId = e.Other;
            Value = e.Value.ToFloat();
            OldValue = e.Old.ToFloat();
            Position = e.Position.ToVector3();
            IsCritical = e.Critical;
            IsPredicted = e.Predicted;
            IsResumed = e.Resumed;
        }

        internal AbilitySystemEvent(EventKind kind, uint entity, string name, Guid guid, Reason reason, ulong id = 0)
        {
            this = default;
            Kind = kind;
            EntityId = entity;
            Name = name;
            Guid = guid;
            Reason = reason;
            Id = id;
        }

        internal AbilitySystemEvent(in AbilitySystemEvent e, AbilitySystemComponentMirror? entity, AbilitySystemComponentMirror? other)
        {
            this = e;
            Entity = entity;
            Other = other;
        }

        internal AbilitySystemEvent(in AbilitySystemEvent e, Delivery delivery)
        {
            this = e;
            Delivery = delivery;
        }

        /// <summary>What happened.</summary>
        public EventKind Kind { get; }

        /// <summary>The name of the ability, effect, attribute, tag, cue, projectile or unit.</summary>
        public string Name { get; }

        /// <summary>The activation behind it, the same on every client. It is empty if there is none, or its caster is unseen.</summary>
        public Guid Guid { get; }

        /// <summary>Identifies the effect instance, projectile or cue, alike in all its events.</summary>
        public ulong Id { get; }

        /// <summary>The netId of the entity to which it happened.</summary>
        public uint EntityId { get; }

        /// <summary>The netId of the second party, or 0: an ability's first target, the source of an effect or cue, a killer.</summary>
        public uint OtherId { get; }

        /// <summary>The component of <see cref="EntityId"/>, or null if none is spawned.</summary>
        public AbilitySystemComponentMirror? Entity { get; }

        /// <summary>The component of <see cref="OtherId"/>, or null if none is spawned.</summary>
        public AbilitySystemComponentMirror? Other { get; }

        /// <summary>Why an ability was refused or ended. <c>Reason.Describe()</c> gives it in words.</summary>
        public Reason Reason { get; }

        /// <summary>An attribute's new value, what an effect changed, or a gameplay event's magnitude.</summary>
        public float Value { get; }

        /// <summary>An attribute's value before.</summary>
        public float OldValue { get; }

        /// <summary>Where it happened. For an activation, the point or direction that it was aimed at.</summary>
        public Vector3 Position { get; }

        /// <summary>Whether an effect was a critical hit.</summary>
        public bool IsCritical { get; }

        /// <summary>Whether the server has yet to confirm it. The event is not repeated when it does.</summary>
        public bool IsPredicted { get; }

        /// <summary>Whether it was already under way when this client learned of it, as on joining late or reconnecting.</summary>
        public bool IsResumed { get; }

        internal Delivery Delivery { get; }

        internal bool IsVerdict => Kind is EventKind.Accepted or EventKind.Refused;
    }
}
