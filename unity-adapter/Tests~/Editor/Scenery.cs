using System.Globalization;
using GasMirror.Editor;
using StandIns;
using Unity.AI.Navigation;
using UnityEngine;
using static GasMirror.Tests.EditorProject;
using NavMeshData = UnityEngine.AI.NavMeshData;

namespace GasMirror.Tests;

/// <summary>Makes the meshes, terrains and NavMeshes of a test's scenes.</summary>
internal static class Scenery
{
    /// <summary>A unit cube, with vertices for each side, as Unity's has.</summary>
    public static Mesh Cube()
    {
        Vector3[] axes = [Vector3.right, Vector3.up, Vector3.forward];
        (int, int)[] square = [(-1, -1), (-1, 1), (1, 1), (1, -1)];
        Vector3[] corners = [.. Enumerable.Range(0, 6).SelectMany(side => square.Select(at =>
            (axes[side % 3] * (side < 3 ? 1 : -1) + axes[(side + 1) % 3] * at.Item1 + axes[(side + 2) % 3] * at.Item2) * 0.5f))];
        return MeshOf(corners, MeshTopology.Quads);
    }

    public static Mesh Plane() => MeshOf([new(-5, 0, -5), new(-5, 0, 5), new(5, 0, 5), new(5, 0, -5)], MeshTopology.Quads);

    public static Mesh MeshOf(Vector3[] corners, MeshTopology topology = MeshTopology.Triangles)
    {
        var mesh = new Mesh { vertices = corners };
        mesh.SetIndices([.. Enumerable.Range(0, corners.Length)], topology, 0);
        return mesh;
    }

    public static MeshCollider Rock(string name, Vector3 at, Mesh? mesh = null, Component? parent = null)
    {
        MeshCollider rock = Place<MeshCollider>(name, at, parent: parent);
        rock.sharedMesh = mesh ?? Cube();
        return rock;
    }

    /// <param name="height">From x and z on the terrain.</param>
    public static TerrainData Land(int samples, Vector3 size, Func<float, float, float> height)
    {
        var heights = new float[samples, samples];
        for (int z = 0; z < samples; z++)
        {
            for (int x = 0; x < samples; x++) heights[z, x] = height(x * size.x / (samples - 1), z * size.z / (samples - 1)) / size.y;
        }
        var data = new TerrainData { heightmapResolution = samples, size = size };
        data.SetHeights(0, 0, heights);
        return data;
    }

    public static NavPolygon Floor(float minX, float minZ, float maxX, float maxZ, float y = 0) =>
        new() { MinX = minX, MinZ = minZ, MaxX = maxX, MaxZ = maxZ, Height = (_, _) => y };

    public static NavMeshData Bake(params NavPolygon[] polygons) => Bake(0, polygons);

    public static NavMeshData Bake(int agentType, params NavPolygon[] polygons)
    {
        var data = new NavMeshData(agentType);
        data.Polygons.AddRange(polygons);
        return data;
    }

    public static NavMeshSurface Walkable(NavMeshData data, Vector3 at = default, float yaw = 0)
    {
        NavMeshSurface surface = Place<NavMeshSurface>("NavMesh", at, new(0, yaw, 0));
        (surface.navMeshData, surface.agentTypeID) = (data, data.m_AgentTypeID);
        return surface;
    }

    public static string LevelPath(this EditorProject project, string name) => Path.Combine(project.Game, LevelFile.Folder, name + ".obj");

    public static Obj Level(this EditorProject project, string name) => new(File.ReadAllText(project.LevelPath(name)));
}

/// <summary>An OBJ file as the exporter writes it.</summary>
internal sealed class Obj
{
    public readonly List<Vector3> Vertices = [];
    public readonly List<Vector3[]> Triangles = [];
    public readonly List<string> Links = [];

    public Obj(string text)
    {
        foreach (string[] words in text.Split('\n').Select(line => line.Split(' ')))
        {
            if (words[0] == "v") Vertices.Add(new(Number(words[1]), Number(words[2]), Number(words[3])));
            if (words[0] == "f") Triangles.Add([.. words[1..].Select(Vertex)]);
            if (words[0] == "l") Links.Add(string.Join(" > ", words[1..].Select(Vertex).Select(Yaml.Vector)));
        }

        static float Number(string word) => float.Parse(word, CultureInfo.InvariantCulture);
        Vector3 Vertex(string word) => Vertices[int.Parse(word) - 1];
    }

    /// <summary>Seen from above.</summary>
    public double Area => Triangles.Sum(t => Math.Abs(Turn(t[0], t[1], t[2].x, t[2].z)) / 2);

    /// <summary>The sides that only one triangle has.</summary>
    public IEnumerable<(Vector3 From, Vector3 To)> Rim => Triangles
        .SelectMany(t => new[] { (t[0], t[1]), (t[1], t[2]), (t[2], t[0]) })
        .GroupBy(side => (side.Item1.x, side.Item1.y, side.Item1.z).CompareTo((side.Item2.x, side.Item2.y, side.Item2.z)) < 0 ? side : (side.Item2, side.Item1))
        .Where(sides => sides.Count() == 1).Select(sides => sides.Key);

    /// <summary>Of the triangles above and below a point, from the lowest.</summary>
    public List<double> Heights(double x, double z)
    {
        var heights = new List<double>();
        foreach (Vector3[] t in Triangles)
        {
            double a = Turn(t[1], t[2], x, z), b = Turn(t[2], t[0], x, z), c = Turn(t[0], t[1], x, z), sum = a + b + c;
            if (sum != 0 && a / sum >= 0 && b / sum >= 0 && c / sum >= 0) heights.Add(Math.Round((a * t[0].y + b * t[1].y + c * t[2].y) / sum, 4));
        }
        return [.. heights.Distinct().Order()];
    }

    private static double Turn(Vector3 from, Vector3 to, double x, double z) => ((double)to.x - from.x) * (z - from.z) - ((double)to.z - from.z) * (x - from.x);
}
