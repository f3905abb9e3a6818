#nullable enable
using System;
using GasMirror.Core;
using Mirror;
using UnityEngine;

namespace GasMirror
{
    /// <summary>
    /// Keeps an entity's transform and its place in the view together. The owner's transform leads, except when an ability
    /// or the server moves it. Any other NetworkTransform always leads. With none, or with a motor, the view does.
    /// </summary>
    internal sealed class Body
    {
        NetworkTransformBase? mover;
        Vec position, facing; // in the view, when the two last agreed
        Value? precision; // the step to which the mover rounds positions, or 0 if it sends them whole; null until it is needed
        bool known, wasDead, wasForced;

        /// <summary>The netId, which Mirror clears before a scene object is destroyed.</summary>
        public uint Id { get; private set; }

        public Transform Transform { get; private set; } = null!;

        /// <summary>Null unless its entity has one.</summary>
        public MotorBody? Motor { get; private set; }

        public static Transform TargetOf(NetworkTransformBase mover) => mover.target != null ? mover.target : mover.transform;

        public void Attach(AbilitySystemComponentMirror component)
        {
            Id = component.netId;
            Transform = component.netIdentity.transform;
            known = wasDead = wasForced = false;
            mover = null;
            foreach (NetworkTransformBase candidate in Transform.GetComponentsInChildren<NetworkTransformBase>(true))
                if (candidate.syncPosition && TargetOf(candidate) == Transform) mover = candidate;
            precision = null;
        }

        public void Detach()
        {
            Motor?.Release();
            Motor = null;
        }

        // Not every Mirror's hybrid transform has the field, so that one's comes from the server.
        static Value StepOf(NetworkTransformBase mover)
        {
            float step = mover is NetworkTransformReliable reliable ? reliable.positionPrecision : 0;
            NetworkIdentity identity = mover.netIdentity;
            TransformLayout? served = Session.Current?.Layout?.Component(identity.assetId, identity.sceneId, mover.ComponentIndex)?.Transform;
            if (served is { Hybrid: true }) step = served.PositionPrecision;
            return Value.TryFromFloat(step, out Value exact) ? exact : Value.Zero;
        }

        /// <summary>Tells the predictor where the transform is, and returns the seconds by which that trails Mirror's timeline.</summary>
        public double Report(Predictor predictor)
        {
            Entity? entity = predictor.ViewWorld.Entity(Id);
            // An object that outlives its scene is where the server says when its entity returns, wherever it has walked.
            wasForced |= entity == null && known;
            if (entity == null || mover == null || predictor.ViewWorld.HasMotor(entity) || !Transform.position.TryToVec(out Vec at)) return 0;
            if (!Steers(entity))
            {
                known = false;
                predictor.Place(Id, at, Transform.rotation.ToFacing(), precision ??= StepOf(mover));
                // What NetworkTransformBase adds to the time of each snapshot.
                double intervals = mover.sendIntervalMultiplier;
                return NetworkServer.sendInterval * (intervals - 1 + (mover.timelineOffset ? intervals : 0));
            }
            // A move by the view that the transform has yet to follow must not be overwritten.
            if (known && (wasForced || wasDead || entity.Position != position)) return 0;
            predictor.Move(Id, at, Transform.rotation.ToFacing());
            Agree(entity);
            return 0;
        }

        /// <summary>Moves the transform if the view has moved the entity.</summary>
        public void Follow(Predictor predictor, SmoothClock clock)
        {
            Entity? entity = predictor.ViewWorld.Entity(Id);
            if (entity == null) return;
            if (predictor.ViewWorld.HasMotor(entity)) (Motor ??= new MotorBody(Transform)).Follow(predictor, entity);
            else if (mover == null || Steers(entity)) Follow(entity, clock);
        }

        void Follow(Entity entity, SmoothClock clock)
        {
            Core.Motion motion = entity.Motion;
            // No ability turns its caster, and the server turns an owner with RpcTeleport.
            bool turned = mover == null && known && entity.Facing != facing;
            bool moved = motion.End != 0 || wasForced || known && (entity.Position != position || wasDead && !entity.Dead);
            if (turned)
            {
                Poses.Rotation(entity.Facing, out float y, out float w);
                Transform.rotation = new Quaternion(0, y, 0, w);
            }
            if (moved)
            {
                float share = (float)((clock.Now - motion.Start) / Math.Max(motion.End - motion.Start, 1));
                Transform.position = motion.End == 0 ? entity.Position.ToVector3() : Vector3.Lerp(motion.From.ToVector3(), motion.To.ToVector3(), share);
                // Otherwise a CharacterController's next Move would start from the old place.
                if (mover != null) Physics.SyncTransforms();
            }
            Agree(entity);
        }

        bool Steers(Entity entity) => entity.Owned && mover!.syncDirection == SyncDirection.ClientToServer;

        void Agree(Entity entity)
        {
            position = entity.Position;
            facing = entity.Facing;
            known = true;
            wasDead = entity.Dead;
            wasForced = entity.Motion.End != 0;
        }
    }
}
