#nullable disable
using System;
using UnityEngine;

namespace Mirror
{
    public enum CoordinateSpace { Local, World }

    public abstract partial class NetworkTransformBase : NetworkBehaviour
    {
        public Transform target;
        public bool syncPosition = true, syncRotation = true, syncScale, compressRotation = true, timelineOffset = true;
        public CoordinateSpace coordinateSpace;

        public uint sendIntervalMultiplier => (uint)Math.Max(1, Mathf.RoundToInt(syncInterval / NetworkServer.sendInterval));
    }

    public partial class NetworkTransformReliable : NetworkTransformBase
    {
        public float positionPrecision = 0.01f, scalePrecision = 0.01f;
    }

    public partial class NetworkTransformUnreliable : NetworkTransformBase { }

    // As from v96.2.0. Before that it is another design, with only a NetworkBehaviour in common.
    public partial class NetworkTransformHybrid : NetworkTransformBase
    {
        public float positionPrecision = 0.01f, rotationPrecision = 0.001f, scalePrecision = 0.01f;
    }
}
