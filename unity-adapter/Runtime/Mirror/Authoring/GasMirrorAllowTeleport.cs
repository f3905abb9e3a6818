#nullable enable
using UnityEngine;

namespace GasMirror
{
    /// <summary>On a networked object's root, lets its owner call CmdTeleport, to anywhere.</summary>
    [DisallowMultipleComponent]
    [AddComponentMenu("gasmirror/GasMirror Allow Teleport")]
    public sealed class GasMirrorAllowTeleport : MonoBehaviour
    {
    }
}
