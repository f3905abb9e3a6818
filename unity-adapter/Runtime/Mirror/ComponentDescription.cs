#nullable enable
using GasMirror.Core;
using Mirror;
using UnityEngine;

namespace GasMirror
{
    /// <summary>
    /// One NetworkBehaviour of a prefab, with the settings that the server must know. Only the exporter can read
    /// those that not every Mirror has: a hybrid transform's precisions, and an older animator's direction.
    /// </summary>
    internal sealed class ComponentDescription
    {
        public ComponentDescription(NetworkBehaviour behaviour, Transform root)
        {
            Behaviour = behaviour;
            Type = behaviour.GetType().ToString();
            FromOwner = behaviour.syncDirection == SyncDirection.ClientToServer;
            OwnerOnly = behaviour.syncMode == SyncMode.Owner;
            if (behaviour is NetworkTransformReliable || behaviour is NetworkTransformUnreliable || IsHybrid(behaviour))
            {
                var mover = (NetworkTransformBase)behaviour;
                // Mirror fills in an empty target only in OnValidate and Awake.
                Target = mover.target != null ? mover.target : mover.transform;
                Transform = SettingsOf(mover);
                Transform.Child = Target != root;
            }
        }

        public NetworkBehaviour Behaviour { get; }

        /// <summary>The class with its namespace.</summary>
        public string Type { get; }

        public bool FromOwner { get; set; }

        public bool OwnerOnly { get; }

        /// <summary>The settings of a transform, a child's too.</summary>
        public TransformLayout? Transform { get; }

        /// <summary>What a transform moves.</summary>
        public Transform? Target { get; }

        /// <summary>Whether it is a transform that moves something other than the object itself.</summary>
        public bool Child => Transform != null && Transform.Child;

        /// <summary>Whether it is the transform that moves the object itself.</summary>
        public bool MovesObject => Transform != null && !Child;

        // Before v96.2.0 the class of that name is another design, and no NetworkTransformBase.
        static bool IsHybrid(NetworkBehaviour behaviour) => behaviour is NetworkTransformHybrid && behaviour is NetworkTransformBase;

        static TransformLayout SettingsOf(NetworkTransformBase mover)
        {
            var settings = new TransformLayout
            {
                Unreliable = mover is NetworkTransformUnreliable,
                Hybrid = IsHybrid(mover),
                World = mover.coordinateSpace == CoordinateSpace.World,
                Position = mover.syncPosition,
                Rotation = mover.syncRotation,
                Scale = mover.syncScale && mover.coordinateSpace != CoordinateSpace.World,
                CompressRotation = mover.compressRotation,
                Interval = mover.syncInterval,
            };
            if (mover is NetworkTransformReliable reliable) (settings.PositionPrecision, settings.ScalePrecision) = (reliable.positionPrecision, reliable.scalePrecision);
            return settings;
        }
    }
}
