#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace GasMirror.Editor
{
    /// <summary>Quickhull, on a grid of integers so that no test of a side is in doubt. Unity does not tell the hull of a convex collider.</summary>
    internal sealed class ConvexHull
    {
        /// <summary>Cells along each side of the points' box. A volume then fits in a long.</summary>
        private const int Cells = 1 << 19;

        private readonly (long X, long Y, long Z)[] points;
        private readonly List<Face> faces = new List<Face>();

        private ConvexHull(Vector3[] vertices)
        {
            Bounds box = Surface.BoxAround(vertices);
            points = Array.ConvertAll(vertices, v => (Cell(v.x - box.min.x, box.size.x), Cell(v.y - box.min.y, box.size.y), Cell(v.z - box.min.z, box.size.z)));

            static long Cell(double offset, double size) => size > 0 ? (long)Math.Round(offset / size * Cells) : 0;
        }

        /// <summary>Returns three indexes for each triangle, or null if the points lie in one plane.</summary>
        public static List<int>? Of(Vector3[] vertices)
        {
            var hull = new ConvexHull(vertices);
            if (!hull.Begin()) return null;
            while (hull.faces.Find(face => face.Outside.Count > 0) is Face face) hull.Grow(Best(face.Outside, point => hull.Height(face, point)));
            return hull.faces.SelectMany(face => new[] { face.A, face.B, face.C }).ToList();
        }

        /// <summary>Makes a first tetrahedron.</summary>
        private bool Begin()
        {
            List<int> all = Enumerable.Range(0, points.Length).ToList();
            int b = Best(all, point => Length(Between(0, point)));
            int c = Best(all, point => Length(FaceOf(0, b, point).Normal));
            Face bottom = FaceOf(0, b, c);
            int top = Best(all, point => Math.Abs(Height(bottom, point)));
            if (Height(bottom, top) == 0) return false;
            if (Height(bottom, top) > 0) (b, c) = (c, b);
            Add(new List<Face> { FaceOf(0, b, c), FaceOf(b, 0, top), FaceOf(c, b, top), FaceOf(0, c, top) }, all);
            return true;

            static long Length((long X, long Y, long Z) v) => Math.Abs(v.X) + Math.Abs(v.Y) + Math.Abs(v.Z);
        }

        /// <summary>Replaces the faces that a point sees by a fan from it to their rim.</summary>
        private void Grow(int apex)
        {
            List<Face> seen = faces.FindAll(face => Height(face, apex) > 0);
            faces.RemoveAll(new HashSet<Face>(seen).Contains);
            List<(int From, int To)> edges = seen.SelectMany(face => new[] { (face.A, face.B), (face.B, face.C), (face.C, face.A) }).ToList();
            var inner = new HashSet<(int, int)>(edges.Select(edge => (edge.To, edge.From)));
            List<Face> fan = edges.Where(edge => !inner.Contains(edge)).Select(edge => FaceOf(edge.From, edge.To, apex)).ToList();
            Add(fan, seen.SelectMany(face => face.Outside));
        }

        private void Add(List<Face> added, IEnumerable<int> loose)
        {
            foreach (int point in loose) added.Find(face => Height(face, point) > 0)?.Outside.Add(point);
            faces.AddRange(added);
        }

        private Face FaceOf(int a, int b, int c)
        {
            (long X, long Y, long Z) u = Between(a, b), v = Between(a, c);
            return new Face { A = a, B = b, C = c, Normal = (u.Y * v.Z - u.Z * v.Y, u.Z * v.X - u.X * v.Z, u.X * v.Y - u.Y * v.X) };
        }

        private long Height(Face face, int point)
        {
            (long x, long y, long z) = Between(face.A, point);
            return x * face.Normal.X + y * face.Normal.Y + z * face.Normal.Z;
        }

        private (long X, long Y, long Z) Between(int from, int to) =>
            (points[to].X - points[from].X, points[to].Y - points[from].Y, points[to].Z - points[from].Z);

        private static int Best(List<int> candidates, Func<int, long> score) => candidates.Aggregate((best, next) => score(next) > score(best) ? next : best);

        private sealed class Face
        {
            public readonly List<int> Outside = new List<int>();
            public int A, B, C;
            public (long X, long Y, long Z) Normal;
        }
    }
}
