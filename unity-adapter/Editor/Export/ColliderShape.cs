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

        public Bounds Bounds => new Bounds(center, new Vector3(Reach(Vector3.right), Rise, Reach(Vector3.forward)) * 2);

        private float Rise => Reach(Vector3.up);

        /// <summary>Returns null for any other kind of collider.</summary>
        public static ColliderShape? Of(Collider collider) =>
            Of(collider, collider.transform.TransformPoint, collider.transform.rotation, collider.transform.lossyScale);

        /// <summary>The same, for a collider that stands somewhere else than its object.</summary>
        public static ColliderShape? Of(Collider collider, Func<Vector3, Vector3> toWorld, Quaternion rotation, Vector3 scale) => collider switch
        {
            BoxCollider box => Box(toWorld(box.center), rotation, scale, box.size),
            SphereCollider sphere => Sphere(toWorld(sphere.center), scale, sphere.radius),
            CapsuleCollider capsule => Capsule(toWorld(capsule.center), rotation, scale, capsule.radius, capsule.height, capsule.direction),
            _ => null,
        };

        public static ColliderShape Box(Vector3 center, Quaternion rotation, Vector3 scale, Vector3 size) =>
            new ColliderShape(center, rotation, Abs(Vector3.Scale(size, scale)) * 0.5f, 0);

        public static ColliderShape Capsule(Vector3 center, Quaternion rotation, Vector3 scale, float radius, float height, int direction)
        {
            scale = Abs(scale);
            // The game files' capsule lies along its own y axis.
            (float along, float across, Quaternion turn) = direction switch
            {
                0 => (scale.x, Math.Max(scale.y, scale.z), Quaternion.Euler(0, 0, 90)),
                1 => (scale.y, Math.Max(scale.x, scale.z), Quaternion.identity),
                _ => (scale.z, Math.Max(scale.x, scale.y), Quaternion.Euler(90, 0, 0)),
            };
            float r = Radius(radius * across);
            var axis = new Vector3(0, Math.Max(Math.Abs(height) * along / 2 - r, 0), 0);
            return new ColliderShape(center, rotation * turn, axis, r);
        }

        /// <summary>The greatest dot product of any of its points with a unit vector.</summary>
        public float Farthest(Vector3 direction) => Vector3.Dot(center, direction) + Reach(direction);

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

        private static ColliderShape Sphere(Vector3 center, Vector3 scale, float radius)
        {
            scale = Abs(scale);
            float largest = Math.Max(scale.x, Math.Max(scale.y, scale.z));
            return new ColliderShape(center, Quaternion.identity, Vector3.zero, Radius(radius * largest));
        }

        private float Reach(Vector3 direction) => Vector3.Dot(Abs(Quaternion.Inverse(rotation) * direction), half) + radius;

        private static float Radius(float scaled) => Math.Max(Math.Abs(scaled), LeastRadius);

        private static Vector3 Abs(Vector3 v) => new Vector3(Math.Abs(v.x), Math.Abs(v.y), Math.Abs(v.z));
    }
}
