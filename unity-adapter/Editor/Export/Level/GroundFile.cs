#nullable enable
#if GASMIRROR_AI
using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;
using UnityEngine.AI;
using UnityEngine.SceneManagement;

namespace GasMirror.Editor
{
    /// <summary>Makes a scene's <c>ground</c> from its own NavMeshes for one type of agent, with their links and the holes of still obstacles.</summary>
    internal sealed class GroundFile
    {
        private readonly string scene;
        private readonly NavMeshBuildSettings agent;
        private readonly List<NavBake> bakes;
        private readonly List<NavLink> links;
        private readonly List<Carving> carvings;

        private GroundFile(string scene, SceneContents contents, List<NavBake> bakes)
        {
            this.scene = scene;
            this.bakes = bakes;
            agent = NavMesh.GetSettingsByID(AgentType);
            links = contents.Fixtures.Select(fixture => NavLink.Of(fixture, AgentType)).OfType<NavLink>().ToList();
            carvings = contents.StillObstacles.Cast<NavMeshObstacle>().Select(CarvingOf).ToList();
        }

        private int AgentType => bakes[0].AgentType;

        /// <summary>Returns null if the scene has no NavMesh for the type of agent that is named. With no name, it is the project's first that the scene has.</summary>
        public static LevelFile? Of(Scene scene, string name, SceneContents contents, string agentName, Report report)
        {
            ILookup<int, NavBake> baked = contents.Fixtures.Select(NavBake.Of).Prepend(NavBake.Of(scene)).OfType<NavBake>().ToLookup(bake => bake.AgentType);
            if (baked.Count == 0) return null;
            List<int> usable = AgentTypes(agentName).FindAll(baked.Contains);
            if (usable.Count == 0)
            {
                report.Warnings.Add($"The NavMesh of {name} is baked for another type of agent than Project Settings > gasmirror names, so its ground is flat.");
                return null;
            }
            if (usable.Count > 1)
            {
                report.Notes.Add($"The ground of {name} is its NavMesh for {NavMesh.GetSettingsNameFromID(usable[0])}. Project Settings > gasmirror can name another Agent Type.");
            }
            var file = new GroundFile(name, contents, baked[usable[0]].ToList());
            return LevelCache.Get("ground", name, file.Sources(), report.Warnings, file.Write);
        }

        private static List<int> AgentTypes(string name)
        {
            List<int> all = Enumerable.Range(0, NavMesh.GetSettingsCount()).Select(index => NavMesh.GetSettingsByIndex(index).agentTypeID).ToList();
            List<int> named = all.FindAll(type => name.Length == 0 || NavMesh.GetSettingsNameFromID(type) == name);
            return named.Count > 0 ? named : throw new ExportException(
                $"The Agent Type in Project Settings > gasmirror is {name}. The project has: {string.Join(", ", all.Select(NavMesh.GetSettingsNameFromID))}.");
        }

        private Carving CarvingOf(NavMeshObstacle obstacle)
        {
            Transform t = obstacle.transform;
            Vector3 center = t.TransformPoint(obstacle.center);
            ColliderShape shape = obstacle.shape == NavMeshObstacleShape.Box
                ? ColliderShape.Box(center, t.rotation, t.lossyScale, obstacle.size)
                : ColliderShape.Capsule(center, t.rotation, t.lossyScale, obstacle.radius, obstacle.height, direction: 1);
            return new Carving(shape, Yaml.Euler(t.rotation).y, agent.agentRadius, agent.agentHeight);
        }

        private Fingerprint? Sources()
        {
            var sources = new Fingerprint().Add(Application.unityVersion).Add(AgentType).Add(agent.agentRadius, agent.agentClimb);
            links.ForEach(link => link.AddTo(sources));
            carvings.ForEach(carving => carving.AddTo(sources));
            return bakes.TrueForAll(bake => bake.TryAddTo(sources)) ? sources : null;
        }

        private void Write(ObjWriter obj, List<string> warnings)
        {
            using var copy = new NavCopy(bakes, AgentType);
            var draping = new Draping(copy.HeightNear);
            foreach ((Vector3 a, Vector3 b, Vector3 c) in copy.Triangles) draping.Add(a, b, c);
            foreach (List<Vector3> polygon in carvings.Aggregate(draping.Triangles, Carved)) obj.AddPolygon(polygon, $"the NavMesh of {scene}");
            Limits.CheckCount(obj.Triangles, Limits.GroundTriangles, "triangles", $"The NavMesh of {scene}");

            foreach (NavLink link in bakes.SelectMany(bake => bake.GeneratedLinks())) TryWrite(obj, copy, link);
            var loose = new List<string>();
            foreach (NavLink link in links)
            {
                if (!TryWrite(obj, copy, link)) loose.Add(Yaml.Excerpt(link.Name));
            }
            Limits.CheckCount(obj.Links, Limits.Links, "one-way links", $"The NavMesh of {scene}");
            if (loose.Count > 0) warnings.Add($"These links of {scene} are left out, since an end is off that scene's NavMesh: {string.Join(", ", Report.Shortened(loose))}.");
        }

        private static List<List<Vector3>> Carved(List<List<Vector3>> polygons, Carving carving)
        {
            var left = new List<List<Vector3>>(polygons.Count);
            polygons.ForEach(polygon => carving.Cut(polygon, left));
            return left;
        }

        /// <summary>Writes the lanes that have both ends on the ground, and tells if there are any.</summary>
        private bool TryWrite(ObjWriter obj, NavCopy copy, NavLink link)
        {
            bool any = false;
            foreach ((Vector3 start, Vector3 end) in link.Lanes)
            {
                if (Landing(start) is not Vector3 from || Landing(end) is not Vector3 to) continue;
                obj.AddLink(from, to, link.Name);
                if (link.TwoWay) obj.AddLink(to, from, link.Name);
                any = true;
            }
            return any;

            Vector3? Landing(Vector3 point) =>
                copy.Nearest(point, Math.Max(agent.agentRadius, agent.agentClimb)) is Vector3 at && !carvings.Exists(carving => carving.Contains(at)) ? at : (Vector3?)null;
        }
    }
}
#endif
