#nullable enable
#if GASMIRROR_TERRAIN_PHYSICS
using System.Collections.Generic;
using System.Linq;
using UnityEditor;
using UnityEngine;

namespace GasMirror.Editor
{
    /// <summary>All that needs Unity's terrain modules, which a project may turn off.</summary>
    internal static class TerrainReader
    {
        /// <summary>Returns the heightmap, and a wall for each collider of each tree.</summary>
        public static IEnumerable<Solid> Read(TerrainCollider collider, bool withTrees, Report report)
        {
            TerrainData data = collider.terrainData;
            if (data == null) return Enumerable.Empty<Solid>();
            float[,] heights = data.GetHeights(0, 0, data.heightmapResolution, data.heightmapResolution);
            bool[,] solid = data.GetHoles(0, 0, data.holesResolution, data.holesResolution);
            var solids = new List<Solid> { new Solid(collider, new TerrainSurface(collider, data.size, heights, solid)) };
            if (withTrees && HasTreeColliders(collider)) solids.AddRange(Trees(collider, report));
            return solids;
        }

        // Scripts have no property for it.
        private static bool HasTreeColliders(TerrainCollider collider)
        {
            using var fields = new SerializedObject(collider);
            return fields.FindProperty("m_EnableTreeColliders").boolValue;
        }

        private static IEnumerable<Solid> Trees(TerrainCollider terrain, Report report)
        {
            TerrainData data = terrain.terrainData;
            TreePrototype[] prototypes = data.treePrototypes;
            string path = SceneContents.PathOf(terrain.transform);
            foreach (IGrouping<int, TreeInstance> kind in data.treeInstances.GroupBy(tree => tree.prototypeIndex))
            {
                GameObject? prefab = prototypes.ElementAtOrDefault(kind.Key)?.prefab;
                if (prefab == null || prefab.TryGetComponent(out GasMirrorNotAWall _)) continue;
                foreach (Collider trunk in prefab.GetComponentsInChildren<Collider>().Where(trunk => trunk.enabled && !trunk.isTrigger))
                {
                    if (trunk.gameObject != prefab || ColliderShape.Of(trunk) == null)
                    {
                        report.Warnings.Add($"The server will not know of the {trunk.GetType().Name} of the tree {SceneContents.PathOf(trunk.transform)}. " +
                            "Give the tree a box, sphere or capsule collider on its root.");
                        continue;
                    }
                    foreach (TreeInstance tree in kind) yield return new Solid($"{path}/{prefab.name}", ShapeOf(trunk, tree));
                }
            }

            ColliderShape ShapeOf(Collider trunk, TreeInstance tree)
            {
                Vector3 foot = terrain.transform.position + Vector3.Scale(tree.position, data.size);
                Quaternion turn = Quaternion.Euler(0, tree.rotation * Mathf.Rad2Deg, 0);
                Vector3 scale = Vector3.Scale(trunk.transform.localScale, new Vector3(tree.widthScale, tree.heightScale, tree.widthScale));
                return ColliderShape.Of(trunk, center => foot + turn * Vector3.Scale(center, scale), turn, scale)!;
            }
        }
    }
}
#endif
