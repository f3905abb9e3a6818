#nullable enable
using System;

namespace GasMirror.Core
{
    /// <summary>A projectile or a ground area. Its source is Key.Entity, and Key.Target is what it homes on.</summary>
    internal sealed class WorldObject
    {
        public uint ID;
        public int Def;
        public Key Key;
        public int Team;
        public long Born;
        public Pose Pose;
        public readonly Slice<uint> Hits = Slice<uint>.Reserved(4); // projectiles
        public readonly Slice<Value> Sizes = Slice<Value>.Reserved(4); // as the definition's Varying; see World.ExtentOf
        public bool TargetLost; // what it homed on has died
        public int Hop; // of its chain

        // Only the source's owner is sent these.
        public Vec Origin; // where it was launched, before its offset
        public int Level;
        public Values Values;
        public readonly Slice<Value> Captured = Slice<Value>.Reserved(4); // as the definition's Captures
        /// <summary>It was reflected, or made by one that was, so that Captured is not its source's own.</summary>
        public bool Borrowed;
        public readonly Slice<Visitor> Visitors = new Slice<Visitor>(); // of an area with a watch, by entity

        public bool Gone;
        /// <summary>Marks, in a prediction, captures that only the server knows.</summary>
        public bool Unsure;
        /// <summary>Marks, in a prediction, one that has come near a wall which is in doubt.</summary>
        public bool Astray;

        public ref Vec Position => ref Pose.Position;
        public ref Vec Facing => ref Pose.Facing;

        /// <summary>Whether it can hit nothing but its target.</summary>
        public bool Homes(ObjectDef def) => (def.Homing || Hop > 0) && Key.Target != 0;

        public bool HasHit(uint entity) => Hits.Span.IndexOf(entity) >= 0;

        public void CopyFrom(WorldObject src)
        {
            ID = src.ID;
            Def = src.Def;
            Key = src.Key;
            Team = src.Team;
            Born = src.Born;
            Pose = src.Pose;
            Hits.CopyFrom(src.Hits);
            Sizes.CopyFrom(src.Sizes);
            TargetLost = src.TargetLost;
            Origin = src.Origin;
            Level = src.Level;
            Values = src.Values;
            Captured.CopyFrom(src.Captured);
            Hop = src.Hop;
            Borrowed = src.Borrowed;
            Visitors.CopyFrom(src.Visitors);
            Gone = src.Gone;
            Unsure = src.Unsure;
            Astray = src.Astray;
        }
    }
}
