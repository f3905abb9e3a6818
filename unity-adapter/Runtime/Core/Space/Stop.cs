#nullable enable

namespace GasMirror.Core
{
    /// <summary>What ended a body's way. The default is nothing.</summary>
    internal struct Stop
    {
        public bool Blocked;
        /// <summary>Tells one wall from another: it is a solid's centre. All meshes count as one wall, with no centre.</summary>
        public Vec By;
    }
}
