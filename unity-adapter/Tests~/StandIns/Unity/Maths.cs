#nullable disable
using System;
using N = System.Numerics;

namespace UnityEngine
{
    public partial struct Vector3 : IEquatable<Vector3>
    {
        public float x, y, z;

        public Vector3(float x, float y, float z) => (this.x, this.y, this.z) = (x, y, z);

        public static Vector3 zero => default;
        public static Vector3 one => new Vector3(1, 1, 1);
        public static Vector3 right => new Vector3(1, 0, 0);
        public static Vector3 up => new Vector3(0, 1, 0);
        public static Vector3 forward => new Vector3(0, 0, 1);
        public float sqrMagnitude => Dot(this, this);
        public float magnitude => MathF.Sqrt(sqrMagnitude);
        public Vector3 normalized => magnitude > 1e-5f ? this / magnitude : zero;

        public static Vector3 operator +(Vector3 a, Vector3 b) => new Vector3(a.x + b.x, a.y + b.y, a.z + b.z);
        public static Vector3 operator -(Vector3 a, Vector3 b) => a + -b;
        public static Vector3 operator -(Vector3 a) => a * -1;
        public static Vector3 operator *(Vector3 a, float d) => new Vector3(a.x * d, a.y * d, a.z * d);
        public static Vector3 operator *(float d, Vector3 a) => a * d;
        public static Vector3 operator /(Vector3 a, float d) => new Vector3(a.x / d, a.y / d, a.z / d);
        public static bool operator ==(Vector3 lhs, Vector3 rhs) => (lhs - rhs).sqrMagnitude < 1e-10f;
        public static bool operator !=(Vector3 lhs, Vector3 rhs) => !(lhs == rhs);

        public static float Dot(Vector3 lhs, Vector3 rhs) => lhs.x * rhs.x + lhs.y * rhs.y + lhs.z * rhs.z;
        public static float Distance(Vector3 a, Vector3 b) => (a - b).magnitude;
        public static Vector3 Scale(Vector3 a, Vector3 b) => new Vector3(a.x * b.x, a.y * b.y, a.z * b.z);
        public static Vector3 Lerp(Vector3 a, Vector3 b, float t) => a + (b - a) * Mathf.Clamp01(t);

        public bool Equals(Vector3 other) => x == other.x && y == other.y && z == other.z;
        public override bool Equals(object other) => other is Vector3 v && Equals(v);
        public override int GetHashCode() => HashCode.Combine(x, y, z);
        public override string ToString() => FormattableString.Invariant($"({x:F2}, {y:F2}, {z:F2})");
    }

    public partial struct Quaternion
    {
        public float x, y, z, w;

        public Quaternion(float x, float y, float z, float w) => (this.x, this.y, this.z, this.w) = (x, y, z, w);

        public static Quaternion identity => new Quaternion(0, 0, 0, 1);

        public Vector3 eulerAngles
        {
            get
            {
                Vector3 ahead = this * Vector3.forward, side = this * Vector3.right, top = this * Vector3.up;
                float level = MathF.Sqrt(ahead.x * ahead.x + ahead.z * ahead.z), pitch = Degrees(-ahead.y, level);
                return level < 1e-4f
                    ? new Vector3(pitch, Degrees(-side.z, side.x), 0)
                    : new Vector3(pitch, Degrees(ahead.x, ahead.z), Degrees(side.y, top.y));
            }
        }

        public static Quaternion Euler(Vector3 euler) => Euler(euler.x, euler.y, euler.z);

        public static Quaternion Euler(float x, float y, float z) =>
            Of(N.Quaternion.CreateFromYawPitchRoll(y * Mathf.Deg2Rad, x * Mathf.Deg2Rad, z * Mathf.Deg2Rad));

        public static Quaternion LookRotation(Vector3 forward) =>
            Euler(Degrees(-forward.y, MathF.Sqrt(forward.x * forward.x + forward.z * forward.z)), Degrees(forward.x, forward.z), 0);

        public static Quaternion Inverse(Quaternion rotation) => Of(N.Quaternion.Inverse(rotation.Plain));
        public static bool operator ==(Quaternion lhs, Quaternion rhs) => N.Quaternion.Dot(lhs.Plain, rhs.Plain) > 0.999999f;
        public static bool operator !=(Quaternion lhs, Quaternion rhs) => !(lhs == rhs);
        public override bool Equals(object other) => other is Quaternion q && Plain.Equals(q.Plain);
        public override int GetHashCode() => Plain.GetHashCode();
        public static Quaternion operator *(Quaternion lhs, Quaternion rhs) => Of(lhs.Plain * rhs.Plain);

        public static Vector3 operator *(Quaternion rotation, Vector3 point)
        {
            N.Vector3 v = N.Vector3.Transform(new N.Vector3(point.x, point.y, point.z), rotation.Plain);
            return new Vector3(v.X, v.Y, v.Z);
        }

        N.Quaternion Plain => new N.Quaternion(x, y, z, w);
        static Quaternion Of(N.Quaternion q) => new Quaternion(q.X, q.Y, q.Z, q.W);
        static float Degrees(float sine, float cosine) => (MathF.Atan2(sine, cosine) * Mathf.Rad2Deg + 360) % 360;
    }

    public partial struct Mathf
    {
        public const float PI = MathF.PI, Deg2Rad = PI / 180, Rad2Deg = 1F / Deg2Rad;

        public static float Abs(float f) => MathF.Abs(f);
        public static float Min(float a, float b) => MathF.Min(a, b);
        public static float Max(float a, float b) => MathF.Max(a, b);
        public static float Exp(float power) => MathF.Exp(power);
        public static float Clamp(float value, float min, float max) => Math.Clamp(value, min, max);
        public static float Clamp01(float value) => Clamp(value, 0, 1);
        public static int RoundToInt(float f) => (int)MathF.Round(f);
    }
}
