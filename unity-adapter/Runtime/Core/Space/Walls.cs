#nullable enable
using System;
using System.Collections.Generic;

namespace GasMirror.Core
{
    /// <summary>An index of static walls, which never changes.</summary>
    internal sealed partial class Walls
    {
        // Trees of bounding boxes, each node followed by its descendants.
        private readonly List<Node[]> trees = new List<Node[]>();
        private readonly List<FacetTree> meshes = new List<FacetTree>();

        /// <summary>The walls that it passes over. Set it only on an index that was joined for the purpose.</summary>
        public (Solid?, Solid?, Solid?) Lacking;

        public Walls(Wall[] walls) : this(Array.ConvertAll(walls, wall => new Solid(wall)))
        {
        }

        /// <summary>It reorders the array.</summary>
        public Walls(Solid[] solids)
        {
            if (solids.Length == 0) return;
            trees.Add(new Node[2 * solids.Length - 1]);
            Build(trees[0], 0, solids);
        }

        /// <summary>Indexes triangles as walls.</summary>
        public static Walls NewMesh(IReadOnlyList<Triangle> triangles)
        {
            var walls = new Walls(Array.Empty<Wall>());
            if (triangles.Count > 0) walls.meshes.Add(new FacetTree(triangles));
            return walls;
        }

        /// <summary>One index of the walls of several, which shares their storage.</summary>
        public static Walls Join(IEnumerable<Walls?> parts)
        {
            var joined = new Walls(Array.Empty<Wall>());
            foreach (Walls? part in parts)
            {
                if (part == null) continue;
                joined.trees.AddRange(part.trees);
                joined.meshes.AddRange(part.meshes);
            }
            return joined;
        }

        /// <summary>The distance to the first wall on the segment: 0 if it starts inside one. A floor that it lies on is none.</summary>
        public bool Cast(Vec from, Vec to, out Value dist)
        {
            var path = new Segment(from, to);
            Stretch nearest = Stretch.Nowhere;
            foreach (Node[] tree in trees) nearest = Cast(tree, path, nearest);
            foreach (FacetTree mesh in meshes)
            {
                foreach (ref readonly Facet facet in mesh.Near(new Probe(from, to, default))) nearest = nearest.Earlier(facet.Triangle.Cast(path));
            }
            return nearest.First(out dist);
        }

        // The earlier of nearest and the path's first stretch in a wall.
        private Stretch Cast(Node[] nodes, in Segment path, Stretch nearest)
        {
            for (int i = 0; i < nodes.Length;)
            {
                ref Node node = ref nodes[i];
                Stretch inside = path.InBox(node.Low, node.High);
                if (inside.Empty || inside.Enter > nearest.Enter)
                {
                    i = node.After;
                    continue;
                }
                if (Has(node.Leaf))
                {
                    inside = node.Leaf!.Cast(path);
                    if (!inside.Empty) nearest = nearest.Earlier(inside);
                }
                i++;
            }
            return nearest;
        }

        public bool Clear(Vec from, Vec to) => !Cast(from, to, out _);

        /// <summary>
        /// The furthest point on the segment that is margin short of the first wall in its direction, even if that wall
        /// lies just past to. The way there is clear, unless from is inside a wall: then it returns from.
        /// </summary>
        public Vec Reach(Vec from, Vec to, Value margin)
        {
            margin = Value.Max(margin, Value.Zero);
            Vec step = to - from;
            long length = step.Len().Raw, travel = length;
            if (Cast(from, to + step.WithLen(margin), out Value dist)) travel = Math.Min((dist - margin).Raw, length);
            // Rounding can put the point on the wall, and at a shallow angle it stays there for many steps.
            for (Value retreat = Value.FromRaw(1); travel > 0; retreat += retreat)
            {
                Vec point = Vec.Lerp(from, to, travel, length);
                if (Clear(from, point)) return point;
                travel -= retreat.Raw;
            }
            return from;
        }

        /// <summary>Whether a body is in a wall. One that touches a wall or stands on one is not.</summary>
        public bool Overlaps(Vec at, Value radius)
        {
            var spot = new Segment(at, at);
            foreach (Node[] tree in trees)
            {
                for (int i = 0; Next(tree, ref i, spot, radius) is Solid solid;)
                {
                    if (solid.Overlaps(at, radius.Raw)) return true;
                }
            }
            foreach (FacetTree mesh in meshes)
            {
                foreach (ref readonly Facet facet in mesh.Near(Probe.OfBody(spot, radius)))
                {
                    if (facet.Overlaps(at, radius.Raw)) return true;
                }
            }
            return false;
        }

        /// <summary>How far a body gets on the straight way between two places. One that starts in a wall goes no deeper.</summary>
        public Vec Travel(Vec from, Vec to, Value radius) => Collide(from, to, radius, out _);

        /// <summary>Travel, which also says what was in the way.</summary>
        public Vec Collide(Vec from, Vec to, Value radius, out Stop stop)
        {
            stop = default;
            var path = new Segment(from, to);
            long dist = path.Length;
            foreach (Node[] tree in trees)
            {
                for (int i = 0; Next(tree, ref i, path, radius) is Solid solid;)
                {
                    if (solid.Stops(path, radius.Raw, out long reached) && reached < dist) (dist, stop.By) = (reached, solid.Center);
                }
            }
            foreach (FacetTree mesh in meshes)
            {
                foreach (ref readonly Facet facet in mesh.Near(Probe.OfBody(path, radius)))
                {
                    if (facet.Stops(path, radius.Raw, out long reached) && reached < dist) (dist, stop.By) = (reached, default);
                }
            }
            Vec end = LastFree(path, dist, radius);
            stop.Blocked = end != to;
            return end;
        }

        /// <summary>
        /// Finds the highest surface at a point's x and z that is gentle enough to walk on, no more than above over
        /// the point and below under it. It leaves out a solid that rises past that.
        /// </summary>
        public bool Footing(Vec at, Value above, Value below, out Value height)
        {
            var fall = new Segment(at + Vec.FromRaw(0, above.Raw - Solid.Skin, 0), at - Vec.FromRaw(0, below.Raw + Solid.Skin, 0));
            Stretch nearest = Stretch.Nowhere;
            foreach (Node[] tree in trees)
            {
                for (int i = 0; Next(tree, ref i, fall, Value.Zero) is Solid solid;)
                {
                    Stretch inside = solid.Cast(fall);
                    if (!inside.Empty && inside.Enter > 0 && solid.WalkableAt(fall.At(inside.Enter))) nearest = nearest.Earlier(inside);
                }
            }
            foreach (FacetTree mesh in meshes)
            {
                foreach (ref readonly Facet facet in mesh.Near(new Probe(fall.From, fall.To, default)))
                {
                    Stretch inside = facet.Triangle.Cast(fall);
                    if (!inside.Empty && inside.Enter < nearest.Enter && !Facet.Steep(facet.Normal)) nearest = inside;
                }
            }
            bool found = nearest.First(out Value dist);
            height = at.Y + above - dist;
            return found;
        }

        // Rounding can leave the end of a way in a wall, and so can leaving a slope by its side.
        private Vec LastFree(in Segment path, long dist, Value radius)
        {
            bool startsFree = !Overlaps(path.From, radius);
            for (Value retreat = Value.FromRaw(1); dist > 0; retreat += retreat)
            {
                Vec end = path.At(dist);
                if (!startsFree || !Overlaps(end, radius)) return end;
                dist -= retreat.Raw;
            }
            return path.From;
        }

        private bool Has(Solid? solid) => solid != null && solid != Lacking.Item1 && solid != Lacking.Item2 && solid != Lacking.Item3;

        // The first wall, from node i on, that may be within reach of a path. It leaves i at the node to go on from.
        private Solid? Next(Node[] nodes, ref int i, in Segment path, Value reach)
        {
            while (i < nodes.Length)
            {
                ref Node node = ref nodes[i];
                bool near = !path.InBox(node.Low - Vec.Splat(reach), node.High + Vec.Splat(reach)).Empty;
                i = near ? i + 1 : node.After;
                if (near && Has(node.Leaf)) return node.Leaf;
            }
            return null;
        }

        // Reorders two or more solids into two groups and returns the size of the first. It halves the space and not
        // the count, so that a distant crowd of walls costs a query one test.
        private static int Partition(Span<Solid> solids)
        {
            Vec low = solids[0].Center, high = low;
            foreach (Solid solid in solids)
            {
                low = low.AtMost(solid.Center);
                high = high.AtLeast(solid.Center);
            }
            Vec size = high - low;
            Value widest = Value.Max(size.X, Value.Max(size.Y, size.Z));
            long Coordinate(Vec v) => (widest == size.X ? v.X : widest == size.Z ? v.Z : v.Y).Raw;

            long middle = Coordinate(low) + Coordinate(size) / 2;
            int cut = 0;
            for (int i = 0; i < solids.Length; i++)
            {
                if (Coordinate(solids[i].Center) > middle) continue;
                (solids[cut], solids[i]) = (solids[i], solids[cut]);
                cut++;
            }
            return cut == solids.Length ? cut / 2 : cut; // all of them, if they share one centre
        }

        private static Node Build(Node[] nodes, int index, Span<Solid> solids)
        {
            var root = new Node { After = index + 2 * solids.Length - 1 };
            if (solids.Length == 1)
            {
                root.Leaf = solids[0];
                (root.Low, root.High) = root.Leaf.Bounds();
            }
            else
            {
                int cut = Partition(solids);
                Node left = Build(nodes, index + 1, solids.Slice(0, cut)), right = Build(nodes, left.After, solids.Slice(cut));
                root.Low = left.Low.AtMost(right.Low);
                root.High = left.High.AtLeast(right.High);
            }
            return nodes[index] = root;
        }

        private struct Node
        {
            public Vec Low, High;
            public int After; // the index past the last descendant
            public Solid? Leaf; // null for a branch
        }
    }
}
