#nullable disable
using System.Linq;
using UnityEngine;

namespace StandIns
{
    public static partial class UnityLoop
    {
        /// <summary>Copies an object out of the scene, as saving it does.</summary>
        public static GameObject CopyAsAsset(GameObject original)
        {
            GameObject copy = Object.Instantiate(original);
            (copy.name, copy.Asset) = (original.name, true);
            return copy;
        }

        /// <summary>Puts the objects that are in no scene yet in this one.</summary>
        public static void Adopt(OpenScene scene)
        {
            foreach (GameObject o in Objects.Where(o => !o.Asset)) o.Home ??= scene;
        }
    }
}
