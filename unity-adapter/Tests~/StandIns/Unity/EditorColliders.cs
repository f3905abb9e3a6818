#nullable disable
namespace UnityEngine
{
    public partial class Collider : Component
    {
        public bool enabled { get; set; } = true;
        public bool isTrigger { get; set; }

        // Every collider's bounds are those of a unit cube at its position.
        public Bounds bounds => new Bounds(transform.position, Vector3.one);
    }

    public partial class BoxCollider : Collider
    {
        public Vector3 center { get; set; }
        public Vector3 size { get; set; } = Vector3.one;
    }

    public partial class SphereCollider : Collider
    {
        public Vector3 center { get; set; }
        public float radius { get; set; } = 0.5f;
    }

    public partial class CapsuleCollider : Collider
    {
        public Vector3 center { get; set; }
        public float radius { get; set; } = 0.5f;
        public float height { get; set; } = 1;
        public int direction { get; set; } = 1;
    }

    public partial class CharacterController : Collider
    {
        public Vector3 center { get; set; }
        public float radius { get; set; } = 0.5f;
        public float height { get; set; } = 2;
        public float skinWidth { get; set; } = 0.08f;
    }

    public partial class MeshCollider : Collider
    {
        public Mesh sharedMesh { get; set; }
        public bool convex { get; set; }
    }

    public partial class TerrainCollider : Collider
    {
        public bool m_EnableTreeColliders = true;

        public TerrainData terrainData { get; set; }
    }

    public partial class WheelCollider : Collider { }

    public partial class Rigidbody : Component
    {
        public bool isKinematic { get; set; }
    }

    public partial class Collider2D : Behaviour
    {
        public bool isTrigger { get; set; }
    }

    public sealed partial class BoxCollider2D : Collider2D { }

    public enum RigidbodyType2D { Dynamic, Kinematic, Static }

    public sealed partial class Rigidbody2D : Component
    {
        public RigidbodyType2D bodyType { get; set; }
    }
}

namespace UnityEngine.AI
{
    public sealed partial class NavMeshAgent : Behaviour { }
}
