#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;

namespace GasMirror.Editor
{
    /// <summary>Makes a scene's <c>solids</c>: its meshes as they are, and its terrains as exact as a budget allows.</summary>
    internal static class SolidsFile
    {
        private const float LeastError = 0.05f;

        public static LevelFile? Of(string scene, IEnumerable<Surface> all, int terrainTriangles, Report report)
        {
            // By place, so that renaming or reordering objects locks no client out.
            List<Surface> surfaces = all.OrderBy(Place).ToList();
            if (surfaces.Count == 0) return null;
            var sources = new Fingerprint();
            surfaces.ForEach(surface => surface.AddTo(sources));
            return LevelCache.Get("solids", scene, sources, report.Notes, (obj, notes) =>
            {
                WriteMeshes(obj, surfaces.OfType<MeshSurface>().ToList(), scene);
                int budget = Math.Min(terrainTriangles, Limits.SolidTriangles - obj.Triangles);
                WriteTerrains(obj, surfaces.OfType<TerrainSurface>().ToList(), budget, scene, notes);
            });
        }

        private static (double, double, double, double) Place(Surface surface) => (
            Math.Round(surface.Bounds.center.x, 1),
            Math.Round(surface.Bounds.center.z, 1),
            Math.Round(surface.Bounds.center.y, 1),
            Math.Round(surface.Bounds.size.magnitude, 1));

        private static void WriteMeshes(ObjWriter obj, List<MeshSurface> meshes, string scene)
        {
            long total = meshes.Sum(mesh => (long)mesh.Triangles);
            if (total > Limits.SolidTriangles)
            {
                IEnumerable<string> largest = meshes.OrderByDescending(mesh => mesh.Triangles).Take(3).Select(mesh => $"{mesh.Owner} has {Yaml.Number(mesh.Triangles)}");
                throw new ExportException($"The mesh colliders of {scene} have {Yaml.Number(total)} triangles, and the limit is {Yaml.Number(Limits.SolidTriangles)}: " +
                    $"{string.Join(", ", largest)}. Give them simpler meshes, make them convex, or add a {nameof(GasMirrorNotAWall)}.");
            }
            meshes.ForEach(mesh => mesh.Write(obj));
        }

        private static void WriteTerrains(ObjWriter obj, List<TerrainSurface> terrains, int budget, string scene, List<string> notes)
        {
            if (terrains.Count == 0) return;
            float tallest = terrains.Max(terrain => terrain.Bounds.size.y);
            for (float error = LeastError; error <= 2 * (tallest + LeastError); error *= 2)
            {
                if (Simplify(terrains, error, budget) is not { } simplified) continue;
                for (int i = 0; i < terrains.Count; i++) terrains[i].Write(obj, simplified[i]);
                notes.Add($"The terrain of {scene} is exported to within {Yaml.Number(error)} of its heights.");
                return;
            }
            throw new ExportException($"The terrain of {scene} has too many holes for the {Yaml.Number(budget)} triangles that are left for it.");
        }

        private static List<List<(int X, int Z)>>? Simplify(List<TerrainSurface> terrains, float error, int budget)
        {
            var simplified = new List<List<(int X, int Z)>>();
            foreach (TerrainSurface terrain in terrains)
            {
                if (terrain.Simplify(error, budget) is not { } corners) return null;
                simplified.Add(corners);
                budget -= corners.Count / 3;
            }
            return budget >= 0 ? simplified : null;
        }
    }
}
