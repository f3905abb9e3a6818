#nullable disable
using System.Collections.Generic;
using StandIns;

namespace UnityEngine
{
    public partial class Transform : Component
    {
        internal readonly List<Transform> Children = new List<Transform>();
        Transform above;

        protected Transform() { }

        public Vector3 localPosition { get; set; }
        public Quaternion localRotation { get; set; } = Quaternion.identity;
        public Vector3 localScale { get; set; } = Vector3.one;
        public Vector3 lossyScale => above is null ? localScale : Vector3.Scale(above.lossyScale, localScale);
        public Vector3 forward => rotation * Vector3.forward;
        public Vector3 right => rotation * Vector3.right;
        public Vector3 up => rotation * Vector3.up;
        public Vector3 eulerAngles { get => rotation.eulerAngles; set => rotation = Quaternion.Euler(value); }
        public Transform parent { get => above; set => SetParent(value); }
        public Transform root => above is null ? this : above.root;
        public int childCount => Children.Count;

        public Vector3 position
        {
            get => above is null ? localPosition : above.TransformPoint(localPosition);
            set => localPosition = above is null ? value : above.InverseTransformPoint(value);
        }

        public Quaternion rotation
        {
            get => above is null ? localRotation : above.rotation * localRotation;
            set => localRotation = above is null ? value : Quaternion.Inverse(above.rotation) * value;
        }

        public Transform GetChild(int index) => Children[index];
        public int GetSiblingIndex() => above is null ? UnityLoop.Objects.IndexOf(gameObject) : above.Children.IndexOf(this);
        public void SetPositionAndRotation(Vector3 position, Quaternion rotation) => (this.position, this.rotation) = (position, rotation);
        public void SetParent(Transform p) => SetParent(p, true);

        public void SetParent(Transform parent, bool worldPositionStays)
        {
            (Vector3 at, Quaternion turn) = (position, rotation);
            above?.Children.Remove(this);
            above = parent;
            above?.Children.Add(this);
            if (worldPositionStays) SetPositionAndRotation(at, turn);
        }

        public Vector3 TransformPoint(Vector3 position)
        {
            Vector3 outer = localPosition + localRotation * Vector3.Scale(localScale, position);
            return above is null ? outer : above.TransformPoint(outer);
        }

        public Vector3 InverseTransformPoint(Vector3 position)
        {
            Vector3 v = Quaternion.Inverse(localRotation) * ((above is null ? position : above.InverseTransformPoint(position)) - localPosition);
            return new Vector3(v.x / localScale.x, v.y / localScale.y, v.z / localScale.z);
        }
    }
}
