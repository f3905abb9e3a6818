#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace GasMirror.Editor
{
    /// <summary>The colliders that lie below every start. They are not exported: the server's flat ground stands for them.</summary>
    internal sealed class Ground
    {
        /// <summary>How far above a start a floor may reach.</summary>
        private const float Slack = 0.05f;

        private readonly float lowestStart;

        public Ground(SceneContents contents)
        {
            lowestStart = contents.Starts.Select(start => start.position.y).DefaultIfEmpty(0).Min();
            Floors = contents.Colliders.Where(collider => TopOf(collider) <= lowestStart + Slack).ToList();
        }

        public List<Collider> Floors { get; }

        /// <summary>How far a player that physics moves has its pivot above its feet. It is null for any other.</summary>
        public static float? PivotHeight(GameObject? player)
        {
            if (player == null) return null;
            if (player.TryGetComponent(out CharacterController body))
            {
                float feet = body.center.y - Math.Max(body.height / 2, body.radius);
                return body.skinWidth - feet * player.transform.lossyScale.y;
            }
            if (!player.TryGetComponent(out Rigidbody _)) return null;
            IEnumerable<Collider> solids = player.GetComponentsInChildren<Collider>(true).Where(collider => !collider.isTrigger);
            return player.transform.position.y - solids.Min(collider => ColliderShape.Of(collider)?.Bottom);
        }

        /// <summary>Where a player comes to rest on the floor, if that is below the lowest start, which is the server's default.</summary>
        public float? Height(GameObject? player)
        {
            float? resting = Floors.Max(floor => (float?)TopOf(floor)) + PivotHeight(player);
            return resting < lowestStart - Slack ? resting : null;
        }

        private static float TopOf(Collider collider) => ColliderShape.Of(collider)?.Top ?? collider.bounds.max.y;
    }
}
