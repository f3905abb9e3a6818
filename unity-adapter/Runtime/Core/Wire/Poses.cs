#nullable enable
using System;

namespace GasMirror.Core
{
    /// <summary>Converts between the engine's vectors and Unity's floats, as the server does.</summary>
    internal static class Poses
    {
        public static void Vector3(in Vec v, out float x, out float y, out float z)
        {
            x = (float)v.X.ToDouble();
            y = (float)v.Y.ToDouble();
            z = (float)v.Z.ToDouble();
        }

        /// <summary>Fails, giving zero, for NaN, infinity and places outside the world.</summary>
        public static bool TryPosition(float x, float y, float z, out Vec position)
        {
            if (Value.TryFromFloat(x, out Value vx) && Value.TryFromFloat(y, out Value vy) && Value.TryFromFloat(z, out Value vz))
            {
                position = new Vec(vx, vy, vz);
                if (position.Valid())
                {
                    return true;
                }
            }
            position = default;
            return false;
        }

        /// <summary>Gives the upright rotation that looks along facing. Its x and z are 0.</summary>
        public static void Rotation(in Vec facing, out float y, out float w)
        {
            double half = Math.Atan2(facing.X.ToDouble(), facing.Z.ToDouble()) / 2;
            y = (float)Math.Sin(half);
            w = (float)Math.Cos(half);
        }

        /// <summary>Returns the level direction in which a rotation looks, or zero if it has none.</summary>
        public static Vec Facing(float x, float y, float z, float w)
        {
            double right = 2 * ((double)x * z + (double)w * y);
            double forward = (double)w * w + (double)z * z - (double)x * x - (double)y * y;
            double length = Math.Sqrt(right * right + forward * forward);
            return TryPosition((float)(right / length), 0, (float)(forward / length), out Vec facing) ? facing : default;
        }
    }
}
