#nullable enable
using System;
using GasMirror.Core;

namespace GasMirror
{
    /// <summary>A cast, channel, toggle or passive in progress, as it was when it was read.</summary>
    internal readonly struct RunningAbility
    {
        internal RunningAbility(World world, Entity e, in Running run)
        {
            Name = world.Rules.Abilities[run.Ability].Name;
            Guid = e.Prefix.GUID(run.Seq);
            Start = run.Start;
            End = run.End;
            Target = run.Target.Entities[0];
            Aim = run.Target.Vec;
            Holding = world.Holding(run);
            Recovering = world.Recovering(run);
        }

        /// <summary>Its name in the game's files.</summary>
        public string Name { get; }

        /// <summary>Identifies this activation.</summary>
        public Guid Guid { get; }

        /// <summary>The tick at which its present phase started.</summary>
        public long Start { get; }

        /// <summary>The tick at which it ends, or 0 if it runs until it is stopped.</summary>
        public long End { get; }

        /// <summary>The first entity that it targets, or 0.</summary>
        public uint Target { get; }

        /// <summary>Its point or direction.</summary>
        public Vec Aim { get; }

        /// <summary>Whether it waits for its release.</summary>
        public bool Holding { get; }

        /// <summary>Whether it has done its work, and is in its recovery.</summary>
        public bool Recovering { get; }
    }
}
