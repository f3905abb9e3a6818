#nullable enable
using Mirror;
using UnityEngine;

namespace GasMirror
{
    /// <summary>Tries out what this Mirror does to a reliable transform's baseline. It must never wake.</summary>
    [AddComponentMenu("")]
    internal sealed class TransformProbe : NetworkTransformReliable
    {
        public bool TeleportKeepsBaseline()
        {
            const long mark = -1;
            target = transform;
            lastSerializedPosition.x = mark;
            OnTeleport(Vector3.one);
            return lastSerializedPosition.x == mark;
        }

        public bool ResetsToPosition()
        {
            target = transform;
            target.position = Vector3.one;
            ResetState();
            return lastSerializedPosition.x > 0;
        }

        // The editor may call these two on AddComponent, and Mirror's would find no target and no NetworkIdentity.
        public override void Reset() { }

        protected override void OnValidate() { }
    }
}
