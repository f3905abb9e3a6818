#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using System.Text;
using Mirror;
using UnityEngine;
using UnityEngine.SceneManagement;

namespace GasMirror.Editor
{
    /// <summary>The manifest of the project as it is now. Names and walls are sorted, so that a diff shows only real changes.</summary>
    internal sealed class Manifest
    {
        public readonly Report Report = new Report();
        public readonly ClassExport Classes = new ClassExport();

        /// <summary>The OBJ files that it names.</summary>
        public readonly List<LevelFile> Levels = new List<LevelFile>();

        private readonly TeamSettings settings;
        private readonly Uses uses = new Uses();
        private readonly SceneRoles roles;
        private readonly NetworkedObjects objects;
        private readonly Dictionary<string, string> sceneNames;
        private readonly List<SceneEntry> scenes = new List<SceneEntry>();
        private readonly StringBuilder body = new StringBuilder();
        private int wallCount;

        private Manifest(BuildScenes build, TeamSettings settings)
        {
            this.settings = settings;
            NetworkManager manager = build.FindManager() ?? throw new ExportException(
                "No enabled scene of Build Settings has an active NetworkManager. Save the scene that has yours, and add it there.");
            Limits.CheckCount(build.Paths.Length, Limits.Scenes, "scenes", "Build Settings");
            int sendRate = Limits.SendRate(manager.sendRate);
            roles = new SceneRoles(manager, build);
            sceneNames = UniqueNames.OfScenes(build.Paths);
            uses.AddManager(manager);
            objects = new NetworkedObjects(manager, Report, uses, Classes);
            objects.AddPrefabsFrom(PrefabFinder.InResources());
            // This closes the manager's scene.
            foreach (string path in roles.All) Read(build, path);
            Write(sendRate);
        }

        /// <summary>The YAML, without the header and the hash.</summary>
        public string Body => body.ToString();

        /// <summary>What a client and the server must agree on.</summary>
        public string ContentHash => ManifestFile.ContentHash(Body, Levels);

        public static Manifest OfProject(Settings settings)
        {
            using var build = new BuildScenes();
            return new Manifest(build, settings.Team);
        }

        private void Read(BuildScenes build, string path)
        {
            Scene scene = build.Open(path);
            var contents = new SceneContents(scene);
            objects.AddPrefabsFrom(contents.Scripts);
            uses.AddScripts(contents.Scripts);
            if (roles.IsMenu(path, contents))
            {
                Report.Notes.Add($"{path} is taken for a menu, which no room can be in.");
                return;
            }
            string name = sceneNames[path];
            bool first = path == roles.First;
            // With the prefix, no name depends on what other scenes hold.
            List<string> lines = objects.AddSceneObjects(contents.Identities, first ? "" : name + ".", build.LastingIds(scene));
            List<Solid> solids = SolidReader.Read(contents.Colliders, withTrees: settings.exportSolids, Report);
            LevelFile? ground = null;
#if GASMIRROR_AI
            if (settings.exportGround) ground = GroundFile.Of(scene, name, contents, settings.agentType, Report);
#endif
            if (ground != null) Levels.Add(ground);
            scenes.Insert(first ? 0 : scenes.Count, new SceneEntry(name, path, contents, lines, solids, ground));
            foreach (Component collider in contents.Colliders2D) uses.Add("collider2D", $"{SceneContents.PathOf(collider.transform)} in {name}");
        }

        private void Write(int sendRate)
        {
            SceneEntry first = scenes[0];
            bool several = scenes.Count > 1;
            Add($"sendRate: {Yaml.Number(sendRate)}");
            AddRelease();
            // Mirror sends no scene message for the scene that it starts in.
            if (first.Path != roles.Home) Add($"onlineScene: {first.PathText}");
            else if (several) Add($"firstScene: {Yaml.Text(first.Name)}");

            float level = scenes.Min(scene => scene.LowestStart) ?? 0;
            var grounds = scenes.ToDictionary(scene => scene, scene => new Ground(scene, level, objects.PivotHeight, settings.exportSolids));
            // Beside a NavMesh, no flat ground stands for a floor.
            float? lowestGround = scenes.Exists(scene => scene.Ground != null) ? float.NegativeInfinity : grounds.Values.Min(ground => ground.Height);
            var kept = scenes.ToDictionary(scene => scene, scene => SolidsOf(scene, grounds[scene].Replaced(lowestGround)));

            if (several)
            {
                AddSection(objects.PrefabLines);
                AddSection(Yaml.Block("scenes", scenes.SelectMany(scene => Yaml.Block(Yaml.Text(scene.Name), Entry(scene)))));
            }
            else
            {
                foreach (string line in LevelLines(first)) Add(line);
                AddSection(objects.PrefabLines);
                AddSection(first.ObjectLines);
                AddSection(first.StartLines);
                AddSection(first.WallLines(kept[first]));
            }
            foreach (string line in Classes.Lines()) Add(line);
            AddSection(Yaml.Block("uses", uses.Lines));

            IEnumerable<string> Entry(SceneEntry scene) => LevelLines(scene).Prepend($"path: {scene.PathText}")
                .Concat(scene.ObjectLines).Concat(scene.StartLines).Concat(scene.WallLines(kept[scene]));

            IEnumerable<string> LevelLines(SceneEntry scene) =>
                scene.GroundLines(grounds[scene].Stated(kept[scene])).Where(_ => settings.exportGround).Concat(AddSolidsFile(scene, kept[scene]));
        }

        /// <summary>Returns the line that names the file, if the scene needs one.</summary>
        private string[] AddSolidsFile(SceneEntry scene, List<Solid> solids)
        {
            LevelFile? file = SolidsFile.Of(scene.Name, solids.Select(solid => solid.Surface).OfType<Surface>(), Limits.TerrainTriangles, Report);
            if (file == null) return Array.Empty<string>();
            Levels.Add(file);
            return new[] { file.Line };
        }

        private void AddRelease()
        {
            if (MirrorRelease.OfProject() is Version release)
            {
                if (release >= MirrorRelease.Oldest) Add($"mirror: v{release}");
                else uses.Add("oldMirror", $"v{release}");
            }
            else if (MirrorRelease.IsBeforeDefault && MirrorRelease.VersionFiles().FirstOrDefault() is string file)
            {
                Report.Warnings.Add("This Mirror is older than v96.11.0 and does not say its release, so clients without this package would be served as v96.11.0. " +
                    $"Write its number, such as 96.0.1, in {file}.");
            }
        }

        /// <summary>Returns the colliders of a scene that the server gets, and reports the others.</summary>
        private List<Solid> SolidsOf(SceneEntry scene, List<Solid> floors)
        {
            string inScene = scenes.Count > 1 ? $" of {scene.Name}" : "";
            if (floors.Count > 0)
            {
                Report.Notes.Add($"These colliders{inScene} lie below every start, so they are floors and not walls: {Listed(floors, floor => floor.Path)}.");
            }
            ILookup<bool, Solid> usable = scene.Solids.Except(floors).ToLookup(solid => solid.IsKnown);
            if (usable[false].Any())
            {
                string names = Listed(usable[false], solid => $"{solid.Path} ({solid.Kind})");
                Report.Warnings.Add($"Only box, sphere, capsule, mesh and terrain colliders{inScene} can be exported. The server will not know of: {names}. " +
                    $"A {nameof(GasMirrorNotAWall)} silences this.");
            }
            wallCount += usable[true].Count(solid => solid.Shape != null);
            Limits.CheckCount(wallCount, Limits.Things, "colliders that would be walls", $"With {scene.Path}, the game");
            return usable[true].Where(solid => solid.Surface == null || settings.exportSolids).ToList();

            static string Listed(IEnumerable<Solid> solids, Func<Solid, string> name) => string.Join(", ", Report.Shortened(solids.Select(name)));
        }

        private void AddSection(IEnumerable<string> lines)
        {
            List<string> all = lines.ToList();
            if (all.Count > 0) Add("");
            all.ForEach(Add);
        }

        private void Add(string line) => body.Append(line).Append('\n');
    }
}
