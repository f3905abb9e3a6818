#nullable enable
using System;
using System.Collections;
using System.Collections.Generic;

namespace GasMirror.Editor
{
    /// <summary>
    /// Simplifies a heightmap to a right-triangulated irregular network. The square's two halves are split at the middle of
    /// their long sides, and so are their halves, until each fits its samples. Two neighbours split together, so there are no cracks.
    /// </summary>
    internal sealed class Heightmap
    {
        private readonly float[,] heights;
        private readonly bool[,]? solid;
        private readonly int cells, mostVertices;
        private readonly float tolerance;

        /// <summary>By sample: whether it is a vertex.</summary>
        private readonly BitArray used;
        private readonly HashSet<((int, int), (int, int))> fitting = new HashSet<((int, int), (int, int))>();
        private int vertices;

        private Heightmap(float[,] heights, bool[,]? solid, float tolerance, int mostTriangles)
        {
            this.heights = heights;
            this.solid = solid;
            this.tolerance = tolerance;
            cells = heights.GetLength(0) - 1;
            mostVertices = mostTriangles / 2;
            used = new BitArray(heights.Length);
        }

        /// <summary>Returns three samples for each triangle, or null if that many triangles are too few.</summary>
        /// <param name="heights">By z and x. A side has a power of two of cells.</param>
        /// <param name="solid">By z and x, whether a cell is no hole. It may be null if none is.</param>
        /// <param name="tolerance">How far any sample may be above or below the triangles.</param>
        /// <param name="mostTriangles">A bound on the result.</param>
        public static List<(int X, int Z)>? Simplify(float[,] heights, bool[,]? solid, float tolerance, int mostTriangles)
        {
            var map = new Heightmap(heights, solid, tolerance, mostTriangles);
            var corners = new List<(int X, int Z)>();
            int side = map.cells, before;
            // A split may force one on a triangle that was passed already, whose halves must fit too.
            do
            {
                before = map.vertices;
                corners.Clear();
                map.Visit((0, 0), (side, side), (side, 0), corners);
                map.Visit((side, side), (0, 0), (0, side), corners);
                if (map.vertices > map.mostVertices) return null;
            }
            while (map.vertices > before);
            return corners;
        }

        /// <summary>The long side runs from a to b, and the right angle is at c.</summary>
        private void Visit((int X, int Z) a, (int X, int Z) b, (int X, int Z) c, List<(int X, int Z)> corners)
        {
            if (vertices > mostVertices) return;
            (int X, int Z) middle = ((a.X + b.X) / 2, (a.Z + b.Z) / 2);
            bool halfACell = Math.Abs(a.X - b.X) == 1;
            if (!halfACell && (used[IndexOf(middle.X, middle.Z)] || !Fits(a, b, c)))
            {
                Use(middle.X, middle.Z);
                Visit(c, a, middle, corners);
                Visit(b, c, middle, corners);
            }
            else if (IsSolid(a, b, c))
            {
                corners.Add(a);
                corners.Add(b);
                corners.Add(c);
            }
        }

        /// <summary>Makes a sample a vertex, with those that the two triangles which it splits have their right angles at.</summary>
        private void Use(int x, int z)
        {
            bool outside = x < 0 || z < 0 || x > cells || z > cells;
            bool corner = x % cells == 0 && z % cells == 0;
            if (outside || corner || used[IndexOf(x, z)]) return;
            used[IndexOf(x, z)] = true;
            vertices++;
            int step = (x | z) & -(x | z);
            // In the middle of a square, its four corners. In the middle of a side, the middles of the squares beside it.
            int acrossX = z & step, acrossZ = x & step;
            Use(x - acrossX, z - acrossZ);
            Use(x + acrossX, z + acrossZ);
            Use(x - acrossX, z + acrossZ);
            Use(x + acrossX, z - acrossZ);
        }

        private bool Fits((int X, int Z) a, (int X, int Z) b, (int X, int Z) c)
        {
            if (fitting.Contains((a, b))) return true;
            bool fits = FollowsHeights(a, b, c) && (solid == null || IsAllAlike(a, b, c));
            if (fits) fitting.Add((a, b));
            return fits;
        }

        private bool FollowsHeights((int X, int Z) a, (int X, int Z) b, (int X, int Z) c)
        {
            // The short sides are square to each other and equally long, so each gives its own share of the slope.
            (int X, int Z) u = (a.X - c.X, a.Z - c.Z), v = (b.X - c.X, b.Z - c.Z);
            double origin = heights[c.Z, c.X], square = u.X * u.X + u.Z * u.Z;
            double alongU = (heights[a.Z, a.X] - origin) / square, alongV = (heights[b.Z, b.X] - origin) / square;
            double perX = alongU * u.X + alongV * v.X, perZ = alongU * u.Z + alongV * v.Z;
            for (int z = Math.Min(a.Z, Math.Min(b.Z, c.Z)), lastZ = Math.Max(a.Z, Math.Max(b.Z, c.Z)); z <= lastZ; z++)
            {
                (double left, double right) = Row(a, b, c, z);
                for (int x = (int)left; x <= right; x++)
                {
                    if (Math.Abs(origin + perX * (x - c.X) + perZ * (z - c.Z) - heights[z, x]) > tolerance) return false;
                }
            }
            return true;
        }

        /// <summary>Whether the cells that a triangle touches are all holes, or none.</summary>
        private bool IsAllAlike((int X, int Z) a, (int X, int Z) b, (int X, int Z) c)
        {
            bool first = IsSolid(a, b, c);
            for (int z = Math.Min(a.Z, Math.Min(b.Z, c.Z)), lastZ = Math.Max(a.Z, Math.Max(b.Z, c.Z)); z < lastZ; z++)
            {
                (double left, double right) = Row(a, b, c, z + 0.5);
                for (int x = (int)left; x < right; x++)
                {
                    if (solid![z, x] != first) return false;
                }
            }
            return true;
        }

        private bool IsSolid((int X, int Z) a, (int X, int Z) b, (int X, int Z) c) => solid == null || solid[(a.Z + b.Z + c.Z) / 3, (a.X + b.X + c.X) / 3];

        /// <summary>Where a triangle begins and ends at some z. Its sides' slopes are 0 or 1, so this is exact.</summary>
        private static (double Left, double Right) Row((int X, int Z) a, (int X, int Z) b, (int X, int Z) c, double z)
        {
            double left = double.MaxValue, right = double.MinValue;
            Cross(a, b);
            Cross(b, c);
            Cross(c, a);
            return (left, right);

            void Cross((int X, int Z) from, (int X, int Z) to)
            {
                if (from.Z == to.Z || z < Math.Min(from.Z, to.Z) || z > Math.Max(from.Z, to.Z)) return;
                double x = from.X + (z - from.Z) * (to.X - from.X) / (to.Z - from.Z);
                (left, right) = (Math.Min(left, x), Math.Max(right, x));
            }
        }

        private int IndexOf(int x, int z) => z * (cells + 1) + x;
    }
}
