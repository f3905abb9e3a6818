#nullable enable
using UnityEngine;

namespace GasMirror
{
    /// <summary>Keeps the colliders of this object and its children out of the exported manifest.</summary>
    [DisallowMultipleComponent]
    [AddComponentMenu("gasmirror/GasMirror Not A Wall")]
    public sealed class GasMirrorNotAWall : MonoBehaviour
    {
    }
}
