#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using Mirror;
using UnityEngine;

namespace GasMirror.Editor
{
    /// <summary>Names and describes prefabs and scene objects. A name is settled when it is given, so that each scene can be closed once it is read.</summary>
    internal sealed class NetworkedObjects
    {
        /// <summary>How far above a wall's top the server takes a position to stand on it.</summary>
        private const float Step = 0.3f;

        private readonly Report report;
        private readonly Uses uses;
        private readonly ClassExport classes;
        private readonly UniqueNames names = new UniqueNames();
        private readonly PrefabFinder finder = new PrefabFinder();
        private readonly SortedDictionary<string, List<string>> prefabs = new SortedDictionary<string, List<string>>(StringComparer.Ordinal);
        private readonly Dictionary<uint, NetworkIdentity> assets = new Dictionary<uint, NetworkIdentity>();
        private readonly bool hasPlayerPrefab;
        private int sceneObjectCount;

        /// <summary>Begins with the manager's prefabs.</summary>
        public NetworkedObjects(NetworkManager manager, Report report, Uses uses, ClassExport classes)
        {
            this.report = report;
            this.uses = uses;
            this.classes = classes;
            hasPlayerPrefab = manager.playerPrefab != null;
            var registered = manager.spawnPrefabs.Prepend(manager.playerPrefab).Where(prefab => prefab != null).Distinct();
            foreach (GameObject? prefab in registered) AddRegistered(prefab!);
            if (hasPlayerPrefab) AddPlayer(manager.playerPrefab!);
        }

        /// <summary>The least <see cref="Ground.PivotHeight"/> of the prefabs that players use.</summary>
        public float? PivotHeight { get; private set; }

        public IEnumerable<string> PrefabLines => Yaml.Block("prefabs", prefabs.SelectMany(prefab => Yaml.Block(Yaml.Text(prefab.Key), prefab.Value)));

        /// <summary>Adds the networked prefabs that these scripts or prefabs lead to.</summary>
        public void AddPrefabsFrom(IEnumerable<UnityEngine.Object> starts)
        {
            List<NetworkIdentity> found = finder.From(starts).Where(identity => assets.GetValueOrDefault(identity.assetId) != identity).ToList();
            foreach (NetworkIdentity identity in found.OrderBy(identity => identity.assetId))
            {
                string name = Yaml.Name(identity.name);
                AddPrefab(identity, names.Has(name) ? UniqueNames.WithId(name, identity.assetId) : name);
            }
        }

        /// <summary>Returns the lines of a scene's objects, whose names begin with the prefix.</summary>
        public List<string> AddSceneObjects(List<NetworkIdentity> identities, string prefix, Predicate<ulong> isLasting)
        {
            sceneObjectCount += identities.Count;
            if (identities.Count > 0) Limits.CheckCount(sceneObjectCount, Limits.Things, "scene objects", $"With {identities[0].gameObject.scene.path}, the game");
            var objects = identities.Select(identity => (Identity: identity, Name: Yaml.Name(prefix + Yaml.Name(identity.name))))
                .OrderBy(o => o.Name, StringComparer.Ordinal).ThenBy(o => (uint)o.Identity.sceneId).ToList();
            Dictionary<string, int> namesakes = objects.GroupBy(o => UniqueNames.Fold(o.Name)).ToDictionary(group => group.Key, group => group.Count());
            var ids = new HashSet<uint>();
            var lines = new List<string>();
            foreach ((NetworkIdentity identity, string wanted) in objects)
            {
                string path = SceneContents.PathOf(identity.transform);
                if (!isLasting(identity.sceneId) || !ids.Add((uint)identity.sceneId))
                {
                    throw new ExportException($"{path} has no scene id of its own yet. Open {identity.gameObject.scene.path} beside the scenes that are open now, and save it.");
                }
                bool shared = names.Has(wanted) || namesakes[UniqueNames.Fold(wanted)] > 1;
                string name = names.Take(shared ? UniqueNames.WithId(wanted, (uint)identity.sceneId) : wanted);
                if (name != prefix + identity.name) report.Notes.Add($"The scene object \"{path}\" is called {name} in the game files.");
                string id = FormattableString.Invariant($"sceneId: 0x{SceneIdInPlay(identity):x16}");
                lines.AddRange(Yaml.Block(Yaml.Text(name), Placement(identity).Prepend(id).Concat(Components(identity, name))));
            }
            return lines;
        }

        private void AddRegistered(GameObject prefab)
        {
            if (!prefab.TryGetComponent(out NetworkIdentity identity) || identity.assetId == 0)
            {
                throw new ExportException($"{prefab.name}, which the NetworkManager spawns, must be a prefab with a NetworkIdentity on its root.");
            }
            string name = Yaml.Name(prefab.name);
            if (names.Has(name)) throw new ExportException($"Two of the NetworkManager's prefabs would be called {name}, whatever the letter case. Rename one.");
            AddPrefab(identity, name);
        }

        private void AddPrefab(NetworkIdentity identity, string wanted)
        {
            if (identity.assetId == 0 || !assets.TryAdd(identity.assetId, identity))
            {
                throw new ExportException($"The prefab {identity.name} has no asset id of its own yet. Open it and save it.");
            }
            Limits.CheckCount(assets.Count, Limits.Things, "prefabs", $"With {identity.name}, the game");
            string name = names.Take(wanted);
            if (name != identity.name) report.Notes.Add($"The prefab \"{identity.name}\" is called {name} in the game files.");
            prefabs[name] = Yaml.Scale(identity.transform.localScale, $"the prefab {identity.name}")
                .Prepend("assetId: " + Yaml.Number(identity.assetId)).Concat(Components(identity, name)).ToList();
            uses.AddScripts(identity.GetComponentsInChildren<MonoBehaviour>(true));
            // With no Player Prefab, the game's code picks among those that their owner moves.
            bool ownerMoves = identity.GetComponents<NetworkTransformBase>().Any(sync => sync.syncDirection == SyncDirection.ClientToServer);
            if (!hasPlayerPrefab && ownerMoves) AddPlayer(identity.gameObject);
        }

        private void AddPlayer(GameObject player)
        {
            if (Ground.PivotHeight(player) is not float pivot) return;
            PivotHeight = Math.Min(pivot, PivotHeight ?? pivot);
            if (pivot <= Step) return;
            report.Warnings.Add($"The pivot of {player.name} is {Yaml.Number(pivot)} above its feet. The server takes it for the feet, " +
                "so raised floors and ramps will not carry the player. Move its collider up until the pivot is at its bottom.");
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

        private List<string> Placement(NetworkIdentity identity)
        {
            // A client takes what the server spawns as the local pose, and the server takes it as the world's.
            Transform t = identity.transform;
            string path = SceneContents.PathOf(t), where = SceneContents.Describe(t);
            List<string> lines = Yaml.Place(t.localPosition, t.localRotation, where).Concat(Yaml.Scale(t.localScale, where)).ToList();
            bool displaced = (t.position - t.localPosition).magnitude > 0.001f;
            string problem = $"{path} has a parent that moves it, so the server would have it at {Yaml.Vector(t.localPosition)}. " +
                $"Take it out of that parent, in {t.gameObject.scene.path}.";
            if (identity.TryGetComponent(out GasMirrorUnit marker))
            {
                if (displaced) throw new ExportException(problem);
                if (string.IsNullOrWhiteSpace(marker.unit)) throw new ExportException($"The {nameof(GasMirrorUnit)} of {path} names no unit, in {t.gameObject.scene.path}.");
                lines.Add("unit: " + Yaml.Text(Limits.Unit(marker.unit, where)));
                if (!string.IsNullOrWhiteSpace(marker.team)) lines.Add("team: " + Yaml.Text(Limits.Team(marker.team, where)));
                return lines;
            }
            if (displaced) report.Warnings.Add(problem);
            if (identity.TryGetComponent(out AbilitySystemComponentMirror _))
            {
                report.Warnings.Add($"{where} has no {nameof(GasMirrorUnit)}, so it will have no attributes or abilities.");
            }
            return lines;
        }

        private IEnumerable<string> Components(NetworkIdentity identity, string name)
        {
            NetworkBehaviour[] behaviours = identity.GetComponentsInChildren<NetworkBehaviour>(true);
            Limits.CheckCount(behaviours.Length, Limits.Components, "NetworkBehaviours", name);
            foreach (NetworkBehaviour behaviour in behaviours) Limits.Text(behaviour.GetType().FullName, $"The name of a class on {name}");
            uses.AddMovers(identity, name);
            classes.Add(name, identity);
            return Yaml.List("components", ComponentLines.Of(identity));
        }
    }
}
