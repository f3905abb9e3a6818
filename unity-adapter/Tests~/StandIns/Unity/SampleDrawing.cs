#nullable disable
using System;
using System.Collections.Generic;
using System.Linq;
using StandIns;
using UnityEngine;

namespace StandIns
{
    public static partial class UnityLoop
    {
        /// <summary>The project's scriptable render pipeline, or null for the built-in one.</summary>
        public static UnityEngine.Rendering.RenderPipelineAsset Pipeline { get; set; }

        /// <summary>Calls every OnGUI, and returns the labels and the coloured areas that they drew.</summary>
        public static (string[] Labels, (Rect Area, Color Color)[] Boxes) DrawGui()
        {
            GUI.Labels.Clear();
            GUI.Boxes.Clear();
            foreach (MonoBehaviour b in Objects.SelectMany(o => o.Components).OfType<MonoBehaviour>().Where(b => b.Running).ToArray()) Send(b, "OnGUI");
            return (GUI.Labels.ToArray(), GUI.Boxes.ToArray());
        }
    }
}

namespace UnityEngine
{
    public enum PrimitiveType { Sphere, Capsule, Cylinder, Cube }

    public sealed partial class GameObject
    {
        public static GameObject CreatePrimitive(PrimitiveType type)
        {
            var shape = new GameObject(type.ToString());
            shape.AddComponent<Renderer>();
            shape.AddComponent<Collider>();
            return shape;
        }
    }

    public partial struct Vector2
    {
        public float x, y;

        public static float Distance(Vector2 a, Vector2 b) => Vector3.Distance(a, b);
        public static implicit operator Vector2(Vector3 v) => new Vector2 { x = v.x, y = v.y };
        public static implicit operator Vector3(Vector2 v) => new Vector3(v.x, v.y, 0);
    }

    public partial struct Vector3
    {
        public static Vector3 ClampMagnitude(Vector3 vector, float maxLength) => vector.magnitude > maxLength ? vector.normalized * maxLength : vector;
    }

    public partial struct Color
    {
        public float r, g, b;

        public Color(float r, float g, float b) => (this.r, this.g, this.b) = (r, g, b);

        public static Color red => new Color(1, 0, 0);
        public static Color green => new Color(0, 1, 0);
        public static Color blue => new Color(0, 0, 1);
        public static Color yellow => new Color(1, 0.92f, 0.016f);
        public static Color white => new Color(1, 1, 1);
        public static Color black => default;
    }

    public partial struct Rect
    {
        public Rect(float x, float y, float width, float height) => (this.x, this.y, this.width, this.height) = (x, y, width, height);

        public float x { get; set; }
        public float y { get; set; }
        public float width { get; set; }
        public float height { get; set; }
    }

    public sealed partial class Screen
    {
        public static int width => 1280;
        public static int height => 720;
    }

    public sealed partial class Camera : Behaviour
    {
        public static Camera main => Resources.FindObjectsOfTypeAll<Camera>().FirstOrDefault(c => c.isActiveAndEnabled);

        // With the default field of view, 60 degrees.
        public Vector3 WorldToScreenPoint(Vector3 position)
        {
            Vector3 p = transform.InverseTransformPoint(position);
            float scale = Screen.height / 2f / MathF.Tan(30 * Mathf.Deg2Rad) / p.z;
            return new Vector3(Screen.width / 2f + p.x * scale, Screen.height / 2f + p.y * scale, p.z);
        }

        public Ray ScreenPointToRay(Vector3 pos)
        {
            var through = new Vector3(pos.x - Screen.width / 2f, pos.y - Screen.height / 2f, Screen.height / 2f / MathF.Tan(30 * Mathf.Deg2Rad));
            return new Ray(transform.position, transform.rotation * through);
        }
    }

    public partial struct Ray
    {
        public Ray(Vector3 origin, Vector3 direction) => (this.origin, this.direction) = (origin, direction.normalized);

        public Vector3 origin { get; }
        public Vector3 direction { get; }

        public Vector3 GetPoint(float distance) => origin + direction * distance;
    }

    public partial struct Plane
    {
        readonly Vector3 normal, point;

        public Plane(Vector3 inNormal, Vector3 inPoint) => (normal, point) = (inNormal.normalized, inPoint);

        public bool Raycast(Ray ray, out float enter)
        {
            float closing = Vector3.Dot(ray.direction, normal);
            enter = closing == 0 ? 0 : Vector3.Dot(point - ray.origin, normal) / closing;
            return enter > 0;
        }
    }

    public partial class Renderer : Component
    {
        public Material sharedMaterial { get; set; }
    }

    public sealed partial class Shader : Object
    {
        public static Shader Find(string name) => new Shader { name = name };
    }

    public partial class Material : Object
    {
        public Material(Shader shader) => this.shader = shader;

        public Shader shader { get; set; }
        public Color color { get; set; }
    }

    public partial class Texture : Object { }

    public sealed partial class Texture2D : Texture
    {
        public static Texture2D whiteTexture { get; } = new Texture2D();
    }

    public partial class GUI
    {
        internal static readonly List<string> Labels = new List<string>();
        internal static readonly List<(Rect, Color)> Boxes = new List<(Rect, Color)>();

        public static Color color { get; set; }

        public static void Label(Rect position, string text) => Labels.Add(text);
        public static void DrawTexture(Rect position, Texture image) => Boxes.Add((position, color));
    }
}

namespace UnityEngine.Rendering
{
    public abstract partial class RenderPipelineAsset : ScriptableObject
    {
        public virtual Shader defaultShader => null;
    }

    public sealed partial class GraphicsSettings : Object
    {
        public static RenderPipelineAsset currentRenderPipeline => UnityLoop.Pipeline;
    }
}
