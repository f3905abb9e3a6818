#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace GasMirror.Editor
{
    /// <summary>A terrain collider's heightmap. Unity neither turns nor scales a terrain with its object.</summary>
    internal sealed class TerrainSurface : Surface
    {
        private readonly Vector3 origin, size;
        private readonly float[,] heights;
        private readonly bool[,] solid;

        /// <param name="collider">Gives its place.</param>
        /// <param name="size">Its width, its length, and the height that 1 stands for.</param>
        /// <param name="heights">From 0 to 1, by z and x.</param>
        /// <param name="solid">By z and x, whether a cell is no hole.</param>
        public TerrainSurface(Collider collider, Vector3 size, float[,] heights, bool[,] solid) : base(collider)
        {
            origin = collider.transform.position;
            this.size = size;
            this.heights = heights;
            this.solid = solid;
            float low = float.MaxValue, high = float.MinValue;
            foreach (float height in heights)
            {
                if (height < low) low = height;
                if (height > high) high = height;
            }
            Bounds = BoxAround(new[] { origin + new Vector3(0, low * size.y, 0), origin + new Vector3(size.x, high * size.y, size.z) });
        }

        public override void AddTo(Fingerprint sources) => sources.Add(origin, size).Add(heights).Add(solid);

        /// <summary>See <see cref="Heightmap.Simplify"/>. The error is in Unity's units.</summary>
        public List<(int X, int Z)>? Simplify(float error, int mostTriangles) =>
            Heightmap.Simplify(heights, HasHoles() ? solid : null, error / Math.Abs(size.y), mostTriangles);

        public void Write(ObjWriter obj, List<(int X, int Z)> corners)
        {
            List<(int X, int Z)> samples = corners.Distinct().ToList();
            var numbers = Enumerable.Range(0, samples.Count).ToDictionary(number => samples[number]);
            obj.AddMesh(samples.Select(Point), corners.ConvertAll(corner => numbers[corner]), Owner);
        }

        private Vector3 Point((int X, int Z) sample)
        {
            float cells = heights.GetLength(0) - 1;
            return origin + Vector3.Scale(size, new Vector3(sample.X / cells, heights[sample.Z, sample.X], sample.Z / cells));
        }

        private bool HasHoles()
        {
            foreach (bool cell in solid)
            {
                if (!cell) return true;
            }
            return false;
        }
    }
}
