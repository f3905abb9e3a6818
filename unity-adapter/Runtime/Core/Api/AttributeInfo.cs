#nullable enable
using GasMirror.Core;

namespace GasMirror
{
    /// <summary>An attribute of the game.</summary>
    internal readonly struct AttributeInfo
    {
        internal AttributeInfo(AttributeDef def)
        {
            Name = def.Name;
            Visibility = def.Visibility;
        }

        /// <summary>Its name in the game's files.</summary>
        public string Name { get; }

        /// <summary>Which clients are sent it.</summary>
        public AttributeVisibility Visibility { get; }
    }
}
