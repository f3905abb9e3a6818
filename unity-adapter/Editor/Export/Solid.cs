#nullable enable
using UnityEngine;

namespace GasMirror.Editor
{
    /// <summary>What is kept of a still collider once its scene is closed.</summary>
    internal sealed class Solid
    {
        public readonly string Path, Kind;

        /// <summary>Null unless it can be a wall.</summary>
        public readonly ColliderShape? Shape;

        /// <summary>Its name in <see cref="Uses"/>, if it has one.</summary>
        public readonly string? Feature;
        public readonly float Top;

        public Solid(Collider collider)
        {
            Path = SceneContents.PathOf(collider.transform);
            Kind = collider.GetType().Name;
            Shape = ColliderShape.Of(collider);
            Feature = Shape == null ? Uses.FeatureOf(collider) : null;
            Top = Shape?.Top ?? collider.bounds.max.y;
        }
    }
}
