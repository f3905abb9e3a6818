#nullable enable
using System.Collections.Generic;
using System.Linq;
using Mirror;
using UnityEngine;
using UnityEngine.SceneManagement;

namespace GasMirror.Editor
{
    /// <summary>The objects of a scene that the server must know of.</summary>
    internal sealed class SceneContents
    {
        public readonly List<NetworkIdentity> Identities = new List<NetworkIdentity>();

        /// <summary>The colliders that are solid and never move, of any kind.</summary>
        public readonly List<Collider> Colliders = new List<Collider>();

        private readonly List<Transform> starts = new List<Transform>();

        public SceneContents(Scene scene)
        {
            foreach (GameObject root in scene.GetRootGameObjects()) Visit(root, still: true);
        }

        /// <summary>In the order in which Mirror hands them out.</summary>
        public IEnumerable<Transform> Starts => starts.OrderBy(start => start.GetSiblingIndex());

        public static string PathOf(Transform t) => t.parent == null ? t.name : PathOf(t.parent) + "/" + t.name;

        private void Visit(GameObject node, bool still)
        {
            if (node.CompareTag("EditorOnly") || (node.hideFlags & HideFlags.DontSaveInEditor) != 0) return;
            // Mirror activates and spawns an inactive scene object, but none whose parent is inactive.
            if (node.TryGetComponent(out NetworkIdentity identity))
            {
                if (!identity.serverOnly && node.hideFlags != HideFlags.NotEditable) Identities.Add(identity);
                still = false;
            }
            if (!node.activeSelf) return;
            still &= !node.TryGetComponent(out Rigidbody _) && !node.TryGetComponent(out GasMirrorNotAWall _);
            if (still) Colliders.AddRange(node.GetComponents<Collider>().Where(c => c.enabled && !c.isTrigger));
            if (node.TryGetComponent(out NetworkStartPosition _)) starts.Add(node.transform);
            for (int i = 0; i < node.transform.childCount; i++) Visit(node.transform.GetChild(i).gameObject, still);
        }
    }
}
