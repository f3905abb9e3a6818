#nullable enable
using System.Collections.Generic;
using GasMirror.Core;
using Mirror;
using UnityEngine;

namespace GasMirror
{
    /// <summary>Puts the transform of an entity with a motor where the predictor shows it, and keeps Mirror and physics from moving it.</summary>
    internal sealed class MotorBody
    {
        readonly Transform transform;
        readonly List<NetworkTransformBase> movers = new List<NetworkTransformBase>();
        readonly Rigidbody? rigidbody;
        readonly bool wasKinematic;
        readonly RigidbodyInterpolation oldInterpolation;

        // Where it was last put, in this frame and in the one before.
        Vector3 position, previous;
        double shownAt, previousAt;
        uint warps;

        // As read back from the transform, to tell whether something else has moved it.
        Vector3 localPosition;
        Quaternion localRotation;
        bool complained;

        public MotorBody(Transform transform)
        {
            this.transform = transform;
            foreach (NetworkTransformBase mover in transform.GetComponentsInChildren<NetworkTransformBase>(true))
                if (Body.TargetOf(mover) == transform) movers.Add(mover);
            if (!transform.TryGetComponent(out Rigidbody found)) return;
            // Physics would pull it down or push it, and interpolation would write an older pose over ours.
            (rigidbody, wasKinematic, oldInterpolation) = (found, found.isKinematic, found.interpolation);
            (found.isKinematic, found.interpolation) = (true, RigidbodyInterpolation.None);
        }

        public Vector3 Velocity => previousAt == 0 ? Vector3.zero : (position - previous) / (float)(shownAt - previousAt);

        /// <summary>Gives the object back as it was, since a scene or a pool may use it again.</summary>
        public void Release()
        {
            if (rigidbody != null) (rigidbody.isKinematic, rigidbody.interpolation) = (wasKinematic, oldInterpolation);
        }

        public void Follow(Predictor predictor, Entity entity)
        {
            // A spawn leaves a snapshot, which Mirror would apply in every frame until the next came.
            foreach (NetworkTransformBase mover in movers) mover.clientSnapshots.Clear();
            predictor.Shown(entity.ID, out Core.Pose shown);
            if (NetworkTime.localTime > shownAt) (previous, previousAt, shownAt) = (position, shownAt, NetworkTime.localTime);
            position = shown.Position.ToVector3();
            bool jumped = entity.Warps != warps && entity.Motion.End == 0;
            if (jumped) previous = position;
            warps = entity.Warps;

            Poses.Rotation(shown.Facing, out float y, out float w);
            transform.SetPositionAndRotation(position, new Quaternion(0, y, 0, w));
            (localPosition, localRotation) = (transform.localPosition, transform.localRotation);
        }

        /// <summary>Says, once, that the game moves the transform, which has no effect.</summary>
        public void CheckUntouched(AbilitySystemComponentMirror component)
        {
            if (complained || transform.localPosition == localPosition && transform.localRotation == localRotation) return;
            complained = true;
            Debug.LogError(
                $"gasmirror: something moves or turns the transform of {transform.name}, but a {component.Unit} has \"movement: server\", so that is undone. " +
                "Steer it with Walk or WalkTo, in place of a script, a CharacterController, a NavMeshAgent or root motion.", transform);
        }
    }
}
