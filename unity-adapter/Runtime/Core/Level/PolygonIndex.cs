#nullable enable
using System;

namespace GasMirror.Core
{
    /// <summary>A tree of bounds over polygons, each node followed by its descendants.</summary>
    internal sealed class PolygonIndex
    {
        private readonly Node[] nodes;

        public PolygonIndex(Polygon[] polygons)
        {
            var entries = new Entry[polygons.Length];
            for (int i = 0; i < entries.Length; i++)
            {
                (Point low, Point high) = polygons[i].Bounds();
                entries[i] = new Entry { ID = i, Polygon = polygons[i], Center = Point.Lerp(low, high, 1, 2) };
            }
            nodes = new Node[2 * polygons.Length - 1];
            Build(0, entries);
        }

        /// <summary>The next polygon from a place in the tree on that may be in a box and within reach of a point, or -1.</summary>
        public int Next(ref int place, in Point low, in Point high, in Point at, long reach)
        {
            while (place < nodes.Length)
            {
                ref Node node = ref nodes[place];
                if (!node.Overlaps(low, high) || node.Misses(at, reach))
                {
                    place = node.After;
                    continue;
                }
                place++;
                if (node.Polygon >= 0) return node.Polygon;
            }
            return -1;
        }

        private void Build(int place, Span<Entry> entries)
        {
            ref Node root = ref nodes[place];
            if (entries.Length == 1)
            {
                root = Leaf(entries[0]);
            }
            else
            {
                int cut = Partition(entries), second = place + 2 * cut;
                Build(place + 1, entries.Slice(0, cut));
                Build(second, entries.Slice(cut));
                root = Branch(nodes[place + 1], nodes[second]);
            }
            root.FitStrip(entries);
            root.After = place + 2 * entries.Length - 1;
        }

        private static Node Leaf(in Entry entry)
        {
            var node = new Node { Polygon = entry.ID };
            (node.Low, node.High) = entry.Polygon.Bounds();
            for (int i = 0; i < entry.Polygon.Corners.Length; i++)
            {
                (Point a, Point b) = entry.Polygon.Edge(i);
                if (Point.FlatSquare(a, b) > node.AxisSquare) (node.AxisX, node.AxisZ) = (b.X - a.X, b.Z - a.Z);
            }
            return node;
        }

        private static Node Branch(in Node a, in Node b)
        {
            Node node = b.AxisSquare > a.AxisSquare ? b : a;
            (node.Low, node.High, node.Polygon) = (Point.Lowest(a.Low, b.Low), Point.Highest(a.High, b.High), -1);
            return node;
        }

        // Reorders two or more entries into two groups, by halving the space of their centres, and returns the size of the first.
        private static int Partition(Span<Entry> entries)
        {
            Point low = entries[0].Center, high = low;
            foreach (ref Entry entry in entries) (low, high) = (Point.Lowest(low, entry.Center), Point.Highest(high, entry.Center));
            var size = new Point(high.X - low.X, high.Y - low.Y, high.Z - low.Z);
            long widest = Math.Max(size.X, Math.Max(size.Y, size.Z));
            long Coordinate(in Point p) => widest == size.X ? p.X : widest == size.Z ? p.Z : p.Y;

            long middle = Coordinate(low) + widest / 2;
            int cut = 0;
            for (int i = 0; i < entries.Length; i++)
            {
                if (Coordinate(entries[i].Center) > middle) continue;
                (entries[cut], entries[i]) = (entries[i], entries[cut]);
                cut++;
            }
            return cut == entries.Length ? cut / 2 : cut; // they may share one centre
        }

        private struct Entry
        {
            public int ID;
            public Polygon Polygon;
            public Point Center;
        }

        // Bounds polygons by a box, and by a strip along their longest edge.
        private struct Node
        {
            public Point Low, High;
            public long AxisX, AxisZ;
            public int After; // the place past the last descendant
            public int Polygon; // of a leaf, and otherwise negative

            private long right, left; // the least and the most of Across

            public readonly long AxisSquare => AxisX * AxisX + AxisZ * AxisZ;

            public readonly bool Overlaps(in Point low, in Point high) =>
                low.X <= High.X && high.X >= Low.X && low.Z <= High.Z && high.Z >= Low.Z && low.Y <= High.Y && high.Y >= Low.Y;

            public readonly bool Misses(in Point at, long reach)
            {
                long across = Across(at), margin = reach * (Math.Abs(AxisX) + Math.Abs(AxisZ));
                return across < right - margin || across > left + margin;
            }

            public void FitStrip(Span<Entry> entries)
            {
                (right, left) = (long.MaxValue, long.MinValue);
                foreach (ref Entry entry in entries)
                {
                    foreach (Point corner in entry.Polygon.Corners)
                    {
                        long across = Across(corner);
                        (right, left) = (Math.Min(right, across), Math.Max(left, across));
                    }
                }
            }

            private readonly long Across(in Point at) => AxisX * at.Z - AxisZ * at.X;
        }
    }
}
