#nullable disable
using System;
using System.Collections.Generic;
using System.Linq;
using StandIns;
using UnityEngine;
using UnityEngine.AI;

namespace StandIns
{
    /// <summary>A rectangle of a bake, in the bake's space. Its detail may rise and fall between its corners.</summary>
    public sealed class NavPolygon
    {
        public float MinX, MinZ, MaxX, MaxZ;
        public Func<float, float, float> Height;

        internal Vector3 At(float x, float z) => new Vector3(x, Height(x, z), z);
    }

    /// <summary>The NavMeshes that Unity's navigation holds: of every open scene, and those that scripts added.</summary>
    public static class Navigation
    {
        internal static readonly List<Placed> Added = new List<Placed>();

        public static List<(int Id, string Name)> AgentTypes { get; } = new List<(int, string)> { (0, "Humanoid"), (-334000983, "Ogre") };
        public static int Triangulations { get; internal set; }
        public static int AddedCount => Added.Count;

        // A surface adds its data while it is enabled, in edit mode too.
        internal static IEnumerable<Placed> OfScenes => OpenScene.All.Select(scene => scene.Navigation.m_NavMeshData).Where(data => data != null)
            .Select(data => new Placed { Data = data, Position = data.position, Rotation = data.rotation })
            .Concat(UnityLoop.Objects.SelectMany(o => o.GetComponents<Unity.AI.Navigation.NavMeshSurface>())
                .Where(surface => surface.isActiveAndEnabled && surface.navMeshData != null)
                .Select(surface => new Placed { Data = surface.navMeshData, Position = surface.transform.position, Rotation = surface.transform.rotation }));

        internal sealed class Placed
        {
            public NavMeshData Data;
            public Vector3 Position;
            public Quaternion Rotation;

            public Vector3 ToWorld(Vector3 local) => Position + Rotation * local;
        }
    }
}

namespace UnityEngine.AI
{
    public sealed class NavMeshSettings : Object
    {
        public NavMeshData m_NavMeshData;
    }

    public sealed class AutoOffMeshLinkData
    {
        public Vector3 m_Start, m_End;
        public byte m_LinkDirection;
    }

    public sealed partial class NavMeshData : Object
    {
        public readonly List<NavPolygon> Polygons = new List<NavPolygon>();
        public readonly List<AutoOffMeshLinkData> m_OffMeshLinks = new List<AutoOffMeshLinkData>();
        public readonly int m_AgentTypeID;

        public NavMeshData(int agentTypeID) => m_AgentTypeID = agentTypeID;

        public Vector3 position { get; set; }
        public Quaternion rotation { get; set; } = Quaternion.identity;
    }

    public partial struct NavMeshDataInstance
    {
        internal Navigation.Placed Placed;
    }

    public partial struct NavMeshTriangulation
    {
        public Vector3[] vertices;
        public int[] indices, areas;
    }

    public partial struct NavMeshHit
    {
        public Vector3 position { get; set; }
    }

    public partial struct NavMeshQueryFilter
    {
        public int areaMask { get; set; }
        public int agentTypeID { get; set; }
    }

    public partial struct NavMeshBuildSettings
    {
        public int agentTypeID { get; set; }
        public float agentRadius { get; set; }
        public float agentHeight { get; set; }
        public float agentClimb { get; set; }
    }

    public static partial class NavMesh
    {
        public const int AllAreas = ~0;

        static IEnumerable<Navigation.Placed> All => Navigation.OfScenes.Concat(Navigation.Added);

        public static int GetSettingsCount() => Navigation.AgentTypes.Count;
        public static NavMeshBuildSettings GetSettingsByIndex(int index) => GetSettingsByID(Navigation.AgentTypes[index].Id);
        public static string GetSettingsNameFromID(int agentTypeID) => Navigation.AgentTypes.Find(type => type.Id == agentTypeID).Name ?? "";

        public static NavMeshBuildSettings GetSettingsByID(int agentTypeID) =>
            new NavMeshBuildSettings { agentTypeID = agentTypeID, agentRadius = 0.5f, agentHeight = 2, agentClimb = 0.75f };

        public static NavMeshDataInstance AddNavMeshData(NavMeshData navMeshData, Vector3 position, Quaternion rotation)
        {
            Navigation.Added.Add(new Navigation.Placed { Data = navMeshData, Position = position, Rotation = rotation });
            return new NavMeshDataInstance { Placed = Navigation.Added[^1] };
        }

        public static void RemoveNavMeshData(NavMeshDataInstance handle) => Navigation.Added.Remove(handle.Placed);

        /// <summary>Of every NavMesh, by type of agent, and without the detail. Each polygon has vertices of its own.</summary>
        public static NavMeshTriangulation CalculateTriangulation()
        {
            Navigation.Triangulations++;
            Vector3[] vertices = All.OrderBy(placed => placed.Data.m_AgentTypeID).SelectMany(placed => placed.Data.Polygons
                .SelectMany(p => new[] { p.At(p.MinX, p.MinZ), p.At(p.MinX, p.MaxZ), p.At(p.MaxX, p.MaxZ), p.At(p.MaxX, p.MinZ) })
                .Select(placed.ToWorld)).ToArray();
            int[] indices = Enumerable.Range(0, vertices.Length / 4).SelectMany(quad => new[] { 0, 1, 2, 0, 2, 3 }.Select(corner => 4 * quad + corner)).ToArray();
            return new NavMeshTriangulation { vertices = vertices, indices = indices, areas = new int[indices.Length / 3] };
        }

        /// <summary>It prefers a point straight above or below, and gives the detail's height.</summary>
        public static bool SamplePosition(Vector3 sourcePosition, out NavMeshHit hit, float maxDistance, NavMeshQueryFilter filter)
        {
            (bool Aside, float Distance) best = (true, float.MaxValue);
            hit = default;
            foreach (Navigation.Placed placed in All.Where(placed => placed.Data.m_AgentTypeID == filter.agentTypeID && filter.areaMask != 0))
            {
                Vector3 local = Quaternion.Inverse(placed.Rotation) * (sourcePosition - placed.Position);
                foreach (NavPolygon p in placed.Data.Polygons)
                {
                    Vector3 point = p.At(Math.Clamp(local.x, p.MinX, p.MaxX), Math.Clamp(local.z, p.MinZ, p.MaxZ));
                    (bool Aside, float Distance) rank = (point.x != local.x || point.z != local.z, (point - local).magnitude);
                    if (rank.Distance <= maxDistance && rank.CompareTo(best) < 0) (best, hit) = (rank, new NavMeshHit { position = placed.ToWorld(point) });
                }
            }
            return best.Distance <= maxDistance;
        }
    }

    public sealed partial class OffMeshLink : Behaviour
    {
        public bool activated { get; set; } = true;
        public bool biDirectional { get; set; } = true;
        public int area { get; set; } = 2;
        public Transform startTransform { get; set; }
        public Transform endTransform { get; set; }
    }

    public enum NavMeshObstacleShape { Capsule, Box }

    public sealed partial class NavMeshObstacle : Behaviour
    {
        public NavMeshObstacleShape shape { get; set; } = NavMeshObstacleShape.Box;
        public bool carving { get; set; }
        public Vector3 center { get; set; }
        public Vector3 size { get; set; } = Vector3.one;
        public float radius => size.x / 2;
        public float height => size.y;
    }

    /// <summary>As NavMeshComponents has it. Version 1 of the package has the same members.</summary>
    public class NavMeshLink : MonoBehaviour
    {
        public int agentTypeID { get; set; }
        public Vector3 startPoint { get; set; } = new Vector3(0, 0, -2.5f);
        public Vector3 endPoint { get; set; } = new Vector3(0, 0, 2.5f);
        public float width { get; set; }
        public bool bidirectional { get; set; } = true;
        public int area { get; set; }
    }
}

// Version 2 of the AI Navigation package.
namespace Unity.AI.Navigation
{
    public class NavMeshSurface : MonoBehaviour
    {
        public int agentTypeID { get; set; }
        public NavMeshData navMeshData { get; set; }
    }

    public class NavMeshLink : MonoBehaviour
    {
        public int agentTypeID { get; set; }
        public Vector3 startPoint { get; set; } = new Vector3(0, 0, -2.5f);
        public Vector3 endPoint { get; set; } = new Vector3(0, 0, 2.5f);
        public Transform startTransform { get; set; }
        public Transform endTransform { get; set; }
        public float width { get; set; }
        public bool bidirectional { get; set; } = true;
        public bool activated { get; set; } = true;
        public int area { get; set; }
    }
}
