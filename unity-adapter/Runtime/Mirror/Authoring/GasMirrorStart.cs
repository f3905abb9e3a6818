#nullable enable
using UnityEngine;

namespace GasMirror
{
    /// <summary>Reserves the NetworkStartPosition beside it for one team in the exported manifest.</summary>
    [DisallowMultipleComponent]
    [AddComponentMenu("gasmirror/GasMirror Start")]
    public sealed class GasMirrorStart : MonoBehaviour
    {
        /// <summary>The team that enters here, or empty for any.</summary>
        [Tooltip("The team that enters here, or empty for any.")]
        public string team = "";
    }
}
