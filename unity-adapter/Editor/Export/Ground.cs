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
        private readonly float level;

        /// <summary>A height that the server would not work out from the starts.</summary>
        private readonly float? stated;

        /// <summary>Whether the colliders carry the players, and the flat ground only lies under it all.</summary>
        private readonly bool uneven;

        /// <param name="scene">Gives the colliders and the starts.</param>
        /// <param name="level">What stands in for the lowest start in a scene with none.</param>
        /// <param name="pivot">The players' <see cref="PivotHeight"/>.</param>
        /// <param name="withSurfaces">Whether meshes and terrain are exported.</param>
        public Ground(SceneEntry scene, float level, float? pivot, bool withSurfaces)
        {
            level = this.level = scene.LowestStart ?? level;
            floors = scene.Solids.Where(solid => solid.Top <= level + Slack).ToList();
            List<Solid> surfaces = scene.Solids.FindAll(solid => withSurfaces && solid.Surface != null);
            float? resting = floors.Max(floor => (float?)floor.Top) + pivot;
            uneven = surfaces.Exists(surface => LeadsDown(surface, scene.Starts));
            if (uneven)
            {
                floors.Clear();
                Height = surfaces.Min(surface => surface.Bottom);
                if (scene.LowestStart == null) stated = Height;
                return;
            }
            if (resting < level - Slack) stated = resting;
            else if (scene.LowestStart == null && floors.Count > 0 && level != 0) stated = level;
            Height = stated ?? scene.LowestStart;
        }

        /// <summary>The height that the server will have, if any.</summary>
        public float? Height { get; }

        /// <summary>The height to export, unless the server's default is right: the lowest start, or the bottom of the solids if that is lower.</summary>
        public float? Stated(List<Solid> exported)
        {
            bool wouldSink = !uneven && exported.Exists(solid => solid.Surface != null && solid.Bottom < Height);
            return wouldSink ? Height : stated;
        }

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
            bool maySink = lowestGround < (Height ?? level);
            return floors.Where(floor => !(maySink && floor.IsKnown && floor.Top > lowestGround + Slack)).ToList();
        }

        /// <summary>Whether players can walk on it to below the starts: it is uneven, they start on it or it is a terrain, and no floor covers it.</summary>
        private bool LeadsDown(Solid surface, List<Vector3> starts)
        {
            bool dips = surface.Bottom < level - Slack;
            bool walkedOn = surface.Surface is TerrainSurface
                ? surface.Top > surface.Bottom + Slack
                : surface.Top > level + Slack && starts.Exists(start => Spans(surface.Bounds, start));
            if (!dips || !walkedOn) return false;
            List<Vector3> cover = floors.Where(floor => floor != surface && floor.Top > surface.Bottom)
                .SelectMany(floor => new[] { floor.Bounds.min, floor.Bounds.max }).ToList();
            if (cover.Count == 0) return true;
            Bounds covered = Surface.BoxAround(cover);
            return !Spans(covered, surface.Bounds.min) || !Spans(covered, surface.Bounds.max);
        }

        /// <summary>Seen from above.</summary>
        private static bool Spans(Bounds box, Vector3 point) =>
            point.x >= box.min.x - Slack && point.x <= box.max.x + Slack && point.z >= box.min.z - Slack && point.z <= box.max.z + Slack;
    }
}
