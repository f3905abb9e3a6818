#nullable enable
using System;
using System.Reflection;
using GasMirror.Core;
using Mirror;
using UnityEngine;

namespace GasMirror
{
    /// <summary>One NetworkBehaviour of a prefab, with the settings that the server must know.</summary>
    internal sealed class ComponentDescription
    {
        const BindingFlags Declared = BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.DeclaredOnly;

        public ComponentDescription(NetworkBehaviour behaviour, Transform root)
        {
            Behaviour = behaviour;
            Type = behaviour.GetType().ToString();
            FromOwner = SyncsFromOwner(behaviour);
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

        public bool FromOwner { get; }

        public bool OwnerOnly { get; }

        /// <summary>The settings of a transform, a child's too.</summary>
        public TransformLayout? Transform { get; }

        /// <summary>What a transform moves.</summary>
        public Transform? Target { get; }

        /// <summary>Whether it is a transform that moves something other than the object itself.</summary>
        public bool Child => Transform != null && Transform.Child;

        /// <summary>Whether it is the transform that moves the object itself.</summary>
        public bool MovesObject => Transform != null && !Child;

        /// <summary>The step to which a transform rounds positions, or 0 if it sends them whole.</summary>
        public static float PositionStep(NetworkBehaviour? mover) =>
            mover is NetworkTransformReliable reliable ? reliable.positionPrecision :
            mover is NetworkTransformHybrid ? Precision(mover, "positionPrecision") : 0;

        /// <summary>Before v96.6.0, an animator goes by its field clientAuthority, whatever its sync direction.</summary>
        public static bool SyncsFromOwner(NetworkBehaviour behaviour)
        {
            FieldInfo? authority = behaviour is NetworkAnimator ? typeof(NetworkAnimator).GetField("clientAuthority") : null;
            bool decides = authority != null && !authority.IsDefined(typeof(ObsoleteAttribute));
            return decides ? (bool)authority!.GetValue(behaviour) : behaviour.syncDirection == SyncDirection.ClientToServer;
        }

        /// <summary>Whether an animator's class adds nothing to the state that NetworkAnimator writes.</summary>
        public static bool HasStockState(NetworkAnimator animator)
        {
            for (Type type = animator.GetType(); type != typeof(NetworkAnimator); type = type.BaseType!)
            {
                if (type.GetMember(nameof(NetworkBehaviour.OnSerialize), Declared).Length > 0) return false;
                if (type.GetMember(nameof(NetworkBehaviour.OnDeserialize), Declared).Length > 0) return false;
                if (Array.Exists(type.GetFields(Declared), IsSynchronized)) return false;
            }
            return true;
        }

        static bool IsSynchronized(FieldInfo field) => field.IsDefined(typeof(SyncVarAttribute)) || typeof(SyncObject).IsAssignableFrom(field.FieldType);

        // Before v96.2.0 the class of that name is another design, and no NetworkTransformBase.
        static bool IsHybrid(NetworkBehaviour behaviour) => behaviour is NetworkTransformHybrid && behaviour is NetworkTransformBase;

        // The other design lacks these fields. Stripping keeps them, since Unity serializes them.
        static float Precision(NetworkBehaviour hybrid, string name) => typeof(NetworkTransformHybrid).GetField(name)?.GetValue(hybrid) as float? ?? 0;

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
                PositionPrecision = PositionStep(mover),
                Interval = mover.syncInterval,
            };
            if (mover is NetworkTransformReliable reliable) settings.ScalePrecision = reliable.scalePrecision;
            if (settings.Hybrid)
            {
                settings.RotationPrecision = Precision(mover, "rotationPrecision");
                settings.ScalePrecision = Precision(mover, "scalePrecision");
            }
            return settings;
        }
    }
}
