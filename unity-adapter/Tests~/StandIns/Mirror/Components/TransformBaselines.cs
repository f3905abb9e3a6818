#nullable disable
using Mirror.RemoteCalls;
using StandIns;
using UnityEngine;

// What teleports and resets do to a transform's baseline, release by release.
namespace Mirror
{
    public partial struct Vector3Long
    {
        public long x, y, z;
    }

    public abstract partial class NetworkTransformBase
    {
        // The Weaver registers a class's remote calls in its static constructor.
        static NetworkTransformBase()
        {
            foreach (string call in new[] { "RpcTeleport(UnityEngine.Vector3)", "RpcTeleport(UnityEngine.Vector3,UnityEngine.Quaternion)", "RpcResetState()" })
                RemoteProcedureCalls.RegisterRpc(typeof(NetworkTransformBase), "System.Void Mirror.NetworkTransformBase::" + call, (_, _) => { });
        }

        public virtual void ResetState() { }

        public virtual void Reset() => ResetState();

        protected virtual void OnValidate() { }

        protected virtual void OnTeleport(Vector3 destination)
        {
            target.position = destination;
            ResetState();
        }
    }

    public partial class NetworkTransformReliable
    {
        protected Vector3Long lastSerializedPosition;

        public override void ResetState()
        {
            Vector3 steps = MirrorLoop.Since(96, 9, 13) ? target.localPosition / positionPrecision : Vector3.zero;
            lastSerializedPosition = new Vector3Long { x = Mathf.RoundToInt(steps.x), y = Mathf.RoundToInt(steps.y), z = Mathf.RoundToInt(steps.z) };
        }

        protected override void OnTeleport(Vector3 destination)
        {
            if (MirrorLoop.Since(96, 7, 1)) target.position = destination;
            else base.OnTeleport(destination);
        }
    }

    public partial class NetworkTransformHybrid
    {
        public override void OnSerialize(NetworkWriter writer, bool initialState)
        {
            if (!initialState) throw new System.NotSupportedException();
            (Vector3 at, Quaternion turn) = (target.localPosition, target.localRotation);
            foreach (float number in new[] { at.x, at.y, at.z }) writer.WriteFloat(number);
            if (compressRotation && !MirrorLoop.Since(96, 3, 1)) return;
            foreach (float number in new[] { turn.x, turn.y, turn.z, turn.w }) writer.WriteFloat(number);
        }
    }
}
