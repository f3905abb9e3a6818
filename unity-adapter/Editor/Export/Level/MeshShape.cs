#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace GasMirror.Editor
{
    /// <summary>A mesh in its own space, read once for all the colliders that share it.</summary>
    internal sealed class MeshShape
    {
        public readonly Bounds Bounds;
        public readonly string Hash;

        private readonly Vector3[] vertices;
        private readonly int[] corners;
        private (Vector3[], int[])? own, hull;

        private MeshShape(Vector3[] vertices, int[] corners)
        {
            this.vertices = vertices;
            this.corners = corners;
            Bounds = Surface.BoxAround(vertices);
            Hash = new Fingerprint().Add(vertices).Add(corners).ToString();
        }

        /// <summary>Returns null for a mesh with no faces. Outside Play, the editor reads a mesh whatever its Read/Write setting.</summary>
        public static MeshShape? Of(Mesh mesh)
        {
            int[] corners = Enumerable.Range(0, mesh.subMeshCount).SelectMany(part => Corners(mesh, part)).ToArray();
            return corners.Length > 0 ? new MeshShape(mesh.vertices, corners) : null;
        }

        /// <summary>Each point comes once, where a mesh repeats it for each normal and texture seam.</summary>
        public (Vector3[] Points, int[] Corners) Triangles(bool convex) => convex
            ? hull ??= Welded(ConvexHull.Of(vertices)?.ToArray() ?? corners)
            : own ??= Welded(corners);

        private (Vector3[], int[]) Welded(int[] indexes)
        {
            var points = new List<Vector3>();
            var numbers = new Dictionary<(float, float, float), int>();
            int[] welded = Array.ConvertAll(indexes, index =>
            {
                Vector3 v = vertices[index];
                if (numbers.TryAdd((v.x, v.y, v.z), points.Count)) points.Add(v);
                return numbers[(v.x, v.y, v.z)];
            });
            return (points.ToArray(), welded);
        }

        private static IEnumerable<int> Corners(Mesh mesh, int part)
        {
            int[] indexes = mesh.GetIndices(part);
            return mesh.GetTopology(part) switch
            {
                MeshTopology.Triangles => indexes,
                MeshTopology.Quads => Enumerable.Range(0, indexes.Length / 4).SelectMany(quad => Halves(4 * quad)),
                _ => Array.Empty<int>(),
            };

            int[] Halves(int at) => new[] { indexes[at], indexes[at + 1], indexes[at + 2], indexes[at], indexes[at + 2], indexes[at + 3] };
        }
    }
}
