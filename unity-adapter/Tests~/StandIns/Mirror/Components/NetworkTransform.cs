#nullable disable
using System;
using System.Collections.Generic;
using UnityEngine;

namespace Mirror
{
    public enum CoordinateSpace { Local, World }

    public partial struct TransformSnapshot
    {
        public Vector3 position;
        public Quaternion rotation;
    }

    public abstract partial class NetworkTransformBase : NetworkBehaviour
    {
        public Transform target;
        public bool syncPosition = true, syncRotation = true, syncScale, compressRotation = true, timelineOffset = true;
        public CoordinateSpace coordinateSpace;
        public readonly SortedList<double, TransformSnapshot> clientSnapshots = new SortedList<double, TransformSnapshot>();

        public uint sendIntervalMultiplier => (uint)Math.Max(1, Mathf.RoundToInt(syncInterval / NetworkServer.sendInterval));

        // The last snapshot stays in the list, and is applied in every frame. Here only a test adds any.
        void Update()
        {
            if (clientSnapshots.Count == 0) return;
            TransformSnapshot last = clientSnapshots.Values[clientSnapshots.Count - 1];
            transform.SetPositionAndRotation(last.position, last.rotation);
        }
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
