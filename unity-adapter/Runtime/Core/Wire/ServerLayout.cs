#nullable enable
using System.Collections.Generic;

namespace GasMirror.Core
{
    /// <summary>The server's prefabs and scene objects, with what it knows of their classes.</summary>
    internal sealed class ServerLayout : List<PrefabLayout>
    {
        /// <summary>The description of the classes, as text. It is empty if the game's files have none.</summary>
        public string Classes { get; set; } = "";

        /// <summary>Returns a component of a scene object, or else of a prefab, or null if the server has none such.</summary>
        public ComponentLayout? Component(uint assetId, ulong sceneId, int index)
        {
            foreach (PrefabLayout prefab in this)
            {
                bool found = sceneId != 0 ? prefab.SceneID == sceneId : prefab.SceneID == 0 && prefab.AssetID == assetId;
                if (found) return index < prefab.Components.Count ? prefab.Components[index] : null;
            }
            return null;
        }
    }
}
