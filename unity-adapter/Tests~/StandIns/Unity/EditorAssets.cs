#nullable disable
using System;
using System.Linq;
using UnityEngine;
using UnityEngine.SceneManagement;

namespace StandIns
{
    public static partial class UnityLoop
    {
        /// <summary>Whether it is part of a prefab, or another kind of asset.</summary>
        public static bool IsAsset(UnityEngine.Object target) =>
            (target as GameObject ?? (target as Component)?.gameObject)?.transform.root.gameObject.Asset ?? true;

        /// <summary>Calls OnValidate, as the editor does for each script that it loads.</summary>
        public static void Validate(Scene scene)
        {
            foreach (MonoBehaviour script in scene.GetRootGameObjects().SelectMany(root => root.GetComponentsInChildren<MonoBehaviour>(true))) Send(script, "OnValidate");
        }
    }
}

namespace UnityEngine
{
    [AttributeUsage(AttributeTargets.Field)]
    public sealed partial class SerializeReference : Attribute { }
}
