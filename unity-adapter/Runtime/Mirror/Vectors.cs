#nullable enable
using GasMirror.Core;
using UnityEngine;

namespace GasMirror
{
    /// <summary>Converts the exact vectors of <see cref="View"/> to Unity's.</summary>
    internal static class Vectors
    {
        /// <summary>Returns the nearest vector of floats.</summary>
        public static Vector3 ToVector3(this Vec v)
        {
            Poses.Vector3(v, out float x, out float y, out float z);
            return new Vector3(x, y, z);
        }

        public static bool TryToVec(this Vector3 v, out Vec vec) => Poses.TryPosition(v.x, v.y, v.z, out vec);

        public static Vec ToFacing(this Quaternion q) => Poses.Facing(q.x, q.y, q.z, q.w);

        public static Quaternion ToRotation(this Vec facing) => facing.IsZero() ? Quaternion.identity : Quaternion.LookRotation(facing.ToVector3());
    }
}
