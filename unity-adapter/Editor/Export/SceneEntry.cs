#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace GasMirror.Editor
{
    /// <summary>One scene's part of the manifest. It outlasts the scene, since its walls depend on the other scenes' grounds.</summary>
    internal sealed class SceneEntry
    {
        public readonly string Name, Path;
        public readonly float? LowestStart;
        public readonly List<Vector3> Starts;
        public readonly List<Solid> Solids;

        /// <summary>Its NavMesh, if it has one.</summary>
        public readonly LevelFile? Ground;

        private readonly List<string> objects, starts;

        /// <param name="name">What the game files call the scene.</param>
        /// <param name="path">Its file.</param>
        /// <param name="contents">What it holds.</param>
        /// <param name="objects">The lines of its networked objects.</param>
        /// <param name="solids">Its still colliders.</param>
        /// <param name="ground">Its NavMesh, or null.</param>
        public SceneEntry(string name, string path, SceneContents contents, List<string> objects, List<Solid> solids, LevelFile? ground)
        {
            Name = name;
            Path = path;
            this.objects = objects;
            List<Transform> places = contents.Starts.ToList();
            starts = places.ConvertAll(StartLine);
            Starts = places.ConvertAll(start => start.position);
            LowestStart = Starts.Min(start => (float?)start.y);
            Solids = solids;
            Ground = ground;
        }

        public IEnumerable<string> ObjectLines => Yaml.Block("sceneObjects", objects);

        public IEnumerable<string> StartLines => Yaml.List("starts", starts);

        public string PathText => Yaml.Text(Limits.Text(Path, "The path of a scene"));

        public IEnumerable<string> GroundLines(float? flat)
        {
            if (Ground != null) yield return Ground.Line;
            else if (flat is float height) yield return "ground: " + Yaml.Number(Limits.Within(height, "floor's height", Path));
        }

        public IEnumerable<string> WallLines(IEnumerable<Solid> solids) => Yaml.List("walls", solids
            .Where(solid => solid.Shape != null)
            .Select(wall => wall.Shape!.ToYaml($"{wall.Path} in {Path}") + Yaml.Comment(wall.Path))
            .OrderBy(line => line, StringComparer.Ordinal));

        private static string StartLine(Transform start)
        {
            string path = SceneContents.Describe(start);
            var entries = new List<string>
            {
                "at: " + Yaml.Vector(Limits.Within(start.position, "position", path)),
                "yaw: " + Yaml.Number(Yaml.Euler(Limits.Rotation(start.rotation, path)).y),
            };
            if (start.TryGetComponent(out GasMirrorStart marker) && !string.IsNullOrWhiteSpace(marker.team))
            {
                entries.Add("team: " + Yaml.Text(Limits.Team(marker.team, path)));
            }
            return Yaml.Map(entries) + Yaml.Comment(SceneContents.PathOf(start));
        }
    }
}
