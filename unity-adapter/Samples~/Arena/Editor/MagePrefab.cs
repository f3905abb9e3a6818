#nullable enable
using System;
using System.IO;
using Mirror;
using UnityEditor;
using UnityEngine;

namespace GasMirror.Arena.Editor
{
    /// <summary>Makes the player's prefab as the arena's manifest describes it.</summary>
    // Your own game goes the other way: make any prefab, and export the manifest from it.
    internal static class MagePrefab
    {
        const uint AssetId = 1001;

        // Mirror's asset id is the hash code of the asset's GUID. This one's is 1001, by Mono's formula and by .NET's.
        const string AssetGuid = "6761648867616761736d0000736d0000";

        public static GameObject LoadOrCreate()
        {
            var prefab = AssetDatabase.LoadAssetAtPath<GameObject>(AssetDatabase.GUIDToAssetPath(AssetGuid));
            if (prefab != null) return prefab;
            GameObject mage = Assemble();
            prefab = SaveWithGuid(mage);
            UnityEngine.Object.DestroyImmediate(mage);

            // Mirror works the id out in the editor only, so a build needs it saved.
            var identity = prefab.GetComponent<NetworkIdentity>();
            if (identity.assetId != AssetId)
                throw new InvalidOperationException($"Mirror gave the Mage prefab the asset id {identity.assetId}, but the arena expects {AssetId}.");
            identity.sceneId = 0;
            EditorUtility.SetDirty(identity);
            return PrefabUtility.SavePrefabAsset(prefab);
        }

        static GameObject Assemble()
        {
            var mage = new GameObject("Mage");
            mage.AddComponent<NetworkIdentity>();

            // The manifest has these two NetworkBehaviours, in this order.
            var movement = mage.AddComponent<NetworkTransformReliable>();
            movement.target = mage.transform;
            movement.syncDirection = SyncDirection.ClientToServer;
            movement.syncInterval = 0.05f;
            mage.AddComponent<AbilitySystemComponentMirror>();

            mage.AddComponent<MageControls>();
            ArenaAssets.Shape("Body", PrimitiveType.Capsule, new Color(0.4f, 0.4f, 0.9f), Vector3.up, Vector3.one, mage.transform);
            ArenaAssets.Shape("Visor", PrimitiveType.Cube, Color.white, new Vector3(0, 1.5f, 0.4f), new Vector3(0.6f, 0.2f, 0.3f), mage.transform);

            var firebolt = mage.AddComponent<FireboltBeam>();
            firebolt.Ability = Names.Firebolt;
            firebolt.Beam = ArenaAssets.Shape("Beam", PrimitiveType.Cube, new Color(1, 0.5f, 0), Vector3.up, Vector3.one, mage.transform).transform;
            firebolt.Beam.gameObject.SetActive(false);
            return mage;
        }

        // No API sets a GUID. So the file arrives with its .meta, as it would from version control.
        static GameObject SaveWithGuid(GameObject mage)
        {
            string draft = AssetDatabase.GenerateUniqueAssetPath(ArenaAssets.Folder + "/Draft.prefab");
            string path = AssetDatabase.GenerateUniqueAssetPath(ArenaAssets.Folder + "/Mage.prefab");
            PrefabUtility.SaveAsPrefabAsset(mage, draft);
            byte[] contents = File.ReadAllBytes(draft);
            AssetDatabase.DeleteAsset(draft);
            File.WriteAllText(path + ".meta", $"fileFormatVersion: 2\nguid: {AssetGuid}\n");
            File.WriteAllBytes(path, contents);
            AssetDatabase.ImportAsset(path);
            return AssetDatabase.LoadAssetAtPath<GameObject>(path);
        }
    }
}
