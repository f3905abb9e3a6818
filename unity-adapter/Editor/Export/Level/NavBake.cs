#nullable enable
#if GASMIRROR_AI
using System.Collections.Generic;
using System.IO;
using UnityEditor;
using UnityEngine;
using UnityEngine.AI;
using UnityEngine.SceneManagement;

namespace GasMirror.Editor
{
    /// <summary>A baked NavMesh, and where a scene puts it.</summary>
    internal sealed class NavBake
    {
        /// <summary>The type of agent that every project has.</summary>
        public const int Humanoid = 0;

        public readonly NavMeshData Data;
        public readonly int AgentType;
        public readonly Vector3 Position;
        public readonly Quaternion Rotation;

        private NavBake(NavMeshData data, int agentType, Vector3 position, Quaternion rotation)
        {
            Data = data;
            AgentType = agentType;
            Position = position;
            Rotation = rotation;
        }

        /// <summary>Returns null unless the component is a NavMeshSurface that has been baked.</summary>
        public static NavBake? Of(Component surface) =>
            Reflect.IsNavigation(surface, "NavMeshSurface") && Reflect.Member(surface, "navMeshData") is NavMeshData data && data != null
                ? new NavBake(data, (int)Reflect.Member(surface, "agentTypeID")!, surface.transform.position, surface.transform.rotation)
                : null;

        /// <summary>Returns what the Navigation window baked into a scene, or null. Unity tells that only of the active scene.</summary>
        public static NavBake? Of(Scene scene)
        {
            Scene active = SceneManager.GetActiveScene();
            SceneManager.SetActiveScene(scene);
            try
            {
#pragma warning disable CS0618 // Obsolete in Unity 6, whose scenes still load such a bake.
                using var settings = new SerializedObject(UnityEditor.AI.NavMeshBuilder.navMeshSettingsObject);
#pragma warning restore CS0618
                var data = settings.FindProperty("m_NavMeshData").objectReferenceValue as NavMeshData;
                return data != null ? new NavBake(data, Humanoid, data.position, data.rotation) : null;
            }
            finally
            {
                if (active.isLoaded) SceneManager.SetActiveScene(active);
            }
        }

        /// <summary>The drops and jumps that the bake found. Scripts have no property for them.</summary>
        public IEnumerable<NavLink> GeneratedLinks()
        {
            using var fields = new SerializedObject(Data);
            SerializedProperty links = fields.FindProperty("m_OffMeshLinks");
            for (int i = 0; i < links.arraySize; i++)
            {
                SerializedProperty link = links.GetArrayElementAtIndex(i);
                Vector3 start = Position + Rotation * link.FindPropertyRelative("m_Start").vector3Value;
                Vector3 end = Position + Rotation * link.FindPropertyRelative("m_End").vector3Value;
                yield return new NavLink("a generated link", start, end, twoWay: link.FindPropertyRelative("m_LinkDirection").intValue != 0);
            }
        }

        /// <summary>Returns false if the bake is not saved in a file of its own, so that a change to it would not show.</summary>
        public bool TryAddTo(Fingerprint sources)
        {
            string asset = AssetDatabase.GetAssetPath(Data);
            if (string.IsNullOrEmpty(asset) || EditorUtility.IsDirty(Data) || !File.Exists(Files.Resolve(asset))) return false;
            sources.Add(File.ReadAllBytes(Files.Resolve(asset))).Add(Position).Add(Rotation);
            return true;
        }
    }
}
#endif
