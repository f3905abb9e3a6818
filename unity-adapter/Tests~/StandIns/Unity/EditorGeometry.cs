#nullable disable
using System;
using System.Collections.Generic;
using StandIns;

namespace UnityEngine
{
    public partial struct Vector3
    {
        public static Vector3 Min(Vector3 lhs, Vector3 rhs) => new Vector3(MathF.Min(lhs.x, rhs.x), MathF.Min(lhs.y, rhs.y), MathF.Min(lhs.z, rhs.z));
        public static Vector3 Max(Vector3 lhs, Vector3 rhs) => new Vector3(MathF.Max(lhs.x, rhs.x), MathF.Max(lhs.y, rhs.y), MathF.Max(lhs.z, rhs.z));
    }

    public partial struct Bounds
    {
        public Bounds(Vector3 center, Vector3 size) => (this.center, this.size) = (center, size);

        public Vector3 center { get; }
        public Vector3 size { get; }
        public Vector3 min => center - size * 0.5f;
        public Vector3 max => center + size * 0.5f;
    }

    public partial struct Matrix4x4
    {
        internal Vector3 X, Y, Z, Origin;

        public Vector3 MultiplyPoint3x4(Vector3 point) => X * point.x + Y * point.y + Z * point.z + Origin;
    }

    public partial class Transform
    {
        public Matrix4x4 localToWorldMatrix => new Matrix4x4 { X = Axis(Vector3.right), Y = Axis(Vector3.up), Z = Axis(Vector3.forward), Origin = position };

        Vector3 Axis(Vector3 v)
        {
            Vector3 outer = localRotation * Vector3.Scale(localScale, v);
            return above is null ? outer : above.Axis(outer);
        }
    }

    public enum MeshTopology { Triangles = 0, Quads = 2, Lines = 3, LineStrip = 4, Points = 5 }

    public sealed partial class Mesh : Object
    {
        readonly Dictionary<int, (int[] Indices, MeshTopology Topology)> parts = new Dictionary<int, (int[], MeshTopology)>();
        Vector3[] points = Array.Empty<Vector3>();

        public bool isReadable { get; private set; } = true;
        public int subMeshCount { get; set; } = 1;
        public Vector3[] vertices { get => Read(points); set => points = (Vector3[])value.Clone(); }

        public void UploadMeshData(bool markNoLongerReadable) => isReadable &= !markNoLongerReadable;
        public void SetIndices(int[] indices, MeshTopology topology, int submesh) => parts[submesh] = (indices, topology);
        public int[] GetIndices(int submesh) => Read(parts.GetValueOrDefault(submesh).Indices ?? Array.Empty<int>());
        public MeshTopology GetTopology(int submesh) => parts.GetValueOrDefault(submesh).Topology;

        // Only a running game is kept from a mesh that is not readable.
        T[] Read<T>(T[] data)
        {
            if (isReadable || !UnityLoop.Playing) return (T[])data.Clone();
            Debug.LogError("Not allowed to access the mesh (isReadable is false)");
            return Array.Empty<T>();
        }
    }

    public sealed partial class TreePrototype
    {
        public GameObject prefab { get; set; }
    }

    public partial struct TreeInstance
    {
        public Vector3 position;
        public float widthScale, heightScale, rotation;
        public int prototypeIndex;
    }

    public sealed partial class TerrainData : Object
    {
        /// <summary>A height is stored as one of so many steps.</summary>
        const float Steps = 32766;

        float[,] heights = new float[33, 33];
        bool[,] holes = new bool[32, 32];

        public Vector3 size { get; set; }
        public int holesResolution => heightmapResolution - 1;
        public TreePrototype[] treePrototypes { get; set; } = Array.Empty<TreePrototype>();
        public TreeInstance[] treeInstances { get; set; } = Array.Empty<TreeInstance>();

        public int heightmapResolution
        {
            get => heights.GetLength(0);
            set => (heights, holes) = (new float[value, value], new bool[value - 1, value - 1]);
        }

        // Each array goes by y and then x. In those of holes, true is the surface.
        public float[,] GetHeights(int xBase, int yBase, int width, int height) => Copy(heights, xBase, yBase, new float[height, width], 0, 0, width, height, h => h);
        public bool[,] GetHoles(int xBase, int yBase, int width, int height) => Copy(holes, xBase, yBase, new bool[height, width], 0, 0, width, height, hole => !hole);

        public void SetHeights(int xBase, int yBase, float[,] heights) =>
            Copy(heights, 0, 0, this.heights, xBase, yBase, heights.GetLength(1), heights.GetLength(0), h => MathF.Round(Mathf.Clamp01(h) * Steps) / Steps);

        public void SetHoles(int xBase, int yBase, bool[,] holes) =>
            Copy(holes, 0, 0, this.holes, xBase, yBase, holes.GetLength(1), holes.GetLength(0), surface => !surface);

        static T[,] Copy<T>(T[,] from, int fromX, int fromY, T[,] to, int toX, int toY, int width, int height, Func<T, T> convert)
        {
            for (int y = 0; y < height; y++)
                for (int x = 0; x < width; x++)
                    to[toY + y, toX + x] = convert(from[fromY + y, fromX + x]);
            return to;
        }
    }
}
