#nullable enable
using System;
using System.Collections.Generic;
using UnityEngine;

namespace GasMirror.Editor
{
    /// <summary>
    /// Splits a NavMesh's triangles until they follow its heights. Unity gives only the polygons that it finds paths on,
    /// and one of those can run through a hill. Whether a side is split depends on that side alone, so neighbours agree.
    /// </summary>
    internal sealed class Draping
    {
        private const float Tolerance = 0.1f;

        /// <summary>Between the points that are tried. Nothing shorter is split.</summary>
        private const float Spacing = 1;
        private const float LeastArea = 0.002f;

        private readonly Func<Vector3, float?> heightNear;
        private readonly Dictionary<(Vector3, Vector3), bool> straying = new Dictionary<(Vector3, Vector3), bool>();

        /// <param name="heightNear">Gives the height of the floor that is straight above or below a point.</param>
        public Draping(Func<Vector3, float?> heightNear) => this.heightNear = heightNear;

        public List<List<Vector3>> Triangles { get; } = new List<List<Vector3>>();

        public void Add(Vector3 a, Vector3 b, Vector3 c)
        {
            float area = Math.Abs((b.x - a.x) * (c.z - a.z) - (b.z - a.z) * (c.x - a.x)) / 2;
            if (area < LeastArea || !(SplitSide(a, b, c) || SplitInside(a, b, c, area))) Triangles.Add(new List<Vector3> { a, b, c });
        }

        /// <summary>Halves the longest side that strays, if any does.</summary>
        private bool SplitSide(Vector3 a, Vector3 b, Vector3 c)
        {
            float ab = StrayLength(a, b), bc = StrayLength(b, c), ca = StrayLength(c, a);
            if (ab + bc + ca == 0) return false;
            if (bc > ab && bc >= ca) (a, b, c) = (b, c, a);
            else if (ca > ab) (a, b, c) = (c, a, b);
            Vector3 middle = OnFloor((a + b) * 0.5f);
            Add(a, middle, c);
            Add(middle, b, c);
            return true;
        }

        /// <summary>Adds a vertex where the floor is farthest from the triangle, if that is too far.</summary>
        private bool SplitInside(Vector3 a, Vector3 b, Vector3 c, float area)
        {
            int steps = Math.Max(3, (int)Math.Ceiling(Math.Sqrt(2 * area) / Spacing));
            (Vector3 At, float Gap) worst = default;
            for (int i = 1; i < steps; i++)
            {
                for (int j = 1; i + j < steps; j++)
                {
                    Vector3 point = a + (b - a) * i / steps + (c - a) * j / steps;
                    float gap = Gap(point);
                    if (gap > worst.Gap) worst = (point, gap);
                }
            }
            if (worst.Gap <= Tolerance) return false;
            Vector3 inner = OnFloor(worst.At);
            Add(a, b, inner);
            Add(b, c, inner);
            Add(c, a, inner);
            return true;
        }

        /// <summary>A side's length from above, or 0 if it keeps to the floor.</summary>
        private float StrayLength(Vector3 a, Vector3 b)
        {
            bool backwards = a.x > b.x || a.x == b.x && a.z > b.z;
            if (backwards) (a, b) = (b, a);
            float length = new Vector3(b.x - a.x, 0, b.z - a.z).magnitude;
            if (!straying.TryGetValue((a, b), out bool strays))
            {
                int steps = (int)Math.Ceiling(length / Spacing);
                for (int i = 1; i < steps && !strays; i++) strays = Gap(a + (b - a) * i / steps) > Tolerance;
                straying[(a, b)] = strays;
            }
            return strays ? length : 0;
        }

        private float Gap(Vector3 point) => Math.Abs(OnFloor(point).y - point.y);

        private Vector3 OnFloor(Vector3 point) => new Vector3(point.x, heightNear(point) ?? point.y, point.z);
    }
}
