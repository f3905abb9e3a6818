#nullable enable
using System;
using System.IO;
using Mirror;
using UnityEditor;
using UnityEngine;

namespace GasMirror.Moba.Editor
{
    /// <summary>Makes the units' prefabs as the moba's manifest describes them.</summary>
    // Your own game goes the other way: make any prefab, and export the manifest from it.
    internal static class UnitPrefabs
    {
        public static GameObject Hero<TMover>(string name, uint assetId, Color color) where TMover : NetworkTransformBase =>
            Load(assetId) ?? Save(Assemble<TMover>(name, color, 1).AddComponent<HeroControls>().gameObject, assetId);

        public static GameObject Npc(string name, uint assetId, Color color, float width) =>
            Load(assetId) ?? Save(Assemble<NetworkTransformReliable>(name, color, width), assetId);

        // Mirror's asset id is the hash code of the asset's GUID. This one's is the id, by Mono's formula and by .NET's.
        static string GuidOf(uint assetId) => $"{0x67616761 ^ assetId:x8}67616761736d0000736d0000";

        static GameObject? Load(uint assetId)
        {
            var prefab = AssetDatabase.LoadAssetAtPath<GameObject>(AssetDatabase.GUIDToAssetPath(GuidOf(assetId)));
            return prefab != null ? prefab : null;
        }

        static GameObject Assemble<TMover>(string name, Color color, float width) where TMover : NetworkTransformBase
        {
            var unit = new GameObject(name);
            unit.AddComponent<NetworkIdentity>();

            // The manifest has these two NetworkBehaviours, in this order. Only plain Mirror clients follow a hero by the first.
            var mover = unit.AddComponent<TMover>();
            mover.target = unit.transform;
            mover.syncDirection = SyncDirection.ServerToClient;
            mover.syncInterval = 0.05f;
            unit.AddComponent<AbilitySystemComponentMirror>();

            MobaAssets.Shape(name + "Body", PrimitiveType.Capsule, color, Vector3.up, new Vector3(width, 1, width), unit.transform);
            MobaAssets.Shape("Visor", PrimitiveType.Cube, Color.white, new Vector3(0, 1.5f, 0.4f * width), new Vector3(0.6f, 0.2f, 0.3f), unit.transform);
            return unit;
        }

        // No API sets a GUID. So the file arrives with its .meta, as it would from version control.
        static GameObject Save(GameObject unit, uint assetId)
        {
            string draft = AssetDatabase.GenerateUniqueAssetPath(MobaAssets.Folder + "/Draft.prefab");
            string path = AssetDatabase.GenerateUniqueAssetPath($"{MobaAssets.Folder}/{unit.name}.prefab");
            PrefabUtility.SaveAsPrefabAsset(unit, draft);
            UnityEngine.Object.DestroyImmediate(unit);
            byte[] contents = File.ReadAllBytes(draft);
            AssetDatabase.DeleteAsset(draft);
            File.WriteAllText(path + ".meta", $"fileFormatVersion: 2\nguid: {GuidOf(assetId)}\n");
            File.WriteAllBytes(path, contents);
            AssetDatabase.ImportAsset(path);
            var prefab = AssetDatabase.LoadAssetAtPath<GameObject>(path);

            // Mirror works the id out in the editor only, so a build needs it saved.
            var identity = prefab.GetComponent<NetworkIdentity>();
            if (identity.assetId != assetId)
                throw new InvalidOperationException($"Mirror gave {path} the asset id {identity.assetId}, but the moba expects {assetId}.");
            identity.sceneId = 0;
            EditorUtility.SetDirty(identity);
            return PrefabUtility.SavePrefabAsset(prefab);
        }
    }
}
