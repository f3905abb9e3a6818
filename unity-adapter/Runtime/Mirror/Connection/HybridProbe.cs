#nullable enable
using Mirror;
using UnityEngine;

namespace GasMirror
{
    /// <summary>Tries out what this Mirror's hybrid transform writes. It must never wake.</summary>
    [AddComponentMenu("")]
    internal sealed class HybridProbe : NetworkTransformHybrid
    {
        /// <summary>Whether its initial state has a rotation, even though deltas compress theirs.</summary>
        public bool WritesInitialRotation()
        {
            const int positionBytes = 3 * sizeof(float);
            target = transform;
            var writer = new NetworkWriter();
            OnSerialize(writer, true);
            return writer.Position > positionBytes;
        }

        // The editor calls it on AddComponent, and Mirror's would find no NetworkIdentity.
        protected override void OnValidate() { }
    }
}
