#nullable enable
using Mirror;
using UnityEngine;

namespace GasMirror
{
    /// <summary>A reliable transform on an object that never wakes, to try out what this Mirror does to its baseline.</summary>
    [AddComponentMenu("")]
    internal sealed class TransformProbe : NetworkTransformReliable
    {
        public static (bool TeleportKeepsBaseline, bool ResetsToPosition) Run()
        {
            var holder = new GameObject(nameof(TransformProbe)) { hideFlags = HideFlags.HideAndDontSave };
            holder.SetActive(false);
            TransformProbe probe = holder.AddComponent<TransformProbe>();
            probe.target = holder.transform;
            (bool, bool) traits = (probe.TeleportKeepsBaseline(), probe.ResetsToPosition());
            DestroyImmediate(holder);
            return traits;
        }

        // The editor may call these two on AddComponent, and Mirror's would find no target and no NetworkIdentity.
        public override void Reset() { }

        protected override void OnValidate() { }

        bool TeleportKeepsBaseline()
        {
            const long mark = -1;
            lastSerializedPosition.x = mark;
            OnTeleport(Vector3.one);
            return lastSerializedPosition.x == mark;
        }

        bool ResetsToPosition()
        {
            target.position = Vector3.one;
            ResetState();
            return lastSerializedPosition.x > 0;
        }
    }
}
