#nullable enable
using System;
using System.Linq;
using UnityEngine;

namespace GasMirror.Editor
{
    /// <summary>A box, sphere or capsule collider in world space, scaled as Unity's physics scales it.</summary>
    internal sealed class ColliderShape
    {
        private const float LeastRadius = 0.0001f;

        private readonly Vector3 center;
        private readonly Quaternion rotation;

        // Every kind is the points within radius of a box. A capsule's box is its axis, and a sphere's is a point.
        private readonly Vector3 half;
        private readonly float radius;

        private ColliderShape(Vector3 center, Quaternion rotation, Vector3 half, float radius)
        {
            this.center = center;
            this.rotation = rotation;
            this.half = half;
            this.radius = radius;
        }

        /// <summary>The height of its highest point.</summary>
        public float Top => center.y + Rise;

        /// <summary>The height of its lowest point.</summary>
        public float Bottom => center.y - Rise;

        // A float would lose a short axis beside a large radius.
        private double CapsuleHeight => Math.Min(2 * ((double)half.y + radius), Limits.Extent);

        private float Rise
        {
            get
            {
                Vector3 up = Abs(Quaternion.Inverse(rotation) * Vector3.up);
                return up.x * half.x + up.y * half.y + up.z * half.z + radius;
            }
        }

        /// <summary>Returns null for any other kind of collider.</summary>
        public static ColliderShape? Of(Collider collider)
        {
            Transform t = collider.transform;
            Vector3 scale = Abs(t.lossyScale);
            switch (collider)
            {
                case BoxCollider box:
                    return new ColliderShape(t.TransformPoint(box.center), t.rotation, Vector3.Scale(Abs(box.size), scale) * 0.5f, 0);
                case SphereCollider sphere:
                    float largest = Math.Max(scale.x, Math.Max(scale.y, scale.z));
                    return new ColliderShape(t.TransformPoint(sphere.center), Quaternion.identity, Vector3.zero, Radius(sphere.radius * largest));
                case CapsuleCollider capsule:
                    // The game files' capsule lies along its own y axis.
                    (float along, float across, Quaternion turn) = capsule.direction switch
                    {
                        0 => (scale.x, Math.Max(scale.y, scale.z), Quaternion.Euler(0, 0, 90)),
                        1 => (scale.y, Math.Max(scale.x, scale.z), Quaternion.identity),
                        _ => (scale.z, Math.Max(scale.x, scale.y), Quaternion.Euler(90, 0, 0)),
                    };
                    float r = Radius(capsule.radius * across);
                    var axis = new Vector3(0, Math.Max(Math.Abs(capsule.height) * along / 2 - r, 0), 0);
                    return new ColliderShape(t.TransformPoint(capsule.center), t.rotation * turn, axis, r);
                default:
                    return null;
            }
        }

        /// <param name="path">Names the collider if it is past a limit.</param>
        public string ToYaml(string path)
        {
            // A shorter axis could round to a height below twice the radius.
            bool round = radius > 0 && half.y < 0.001f;
            Limits.Within(round ? Vector3.one * radius : (half + Vector3.one * radius) * 2, "collider's size", path);
            string shape = radius == 0 ? "box: " + Yaml.Vector(half * 2)
                : round ? "sphere: " + Yaml.Number(radius)
                : $"capsule: {{radius: {Yaml.Number(radius)}, height: {Yaml.Number(CapsuleHeight)}}}";
            return Yaml.Map(Yaml.Place(center, round ? Quaternion.identity : rotation, path).Prepend(shape));
        }

        private static float Radius(float scaled) => Math.Max(Math.Abs(scaled), LeastRadius);

        private static Vector3 Abs(Vector3 v) => new Vector3(Math.Abs(v.x), Math.Abs(v.y), Math.Abs(v.z));
    }
}
