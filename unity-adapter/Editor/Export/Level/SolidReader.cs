#nullable enable
using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace GasMirror.Editor
{
    /// <summary>Turns one scene's still colliders into what outlasts it.</summary>
    internal static class SolidReader
    {
        public static List<Solid> Read(List<Collider> colliders, bool withTrees, Report report)
        {
            var shapes = new Dictionary<Mesh, MeshShape?>();
            return colliders.SelectMany(collider => collider switch
            {
                MeshCollider mesh => OfMesh(mesh),
#if GASMIRROR_TERRAIN_PHYSICS
                TerrainCollider terrain => TerrainReader.Read(terrain, withTrees, report),
#endif
                _ => new[] { new Solid(collider, surface: null) },
            }).ToList();

            IEnumerable<Solid> OfMesh(MeshCollider collider)
            {
                Mesh mesh = collider.sharedMesh;
                if (mesh == null) yield break;
                if (!shapes.TryGetValue(mesh, out MeshShape? shape)) shapes[mesh] = shape = MeshShape.Of(mesh);
                if (shape != null) yield return new Solid(collider, new MeshSurface(collider, shape));
            }
        }
    }
}
