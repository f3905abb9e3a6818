#nullable enable
using System;
using System.Collections.Generic;
using System.Globalization;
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
        /// <summary>How far above a wall's top the server takes a position to stand on it.</summary>
        private const float Step = 0.3f;

        /// <summary>What was renamed or left out on purpose.</summary>
        public readonly List<string> Notes = new List<string>();

        /// <summary>What the server will see differently from Unity.</summary>
        public readonly List<string> Warnings = new List<string>();

        private readonly StringBuilder body = new StringBuilder();
        private readonly HashSet<string> prefabNames = new HashSet<string>(StringComparer.OrdinalIgnoreCase);

        private Manifest()
        {
        }

        /// <summary>The YAML, without the header and the hash.</summary>
        public string Body => body.ToString();

        public static Manifest OfProject()
        {
            using var scenes = new BuildScenes();
            NetworkManager manager = scenes.FindManager() ?? throw new ExportException(
                "No enabled scene of Build Settings has an active NetworkManager. Save the scene that has yours, and add it there.");
            Scene home = manager.gameObject.scene;
            Scene scene = string.IsNullOrWhiteSpace(manager.onlineScene) ? home : scenes.OpenOnline(manager.onlineScene);
            var contents = new SceneContents(scene);

            var manifest = new Manifest();
            manifest.Line($"sendRate: {Yaml.Number(manager.sendRate)}");
            // Mirror sends no scene message for the scene that it starts in.
            if (scene.path != home.path) manifest.Line($"onlineScene: {Yaml.Text(scene.path)}");
            var ground = new Ground(contents);
            manifest.AddGround(ground, manager.playerPrefab);
            manifest.AddPrefabs(manager);
            manifest.AddSceneObjects(contents.Identities, scenes.TextOnDisk(scene));
            manifest.AddList("starts", contents.Starts.Select(StartLine));
            manifest.AddList("walls", manifest.WallLines(contents.Colliders.Except(ground.Floors)).OrderBy(line => line, StringComparer.Ordinal));
            return manifest;
        }

        private void AddGround(Ground ground, GameObject? player)
        {
            if (ground.Height(player) is float height) Line($"ground: {Yaml.Number(height)}");
            if (ground.Floors.Count > 0)
            {
                string paths = string.Join(", ", ground.Floors.Select(floor => SceneContents.PathOf(floor.transform)));
                Notes.Add($"These colliders lie below every start, so they are floors and not walls: {paths}.");
            }
            if (Ground.PivotHeight(player) is float pivot && pivot > Step)
            {
                Warnings.Add($"The pivot of {player!.name} is {Yaml.Number(pivot)} above its feet. The server takes it for the feet, " +
                    "so raised floors and ramps will not carry the player. Move its collider up until the pivot is at its bottom.");
            }
        }

        private void AddPrefabs(NetworkManager manager)
        {
            List<GameObject> prefabs = manager.spawnPrefabs.Prepend(manager.playerPrefab).Where(prefab => prefab != null).Distinct()
                .OrderBy(prefab => Yaml.Name(prefab.name), StringComparer.Ordinal).ToList();
            if (prefabs.Count == 0) throw new ExportException("The NetworkManager has no Player Prefab and no Registered Spawnable Prefabs.");
            Line("\nprefabs:");
            foreach (GameObject prefab in prefabs)
            {
                if (!prefab.TryGetComponent(out NetworkIdentity identity) || identity.assetId == 0)
                {
                    throw new ExportException($"{prefab.name}, which the NetworkManager spawns, must be a prefab with a NetworkIdentity on its root.");
                }
                string name = Yaml.Name(prefab.name);
                if (!prefabNames.Add(name))
                {
                    throw new ExportException($"Two of the NetworkManager's prefabs would be called {name}, whatever the letter case. Rename one.");
                }
                if (name != prefab.name) Notes.Add($"The prefab \"{prefab.name}\" is called {name} in the game files.");
                Line($"  {Yaml.Text(name)}:");
                Line($"    assetId: {Yaml.Number(identity.assetId)}");
                AddComponents(identity);
            }
        }

        private void AddSceneObjects(List<NetworkIdentity> identities, string? sceneText)
        {
            if (identities.Count > 0) Line("\nsceneObjects:");
            ILookup<string, NetworkIdentity> namesakes = identities.ToLookup(i => Yaml.Name(i.name), StringComparer.OrdinalIgnoreCase);
            foreach (NetworkIdentity identity in identities.OrderBy(i => Yaml.Name(i.name), StringComparer.Ordinal).ThenBy(i => (uint)i.sceneId))
            {
                string path = SceneContents.PathOf(identity.transform), name = Yaml.Name(identity.name);
                if (identity.sceneId == 0 || sceneText?.Contains(identity.sceneId.ToString(CultureInfo.InvariantCulture), StringComparison.Ordinal) == false)
                {
                    throw new ExportException($"{path} has no scene id of its own yet. Open {identity.gameObject.scene.path} beside the scenes that are open now, and save it.");
                }
                // The id, unlike a running number, survives adding and removing namesakes.
                if (prefabNames.Contains(name) || namesakes[name].Count() > 1) name += FormattableString.Invariant($"-{(uint)identity.sceneId:x8}");
                if (name != identity.name) Notes.Add($"The scene object \"{path}\" is called {name} in the game files.");
                Line($"  {Yaml.Text(name)}:");
                Line(FormattableString.Invariant($"    sceneId: 0x{SceneIdInPlay(identity):x16}"));
                AddPlacement(identity, path);
                AddComponents(identity);
            }
        }

        /// <summary>Mirror adds a hash of the scene's path only when it builds or plays the scene.</summary>
        private static ulong SceneIdInPlay(NetworkIdentity identity)
        {
            ulong saved = identity.sceneId;
            identity.SetSceneIdSceneHashPartInternal();
            ulong inPlay = identity.sceneId;
            identity.sceneId = saved;
            return inPlay;
        }

        private void AddPlacement(NetworkIdentity identity, string path)
        {
            // A client takes what the server spawns as the local pose, and the server takes it as the world's.
            Transform t = identity.transform;
            foreach (string entry in Yaml.Place(t.localPosition, t.localRotation)) Line("    " + entry);
            if (t.localScale != Vector3.one) Line($"    scale: {Yaml.Vector(t.localScale)}");
            bool displaced = (t.position - t.localPosition).magnitude > 0.001f;
            string problem = $"{path} has a parent that moves it, so the server would have it at {Yaml.Vector(t.localPosition)}. Take it out of that parent.";
            if (identity.TryGetComponent(out GasMirrorUnit marker))
            {
                if (displaced) throw new ExportException(problem);
                if (string.IsNullOrWhiteSpace(marker.unit)) throw new ExportException($"The {nameof(GasMirrorUnit)} of {path} names no unit.");
                Line($"    unit: {Yaml.Text(marker.unit.Trim())}");
                if (!string.IsNullOrWhiteSpace(marker.team)) Line($"    team: {Yaml.Text(marker.team.Trim())}");
                return;
            }
            if (displaced) Warnings.Add(problem);
            if (identity.TryGetComponent(out AbilitySystemComponentMirror _))
            {
                Warnings.Add($"{path} has no {nameof(GasMirrorUnit)}, so it will have no attributes or abilities.");
            }
        }

        private static string StartLine(Transform start)
        {
            var entries = new List<string> { "at: " + Yaml.Vector(start.position), "yaw: " + Yaml.Number(Yaml.Euler(start.rotation).y) };
            if (start.TryGetComponent(out GasMirrorStart marker) && !string.IsNullOrWhiteSpace(marker.team))
            {
                entries.Add("team: " + Yaml.Text(marker.team.Trim()));
            }
            return Yaml.Map(entries) + Yaml.Comment(SceneContents.PathOf(start));
        }

        private IEnumerable<string> WallLines(IEnumerable<Collider> colliders)
        {
            var unusable = new List<string>();
            foreach (Collider collider in colliders)
            {
                string path = SceneContents.PathOf(collider.transform);
                if (ColliderShape.Of(collider) is ColliderShape wall) yield return wall.ToYaml() + Yaml.Comment(path);
                else unusable.Add($"{path} ({collider.GetType().Name})");
            }
            if (unusable.Count > 0)
            {
                Warnings.Add($"Only box, sphere and capsule colliders can be walls. The server will not know of: {string.Join(", ", unusable)}. " +
                    $"A {nameof(GasMirrorNotAWall)} silences this.");
            }
        }

        private void AddComponents(NetworkIdentity identity)
        {
            List<string> lines = ComponentLines.Of(identity).ToList();
            if (lines.Count > 0) Line("    components:");
            foreach (string line in lines) Line("      - " + line);
        }

        private void AddList(string key, IEnumerable<string> entries)
        {
            List<string> lines = entries.ToList();
            if (lines.Count > 0) Line($"\n{key}:");
            foreach (string line in lines) Line("  - " + line);
        }

        private void Line(string text) => body.Append(text).Append('\n');
    }
}
