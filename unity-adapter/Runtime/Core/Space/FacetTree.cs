#nullable enable
using System;
using System.Collections.Generic;
using Corner = GasMirror.Core.Facet.Corner;

namespace GasMirror.Core
{
    /// <summary>A mesh: a tree of bounding boxes over facets, each node followed by its descendants.</summary>
    internal sealed class FacetTree
    {
        // The most facets in a leaf. With it a mesh takes about 50 bytes a triangle.
        private const int LeafSize = 8;

        private readonly Facet[] facets;
        private readonly Node[] nodes;

        /// <summary>Indexes triangles, a skin lower than described. It leaves out those with no area.</summary>
        public FacetTree(IReadOnlyList<Triangle> triangles)
        {
            Vec skin = Vec.FromRaw(0, Solid.Skin, 0);
            facets = new Facet[triangles.Count];
            int count = 0;
            foreach (Triangle t in triangles)
            {
                var facet = new Facet(t.A.Clamp() - skin, t.B.Clamp() - skin, t.C.Clamp() - skin);
                if (!facet.Triangle.Perpendicular().IsZero()) facets[count++] = facet;
            }
            Array.Resize(ref facets, count);
            var built = new List<Node>();
            if (count > 0) Build(built, 0, count);
            nodes = built.ToArray();
        }

        /// <summary>The facets that a probe may meet.</summary>
        public Search Near(in Probe probe) => new Search(this, probe);

        // Reorders facets into two groups and returns the size of the first, as Walls does with solids.
        private static int Split(Span<Facet> facets)
        {
            Corner low = facets[0].Middle, high = low;
            foreach (ref Facet facet in facets)
            {
                low = low.AtMost(facet.Middle);
                high = high.AtLeast(facet.Middle);
            }
            int widest = 0;
            for (int axis = 1; axis < 3; axis++)
            {
                if (high[axis] - low[axis] > high[widest] - low[widest]) widest = axis;
            }
            long half = low[widest] + (high[widest] - low[widest]) / 2;
            int cut = 0;
            for (int i = 0; i < facets.Length; i++)
            {
                if (facets[i].Middle[widest] > half) continue;
                (facets[cut], facets[i]) = (facets[i], facets[cut]);
                cut++;
            }
            return cut == facets.Length ? cut / 2 : cut; // all of them, if they share one centre
        }

        private Node Build(List<Node> built, int first, int end)
        {
            int index = built.Count;
            built.Add(default);
            var root = new Node { First = first, Low = facets[first].Low, High = facets[first].High };
            if (end - first <= LeafSize)
            {
                for (int i = first + 1; i < end; i++) root.Include(facets[i].Low, facets[i].High);
            }
            else
            {
                int cut = first + Split(facets.AsSpan(first, end - first));
                Node left = Build(built, first, cut), right = Build(built, cut, end);
                root.Include(left.Low, left.High);
                root.Include(right.Low, right.High);
            }
            root.After = built.Count;
            return built[index] = root;
        }

        /// <summary>A walk through the tree, for foreach.</summary>
        internal struct Search
        {
            private readonly FacetTree tree;
            private readonly Probe probe;
            private int node, facet, end;

            public Search(FacetTree tree, in Probe probe)
            {
                this.tree = tree;
                this.probe = probe;
                node = facet = end = 0;
            }

            public readonly ref readonly Facet Current => ref tree.facets[facet - 1];

            public readonly Search GetEnumerator() => this;

            public bool MoveNext()
            {
                do
                {
                    while (facet < end)
                    {
                        facet++;
                        if (probe.Meets(Current.Low, Current.High)) return true;
                    }
                }
                while (EnterNode());
                return false;
            }

            private bool EnterNode()
            {
                Node[] nodes = tree.nodes;
                while (node < nodes.Length && !probe.Meets(nodes[node].Low, nodes[node].High)) node = nodes[node].After;
                if (node == nodes.Length) return false;
                // A branch's facets begin where its first child's do, so it has none here.
                facet = nodes[node++].First;
                end = node < nodes.Length ? nodes[node].First : tree.facets.Length;
                return true;
            }
        }

        private struct Node
        {
            public Corner Low, High;
            public int After; // the index past the last descendant
            public int First; // of its facets. Those of a leaf end where the next node's begin.

            public void Include(Corner low, Corner high)
            {
                Low = Low.AtMost(low);
                High = High.AtLeast(high);
            }
        }
    }
}
