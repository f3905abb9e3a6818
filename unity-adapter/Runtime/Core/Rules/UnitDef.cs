#nullable enable
using System;

namespace GasMirror.Core
{
    internal sealed class AttributeDef
    {
        public string Name = "";
        public AttributeVisibility Visibility;
        public Bounds Bounds;
        /// <summary>Attributes whose current values bound this one.</summary>
        public int[] MinOf = Array.Empty<int>(), MaxOf = Array.Empty<int>();

        // Set by the linker.
        public bool IsBound;
        public bool Followed; // a live magnitude reads it
    }

    /// <summary>A dotted name. Its parent comes earlier in the table.</summary>
    internal sealed class TagDef
    {
        public string Name = "";
        public int Parent;
    }

    /// <summary>Passes when all of All and none of Not are owned.</summary>
    internal sealed class Requirement
    {
        public int[] All = Array.Empty<int>(), Not = Array.Empty<int>();
        public Formula When = Formula.None;

        public bool Empty => All.Length == 0 && Not.Length == 0 && When.Empty;
    }

    /// <summary>A kind of entity.</summary>
    internal sealed class UnitDef
    {
        public string Name = "";
        public Start[] Attributes = Array.Empty<Start>();
        public int[] Tags = Array.Empty<int>();
        public Grant[] Abilities = Array.Empty<Grant>();
        public int[] Effects = Array.Empty<int>(); // applied when it spawns
        public Value Radius; // of its body
        public Value Jump; // how high its owner may take it above its footing
        public bool Fly; // its owner may take it to any height
        public long Respawn; // 0 stays dead
        /// <summary>A NetworkTransform carries its place, so our messages need not.</summary>
        public bool Carried;
        /// <summary>The server moves it, by its steering.</summary>
        public bool Motor;
        public BarrierDef? Barrier;
        public UseDef? Use;
        /// <summary>No shape, projectile, dash or aim finds it.</summary>
        public bool Bodiless;

        public bool[] Has = Array.Empty<bool>(); // by attribute; set by the linker
        /// <summary>It has a wall and no speed, so only Go code moves it. Set by the linker.</summary>
        public bool Fixed;
    }

    /// <summary>What a unit does for one who uses it.</summary>
    internal sealed class UseDef
    {
        public readonly Filter Filter = new(); // for the thing, as its user sees it
        public int[] Actions = Array.Empty<int>(); // with the user as their source, and the thing as their target
    }

    internal struct Start
    {
        public int Attr;
        public Value Value;
    }

    /// <summary>Gives an ability. In an effect, level 0 stands for the effect's level.</summary>
    internal struct Grant
    {
        public int Ability, Level;

        public Grant(int ability, int level)
        {
            Ability = ability;
            Level = level;
        }
    }
}
