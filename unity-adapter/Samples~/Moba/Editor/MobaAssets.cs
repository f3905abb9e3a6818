#nullable enable
using UnityEditor;
using UnityEngine;
using UnityEngine.Rendering;

namespace GasMirror.Moba.Editor
{
    /// <summary>Plain shapes and their materials. An asset that exists is used as it is.</summary>
    internal static class MobaAssets
    {
        public const string Folder = "Assets/" + FolderName;
        const string FolderName = "GasMirrorMoba";

        public static void CreateFolder()
        {
            if (!AssetDatabase.IsValidFolder(Folder)) AssetDatabase.CreateFolder("Assets", FolderName);
        }

        /// <summary>Puts a coloured shape with no collider in the open scene. Shapes of one name share a material.</summary>
        public static Transform Shape(string name, PrimitiveType type, Color color, Vector3 position, Vector3 scale, Transform? parent = null)
        {
            GameObject shape = GameObject.CreatePrimitive(type);
            Object.DestroyImmediate(shape.GetComponent<Collider>());
            shape.name = name;
            shape.GetComponent<Renderer>().sharedMaterial = Paint(name, color);
            shape.transform.SetParent(parent, false);
            shape.transform.localPosition = position;
            shape.transform.localScale = scale;
            return shape.transform;
        }

        /// <summary>Returns the prefab of a coloured sphere.</summary>
        public static GameObject Ball(string name, Color color, Vector3 scale)
        {
            string path = $"{Folder}/{name}.prefab";
            var prefab = AssetDatabase.LoadAssetAtPath<GameObject>(path);
            if (prefab != null) return prefab;
            GameObject ball = Shape(name, PrimitiveType.Sphere, color, Vector3.zero, scale).gameObject;
            prefab = PrefabUtility.SaveAsPrefabAsset(ball, path);
            Object.DestroyImmediate(ball);
            return prefab;
        }

        static Material Paint(string name, Color color)
        {
            string path = $"{Folder}/{name}.mat";
            var material = AssetDatabase.LoadAssetAtPath<Material>(path);
            if (material != null) return material;
            RenderPipelineAsset pipeline = GraphicsSettings.currentRenderPipeline;
            material = new Material(pipeline != null ? pipeline.defaultShader : Shader.Find("Standard")) { color = color };
            AssetDatabase.CreateAsset(material, path);
            return material;
        }
    }
}
