#nullable enable
using System;
using GasMirror.Core;

namespace GasMirror
{
    /// <summary>A projectile or a ground area, as it was when it was read.</summary>
    internal readonly struct ActiveObject
    {
        private readonly Extent extent;

        internal ActiveObject(World world, WorldObject o)
        {
            ObjectDef def = world.Rules.Objects[o.Def];
            Id = o.Key.Hash();
            Name = def.Name;
            Area = def.Area;
            Wall = def.Barrier != null;
            Guid = world.GUID(o.Key.Activation);
            Source = o.Key.Entity;
            Target = o.Key.Target;
            Start = o.Born;
            Relaunched = o.Hop > 0 || o.Borrowed;
            extent = world.ExtentOf(o);
            End = o.Born + extent.Lifetime;
            Position = o.Position;
            Facing = o.Facing;
        }

        /// <summary>Stays the same when the server's object takes the place of a predicted one.</summary>
        public ulong Id { get; }

        /// <summary>Its name in the game's files.</summary>
        public string Name { get; }

        /// <summary>Whether it is an area and not a projectile.</summary>
        public bool Area { get; }

        /// <summary>Whether it is an area that stands as a wall.</summary>
        public bool Wall { get; }

        /// <summary>The activation that made it. It is empty if the source is gone or unseen.</summary>
        public Guid Guid { get; }

        /// <summary>The entity that made it.</summary>
        public uint Source { get; }

        /// <summary>The entity that it was aimed at, or 0.</summary>
        public uint Target { get; }

        /// <summary>Whether it took over from another projectile, at a hop or a reflection, as far as this client is told.</summary>
        internal bool Relaunched { get; }

        /// <summary>The tick of its launch.</summary>
        public long Start { get; }

        /// <summary>The tick at which its lifetime ends.</summary>
        public long End { get; }

        // Its sizes are fixed at its launch. Radius is a projectile's, or that of an area's shape. Those that it lacks are 0.
        public Value Speed => extent.Speed;
        public Value Radius => Value.Max(extent.Radius, extent.Shape.Radius);
        public Value Angle => extent.Shape.Angle;
        public Value Length => extent.Shape.Length;
        public Value Width => extent.Shape.Width;
        public Value Height => extent.Shape.Height;

        /// <summary>Where it is.</summary>
        public Vec Position { get; }

        /// <summary>The unit vector that it points along.</summary>
        public Vec Facing { get; }
    }
}
