#nullable enable
using UnityEngine;

namespace GasMirror
{
    /// <summary>Makes a networked scene object an entity in the exported manifest.</summary>
    [DisallowMultipleComponent]
    [AddComponentMenu("gasmirror/GasMirror Unit")]
    public sealed class GasMirrorUnit : MonoBehaviour
    {
        /// <summary>A unit of the game files.</summary>
        [Tooltip("A unit of the game files.")]
        public string unit = "";

        /// <summary>A team of the game files, or empty for none.</summary>
        [Tooltip("A team of the game files, or empty for none.")]
        public string team = "";
    }
}
