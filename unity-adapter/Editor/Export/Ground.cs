#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace GasMirror.Editor
{
    /// <summary>A scene's flat ground, and the floors that it stands for: the colliders that lie below every start.</summary>
    internal sealed class Ground
    {
        /// <summary>How far above a start a floor may reach.</summary>
        private const float Slack = 0.05f;

        private readonly List<Solid> floors;

        /// <param name="solids">The scene's colliders.</param>
        /// <param name="lowestStart">The height of the scene's lowest start, if it has any.</param>
        /// <param name="level">What stands in for that in a scene with none.</param>
        /// <param name="pivot">The players' <see cref="PivotHeight"/>.</param>
        public Ground(IEnumerable<Solid> solids, float? lowestStart, float level, float? pivot)
        {
            level = lowestStart ?? level;
            floors = solids.Where(solid => solid.Top <= level + Slack).ToList();
            float? resting = floors.Max(floor => (float?)floor.Top) + pivot;
            if (resting < level - Slack) Stated = resting;
            else if (lowestStart == null && floors.Count > 0 && level != 0) Stated = level;
            Height = Stated ?? lowestStart;
        }

        /// <summary>The height to export, unless the server's default is right.</summary>
        public float? Stated { get; }

        /// <summary>The height that the server will have, if any.</summary>
        public float? Height { get; }

        /// <summary>How far a player that physics moves has its pivot above its feet. It is null for any other.</summary>
        public static float? PivotHeight(GameObject player)
        {
            if (player.TryGetComponent(out CharacterController body))
            {
                float feet = body.center.y - Math.Max(body.height / 2, body.radius);
                return body.skinWidth - feet * player.transform.lossyScale.y;
            }
            if (!player.TryGetComponent(out Rigidbody _)) return null;
            IEnumerable<Collider> solids = player.GetComponentsInChildren<Collider>(true).Where(collider => !collider.isTrigger);
            return player.transform.position.y - solids.Min(collider => ColliderShape.Of(collider)?.Bottom);
        }

        /// <summary>
        /// The floors that need not be walls. Scenes that are loaded together share the lowest of their grounds, so
        /// a floor above the game's lowest must carry players itself, if it can.
        /// </summary>
        public List<Solid> Replaced(float? lowestGround)
        {
            bool maySink = lowestGround < Height;
            return floors.Where(floor => !(maySink && floor.Shape != null && floor.Top > lowestGround + Slack)).ToList();
        }
    }
}
