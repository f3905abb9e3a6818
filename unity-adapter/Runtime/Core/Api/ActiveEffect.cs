#nullable enable
using System;
using GasMirror.Core;

namespace GasMirror
{
    /// <summary>A lasting effect on an entity, as it was when it was read.</summary>
    internal readonly struct ActiveEffect
    {
        internal ActiveEffect(World world, in Effect fx)
        {
            Id = world.EffectIdentity(fx);
            Name = world.Rules.Effects[fx.Def].Name;
            Guid = world.GUID(fx.Key.Activation);
            Source = fx.Key.Entity;
            Level = fx.Level;
            Stacks = fx.Stacks;
            Start = fx.Start;
            End = fx.End;
            Length = fx.Length;
            NextExecution = fx.Next;
            Inhibited = fx.Inhibited;
            Magnitude = fx.Magnitudes[0];
            Shield = fx.Shield;
        }

        /// <summary>Stays the same through stacking, and when the server's effect takes the place of a predicted one.</summary>
        public ulong Id { get; }

        /// <summary>Its name in the game's files.</summary>
        public string Name { get; }

        /// <summary>The activation behind its newest application. It is empty if the source is gone or unseen.</summary>
        public Guid Guid { get; }

        /// <summary>The entity that applied it, or 0.</summary>
        public uint Source { get; }

        /// <summary>The level that it was applied at.</summary>
        public int Level { get; }

        /// <summary>How many stacks it has.</summary>
        public int Stacks { get; }

        /// <summary>The tick of its first application.</summary>
        public long Start { get; }

        /// <summary>The tick at which its time runs out, or 0 if it is infinite.</summary>
        public long End { get; }

        /// <summary>Its duration in ticks. That is not End less Start, since a refreshed stack keeps its start.</summary>
        public long Length { get; }

        /// <summary>The tick at which it next executes, or 0 if it has no period.</summary>
        public long NextExecution { get; }

        /// <summary>Whether its ongoing requirement keeps it from acting.</summary>
        public bool Inhibited { get; }

        /// <summary>The magnitude of its first modifier, for one stack.</summary>
        public Value Magnitude { get; }

        /// <summary>How much it can still absorb.</summary>
        public Value Shield { get; }
    }
}
