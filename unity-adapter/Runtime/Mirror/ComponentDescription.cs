#nullable enable
using GasMirror.Core;
using Mirror;
using UnityEngine;

namespace GasMirror
{
    /// <summary>One NetworkBehaviour of a prefab, with the settings that the server must know.</summary>
    internal sealed class ComponentDescription
    {
        public ComponentDescription(NetworkBehaviour behaviour, Transform root)
        {
            Behaviour = behaviour;
            Type = behaviour.GetType().ToString();
            FromOwner = behaviour.syncDirection == SyncDirection.ClientToServer;
            OwnerOnly = behaviour.syncMode == SyncMode.Owner;
            // Tested first, since it is a NetworkTransformBase in v96.11.0 only.
            if (behaviour is NetworkTransformHybrid hybrid)
            {
                Hybrid = true;
                Child = Moved(hybrid, hybrid.target) != root;
            }
            else if (behaviour is NetworkTransformReliable || behaviour is NetworkTransformUnreliable)
            {
                var mover = (NetworkTransformBase)behaviour;
                Child = Moved(mover, mover.target) != root;
                Transform = SettingsOf(mover);
            }
        }

        public NetworkBehaviour Behaviour { get; }

        /// <summary>The class with its namespace.</summary>
        public string Type { get; }

        public bool FromOwner { get; }

        public bool OwnerOnly { get; }

        /// <summary>Whether it is a NetworkTransformHybrid. Other components' syncMethod cannot be read in code that suits both releases.</summary>
        public bool Hybrid { get; }

        /// <summary>Whether it is a transform that moves something other than the object itself.</summary>
        public bool Child { get; }

        /// <summary>The settings of a reliable or unreliable transform, a child's too.</summary>
        public TransformLayout? Transform { get; }

        /// <summary>Whether it is the transform that the server speaks to.</summary>
        public bool MovesObject => Transform != null && !Child;

        // Mirror fills in an empty target only in OnValidate and Awake.
        static Transform Moved(NetworkBehaviour mover, Transform target) => target != null ? target : mover.transform;

        static TransformLayout SettingsOf(NetworkTransformBase mover)
        {
            var settings = new TransformLayout
            {
                Unreliable = true,
                Position = mover.syncPosition,
                Rotation = mover.syncRotation,
                Scale = mover.syncScale && mover.coordinateSpace != CoordinateSpace.World,
                CompressRotation = mover.compressRotation,
                Interval = mover.syncInterval,
            };
            if (mover is NetworkTransformReliable reliable)
            {
                settings.Unreliable = false;
                settings.PositionPrecision = reliable.positionPrecision;
                settings.ScalePrecision = reliable.scalePrecision;
            }
            return settings;
        }
    }
}
