#nullable enable
using System;

namespace GasMirror.Core
{
    internal enum GrantOp : byte { AtLeast, Exactly, More }

    /// <summary>How an action changes the level at which its recipient has been granted an ability. Level 0 revokes it.</summary>
    internal sealed class GrantChange
    {
        public int Ability;
        public GrantOp Op;
        public int Levels; // see Extent.cs

        /// <summary>Returns the level that follows from the old one and the action's number.</summary>
        public int Apply(int old, int levels)
        {
            int level = Op switch { GrantOp.AtLeast => Math.Max(old, levels), GrantOp.More => old + levels, _ => levels };
            return Math.Clamp(level, 0, Tables.MaxLevel);
        }
    }
}
