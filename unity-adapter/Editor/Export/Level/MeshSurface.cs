#nullable enable
using System.Linq;
using UnityEngine;

namespace GasMirror.Editor
{
    /// <summary>A mesh collider.</summary>
    internal sealed class MeshSurface : Surface
    {
        private readonly MeshShape shape;
        private readonly Matrix4x4 toWorld;
        private readonly bool convex;

        public MeshSurface(MeshCollider collider, MeshShape shape) : base(collider)
        {
            this.shape = shape;
            toWorld = collider.transform.localToWorldMatrix;
            convex = collider.convex;
            Bounds = BoxAround(Enumerable.Range(0, 8).Select(Corner).ToList());
        }

        public int Triangles => shape.Triangles(convex).Corners.Length / 3;

        public override void AddTo(Fingerprint sources) => sources.Add(shape.Hash).Add(toWorld).Add(convex);

        public void Write(ObjWriter obj)
        {
            (Vector3[] points, int[] corners) = shape.Triangles(convex);
            obj.AddMesh(points.Select(point => toWorld.MultiplyPoint3x4(point)), corners, Owner);
        }

        private Vector3 Corner(int bits) =>
            toWorld.MultiplyPoint3x4(shape.Bounds.min + Vector3.Scale(shape.Bounds.size, new Vector3(bits & 1, bits >> 1 & 1, bits >> 2)));
    }
}
