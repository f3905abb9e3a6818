#nullable enable
#if GASMIRROR_AI
using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;
using UnityEngine.AI;

namespace GasMirror.Editor
{
    /// <summary>
    /// Some bakes, added to Unity's navigation once more, far overhead. Unity answers only for all the NavMeshes of all open
    /// scenes at once, as doors and other obstacles have carved them. Up there these are alone and whole, and no scene is changed.
    /// </summary>
    internal sealed class NavCopy : IDisposable
    {
        /// <summary>A float still holds such a height to half a millimetre.</summary>
        private static readonly Vector3 Lift = new Vector3(0, 4096, 0);

        /// <summary>How far up and down the floor is sought. The long search is slow.</summary>
        private static readonly float[] Reaches = { 1, 32 };

        private const float MostAside = 0.02f;

        private readonly HashSet<(Vector3, Vector3, Vector3)> others = new HashSet<(Vector3, Vector3, Vector3)>(AllTriangles());
        private readonly List<NavMeshDataInstance> instances;
        private readonly NavMeshQueryFilter filter;

        public NavCopy(List<NavBake> bakes, int agentType)
        {
            filter = new NavMeshQueryFilter { agentTypeID = agentType, areaMask = NavMesh.AllAreas };
            instances = bakes.ConvertAll(bake => NavMesh.AddNavMeshData(bake.Data, bake.Position + Lift, bake.Rotation));
        }

        public IEnumerable<(Vector3 A, Vector3 B, Vector3 C)> Triangles =>
            AllTriangles().Where(triangle => !others.Contains(triangle)).Select(t => (t.A - Lift, t.B - Lift, t.C - Lift));

        /// <summary>Unity prefers a point straight above or below to a nearer one aside.</summary>
        public Vector3? Nearest(Vector3 point, float reach) =>
            NavMesh.SamplePosition(point + Lift, out NavMeshHit hit, reach, filter) ? hit.position - Lift : (Vector3?)null;

        public float? HeightNear(Vector3 point)
        {
            foreach (float reach in Reaches)
            {
                if (Nearest(point, reach) is Vector3 floor && Math.Abs(floor.x - point.x) + Math.Abs(floor.z - point.z) <= MostAside) return floor.y;
            }
            return null;
        }

        public void Dispose() => instances.ForEach(NavMesh.RemoveNavMeshData);

        private static IEnumerable<(Vector3 A, Vector3 B, Vector3 C)> AllTriangles()
        {
            NavMeshTriangulation all = NavMesh.CalculateTriangulation();
            return Enumerable.Range(0, all.areas.Length).Where(i => all.areas[i] != NavLink.NotWalkable).Select(i => (Corner(3 * i), Corner(3 * i + 1), Corner(3 * i + 2)));

            Vector3 Corner(int index) => all.vertices[all.indices[index]];
        }
    }
}
#endif
