#nullable enable
using System.Collections.Generic;
using System.Linq;
using Mirror;

namespace GasMirror.Editor
{
    /// <summary>What the NetworkManager makes of the scenes of Build Settings, by their paths.</summary>
    internal sealed class SceneRoles
    {
        private readonly BuildScenes scenes;
        private readonly string? offline;
        private readonly HashSet<string> named = new HashSet<string>();

        public SceneRoles(NetworkManager manager, BuildScenes scenes)
        {
            this.scenes = scenes;
            Home = manager.gameObject.scene.path;
            offline = scenes.Find(manager.offlineScene);
            // Mirror stays where it is if the online scene is also the offline one.
            string? online = manager.onlineScene == manager.offlineScene ? null : Require(manager.onlineScene, "online scene");
            if (manager is NetworkRoomManager room)
            {
                string? lobby = Require(room.RoomScene, "Room Scene");
                Require(room.GameplayScene, "Gameplay Scene");
                online ??= lobby;
            }
            First = online ?? Home;
        }

        /// <summary>The scene that holds the manager.</summary>
        public string Home { get; }

        /// <summary>The scene that a room begins in.</summary>
        public string First { get; }

        /// <summary>Every scene, those two at the front. The order of Build Settings plays no part.</summary>
        public IEnumerable<string> All => scenes.Paths.OrderBy(path => path, System.StringComparer.Ordinal).Prepend(First).Prepend(Home).Distinct();

        /// <summary>Whether a scene is only a menu. One with nothing in it for the server is not: a room may load it as scenery.</summary>
        public bool IsMenu(string path, SceneContents contents)
        {
            if (path == First || named.Contains(path)) return false;
            bool networked = contents.Identities.Count > 0 || contents.Starts.Any();
            return path == offline || path == Home && !networked;
        }

        private string? Require(string name, string role)
        {
            if (string.IsNullOrWhiteSpace(name)) return null;
            string path = scenes.Find(name) ??
                throw new ExportException($"The NetworkManager's {role}, {name}, is not among the enabled scenes of Build Settings.");
            named.Add(path);
            return path;
        }
    }
}
