#nullable enable
using System.Collections.Generic;
using UnityEngine;

namespace GasMirror.Editor
{
    /// <summary>A collider that becomes triangles. It holds nothing of Unity's, and so outlasts its scene.</summary>
    internal abstract class Surface
    {
        protected Surface(Collider collider) => Owner = SceneContents.Describe(collider.transform);

        /// <summary>Names it in a message.</summary>
        public string Owner { get; }

        /// <summary>In world space.</summary>
        public Bounds Bounds { get; protected set; }

        public static Bounds BoxAround(IReadOnlyList<Vector3> points)
        {
            (Vector3 min, Vector3 max) = (points[0], points[0]);
            foreach (Vector3 point in points) (min, max) = (Vector3.Min(min, point), Vector3.Max(max, point));
            return new Bounds((min + max) * 0.5f, max - min);
        }

        /// <summary>Adds all that its triangles are made from.</summary>
        public abstract void AddTo(Fingerprint sources);
    }
}
