#nullable enable

namespace GasMirror.Core
{
    /// <summary>The wall of a unit or an area, which stands while that lives.</summary>
    internal sealed class BarrierDef
    {
        /// <summary>Relative to the pose of what carries it.</summary>
        public Wall Wall;
        /// <summary>Only its requirement counts: what an entity must also meet.</summary>
        public readonly Filter Filter = new Filter();
    }
}
