#nullable enable
using System;
using System.Collections.Generic;
using System.Globalization;
using System.Text;
using UnityEngine;

namespace GasMirror.Editor
{
    /// <summary>Writes the lines of an OBJ file, in Unity's axes and to a thousandth of a unit.</summary>
    internal sealed class ObjWriter
    {
        private const int Steps = 1000;

        private readonly StringBuilder text = new StringBuilder();
        private readonly Dictionary<(int, int, int), int> shared = new Dictionary<(int, int, int), int>();
        private int vertices;

        public int Triangles { get; private set; }

        public int Links { get; private set; }

        /// <param name="points">In world space.</param>
        /// <param name="corners">Three indexes for each triangle.</param>
        /// <param name="owner">Names the mesh if it is past a limit.</param>
        public void AddMesh(IEnumerable<Vector3> points, IReadOnlyList<int> corners, string owner)
        {
            int first = vertices + 1;
            foreach (Vector3 point in points) AddVertex(Rounded(point, owner));
            for (int i = 0; i < corners.Count; i += 3) AddFace(first + corners[i], first + corners[i + 1], first + corners[i + 2]);
        }

        /// <summary>Adds a convex polygon, which shares the vertices that earlier ones have.</summary>
        public void AddPolygon(List<Vector3> corners, string owner)
        {
            List<int> numbers = corners.ConvertAll(corner => SharedVertex(corner, owner));
            for (int i = 2; i < numbers.Count; i++)
            {
                (int a, int b, int c) = (numbers[0], numbers[i - 1], numbers[i]);
                if (a != b && b != c && c != a) AddFace(a, b, c);
            }
        }

        /// <summary>Adds a one-way link, unless it leads nowhere.</summary>
        public void AddLink(Vector3 from, Vector3 to, string owner)
        {
            (int a, int b) = (SharedVertex(from, owner), SharedVertex(to, owner));
            if (a == b) return;
            text.Append("l ").Append(Digits(a)).Append(' ').Append(Digits(b)).Append('\n');
            Links++;
        }

        public override string ToString() => text.ToString();

        private int SharedVertex(Vector3 point, string owner)
        {
            (int, int, int) place = Rounded(point, owner);
            if (!shared.TryGetValue(place, out int number)) shared[place] = number = AddVertex(place);
            return number;
        }

        private int AddVertex((int X, int Y, int Z) place)
        {
            text.Append("v ").Append(Units(place.X)).Append(' ').Append(Units(place.Y)).Append(' ').Append(Units(place.Z)).Append('\n');
            return ++vertices;
        }

        private void AddFace(int a, int b, int c)
        {
            text.Append("f ").Append(Digits(a)).Append(' ').Append(Digits(b)).Append(' ').Append(Digits(c)).Append('\n');
            Triangles++;
        }

        private static (int, int, int) Rounded(Vector3 point, string owner)
        {
            Limits.Within(point, "farthest point", owner);
            return (Round(point.x), Round(point.y), Round(point.z));

            static int Round(double value) => (int)Math.Round(value * Steps, MidpointRounding.AwayFromZero);
        }

        private static string Units(int steps) => ((decimal)steps / Steps).ToString("0.###", CultureInfo.InvariantCulture);

        private static string Digits(int number) => number.ToString(CultureInfo.InvariantCulture);
    }
}
