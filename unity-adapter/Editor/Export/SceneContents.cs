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

        /// <summary>Likewise in 2D, of which the server knows nothing.</summary>
        public readonly List<Component> Colliders2D = new List<Component>();

        /// <summary>The NavMeshObstacles that carve and never move.</summary>
        public readonly List<Component> StillObstacles = new List<Component>();

        /// <summary>What is enabled, has no body and is not to be ignored, networked or not. NavMeshes and their links are among it.</summary>
        public readonly List<Behaviour> Fixtures = new List<Behaviour>();

        /// <summary>The scripts that a build has, inactive ones too.</summary>
        public readonly List<MonoBehaviour> Scripts = new List<MonoBehaviour>();

        private readonly List<Transform> starts = new List<Transform>();

        public SceneContents(Scene scene)
        {
            foreach (GameObject root in scene.GetRootGameObjects()) Visit(root, parentActive: true, networked: false, fixture: true);
        }

        /// <summary>In the order in which Mirror hands them out.</summary>
        public IEnumerable<Transform> Starts => starts.OrderBy(start => start.GetSiblingIndex());

        public static string PathOf(Transform t) => t.parent == null ? t.name : PathOf(t.parent) + "/" + t.name;

        /// <summary>Names an object of a scene in a message.</summary>
        public static string Describe(Transform t) => $"{PathOf(t)} in {t.gameObject.scene.path}";

        private void Visit(GameObject node, bool parentActive, bool networked, bool fixture)
        {
            if (node.CompareTag("EditorOnly") || (node.hideFlags & HideFlags.DontSaveInEditor) != 0) return;
            // A script whose class is missing is null.
            Component[] components = node.GetComponents<Component>().Where(component => component != null).ToArray();
            Scripts.AddRange(components.OfType<MonoBehaviour>());
            // Mirror activates and spawns an inactive scene object, but none whose parent is inactive.
            if (parentActive && node.TryGetComponent(out NetworkIdentity identity))
            {
                if (!identity.serverOnly && node.hideFlags != HideFlags.NotEditable) Identities.Add(identity);
                networked = true;
            }
            bool active = parentActive && node.activeSelf;
            fixture &= !components.Any(component => component is Rigidbody or GasMirrorNotAWall || Uses.IsBody2D(component));
            if (active && fixture) Fixtures.AddRange(components.OfType<Behaviour>().Where(behaviour => behaviour.enabled));
            if (active && fixture && !networked)
            {
                Colliders.AddRange(components.OfType<Collider>().Where(collider => collider.enabled && !collider.isTrigger));
                Colliders2D.AddRange(components.Where(Uses.IsSolid2D));
                StillObstacles.AddRange(components.Where(Uses.IsCarving));
            }
            if (active && node.TryGetComponent(out NetworkStartPosition _)) starts.Add(node.transform);
            for (int i = 0; i < node.transform.childCount; i++) Visit(node.transform.GetChild(i).gameObject, active, networked, fixture);
        }
    }
}
