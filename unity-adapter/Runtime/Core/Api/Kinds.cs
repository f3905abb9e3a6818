#nullable enable
using System;

namespace GasMirror
{
    /// <summary>How an ability starts and how long it runs.</summary>
    public enum AbilityKind
    {
        /// <summary>It acts at once.</summary>
        Instant,
        /// <summary>It acts when its cast time is over.</summary>
        Cast,
        /// <summary>It pulses until its time is over or it is stopped.</summary>
        Channel,
        /// <summary>It runs by itself.</summary>
        Passive,
        /// <summary>It runs until it is switched off.</summary>
        Toggle,
        /// <summary>A gameplay event or a change of tags starts it.</summary>
        Triggered,
    }

    /// <summary>What an ability is aimed at.</summary>
    public enum TargetKind
    {
        /// <summary>None: it acts on its owner.</summary>
        Self,
        /// <summary>One entity.</summary>
        Entity,
        /// <summary>One or more entities.</summary>
        Entities,
        /// <summary>A point.</summary>
        Point,
        /// <summary>A direction.</summary>
        Direction,
    }

    /// <summary>A set of ways in which one entity stands to another.</summary>
    [Flags]
    public enum Relation
    {
        /// <summary>One of the two is not in view.</summary>
        None = 0,
        /// <summary>They are the same entity.</summary>
        Self = 1,
        /// <summary>They are on one team.</summary>
        Ally = 2,
        /// <summary>They are not on one team. An entity with no team is the enemy of all others.</summary>
        Enemy = 4,
    }

    /// <summary>Which clients are sent an attribute.</summary>
    internal enum AttributeVisibility
    {
        /// <summary>All that see the entity.</summary>
        Everyone,
        /// <summary>Only its owner.</summary>
        OwnerOnly,
        /// <summary>None.</summary>
        ServerOnly,
        /// <summary>All but its owner.</summary>
        SkipOwner,
        /// <summary>All get the value when the entity comes into view, and never a change.</summary>
        InitialOnly,
    }
}
