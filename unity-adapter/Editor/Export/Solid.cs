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

        /// <summary>Null unless it is a mesh or a terrain.</summary>
        public readonly Surface? Surface;
        public readonly Bounds Bounds;

        public Solid(Collider collider, Surface? surface)
        {
            Path = SceneContents.PathOf(collider.transform);
            Kind = collider.GetType().Name;
            Shape = ColliderShape.Of(collider);
            Surface = surface;
            Bounds = Shape?.Bounds ?? surface?.Bounds ?? collider.bounds;
        }

        /// <summary>Of a tree, which is no object of the scene.</summary>
        public Solid(string path, ColliderShape shape)
        {
            Path = path;
            Kind = "tree";
            Shape = shape;
            Bounds = shape.Bounds;
        }

        public float Top => Shape?.Top ?? Bounds.max.y;

        public float Bottom => Shape?.Bottom ?? Bounds.min.y;

        /// <summary>Whether the server can have it.</summary>
        public bool IsKnown => Shape != null || Surface != null;
    }
}
