#nullable enable
using System;
using UnityEngine;

namespace GasMirror
{
    // For a unit with "movement: server".
    public sealed partial class AbilitySystemComponentMirror
    {
        /// <summary>Whether its unit has <c>movement: server</c>. This component then moves its transform, and nothing else may.</summary>
        public bool HasMotor => State.HasMotor;

        /// <summary>Whether its motor has a direction or a destination. A root, or a wall, may still hold it in place.</summary>
        public bool IsWalking => Session.Current?.Predictor?.Walking(Id) ?? false;

        /// <summary>How its motor's transform has moved since the last frame, in units a second. A blink or a teleport does not count.</summary>
        public Vector3 Velocity => Body.Motor?.Velocity ?? Vector3.zero;

        /// <summary>
        /// Walks for this frame, or from FixedUpdate for this fixed step, and moves the transform before it returns.
        /// Call it in every frame: without a call, the entity stands.
        /// </summary>
        /// <param name="direction">In world space, seen from above. A length under 1 walks more slowly, and any but zero ends a <see cref="WalkTo"/>.</param>
        /// <param name="facing">Where it looks. Zero faces the way that it walks.</param>
        /// <returns>False if this client is not connected or does not own the entity.</returns>
        /// <exception cref="ArgumentException">A vector is not finite, or the unit does not have <c>movement: server</c>.</exception>
        public bool Walk(Vector3 direction, Vector3 facing = default) =>
            Session.Current?.Entities?.Walk(Body, Exact(direction, nameof(direction)), Exact(facing, nameof(facing))) ?? false;

        /// <summary>Walks to a place, or as near as there is a way. It sets off at once, and takes the server's path when that comes.</summary>
        /// <returns>False if this client is not connected or does not own the entity.</returns>
        /// <exception cref="ArgumentException">The place is outside the world, or the unit does not have <c>movement: server</c>.</exception>
        public bool WalkTo(Vector3 destination) => Session.Current?.Entities?.WalkTo(Body, Exact(destination, nameof(destination))) ?? false;

        /// <summary>Ends what <see cref="Walk"/> or <see cref="WalkTo"/> began.</summary>
        /// <returns>False if this client is not connected or does not own the entity.</returns>
        /// <exception cref="ArgumentException">The unit does not have <c>movement: server</c>.</exception>
        public bool Halt() => Session.Current?.Entities?.Halt(Body) ?? false;

        static Vec Exact(Vector3 v, string name) =>
            v.TryToVec(out Vec exact) ? exact : throw new ArgumentException($"{v} is not finite, or more than {Vec.Limit} units from the origin", name);
    }
}
