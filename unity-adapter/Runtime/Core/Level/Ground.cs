#nullable enable
using System;
using System.Collections.Generic;
using static GasMirror.Core.Point;

namespace GasMirror.Core
{
    /// <summary>
    /// The walkable surface of one level, or of several. Polygons are connected wherever they come within
    /// <see cref="Gap"/> of each other, seen from above, and within <see cref="Step"/> in height.
    /// </summary>
    internal sealed partial class Ground
    {
        // In raw steps. Slack is how many a point may be off by rounding.
        public const long Gap = Value.Scale / 100, Step = Value.Scale / 2, Slack = 2;
        private const long MaxReach = 4 * 50000L * Value.Scale;

        private readonly Mesh[] meshes;

        public Ground(Polygon[] polygons, IEnumerable<GroundLink> links) => meshes = new[] { new Mesh(polygons, links) };

        private Ground(Mesh[] meshes) => this.meshes = meshes;

        /// <summary>The ground of several levels together, which shares their storage. It skips null, and is null for none.</summary>
        public static Ground? Join(IEnumerable<Ground?> grounds)
        {
            var joined = new List<Mesh>();
            foreach (Ground? ground in grounds)
            {
                if (ground != null) joined.AddRange(ground.meshes);
            }
            return joined.Count == 0 ? null : new Ground(joined.ToArray());
        }

        /// <summary>The surface, with three corners for each triangle.</summary>
        public Vec[] Triangles()
        {
            var triangles = new List<Vec>();
            foreach (Mesh mesh in meshes)
            {
                foreach (Polygon polygon in mesh.Polygons) AddFan(triangles, polygon);
            }
            return triangles.ToArray();
        }

        private static void AddFan(List<Vec> triangles, Polygon polygon)
        {
            for (int i = 2; i < polygon.Corners.Length; i++)
            {
                triangles.Add(polygon.Corners[0].Vec);
                triangles.Add(polygon.Corners[i - 1].Vec);
                triangles.Add(polygon.Corners[i].Vec);
            }
        }

        /// <summary>The nearest point of the ground within reach. A point on the ground gives itself.</summary>
        public bool Nearest(Vec at, Value reach, out Vec nearest)
        {
            var from = new Point(at.Clamp());
            long most = Math.Clamp(reach.Raw, 0, MaxReach);
            // The search widens by steps, so that its cost depends on how far the ground is and not on reach.
            for (long radius = 0; ; radius = Math.Min(Math.Max(2 * radius, Step), most))
            {
                bool found = LocateWithin(from, radius, out nearest);
                if (found || radius == most) return found;
            }
        }

        /// <summary>The height of the floor at a point's x and z that is nearest to its y, within a band. Of two as near, the lower.</summary>
        public bool Under(Vec point, Value above, Value below, out Value height)
        {
            var at = new Point(point.Clamp());
            long up = Math.Min(above.Raw, MaxReach), down = Math.Min(below.Raw, MaxReach);
            Rank best = Rank.None;
            for (var near = new Near(meshes, at, Gap, up, down); near.Next(out int id, out Polygon polygon);)
            {
                bool beside = polygon.Floor(at, out Point floor);
                long rise = floor.Y - at.Y;
                var rank = new Rank(Math.Abs(rise), floor.Y, id);
                if (beside && rise <= up && -rise <= down && rank.Before(best)) best = rank;
            }
            height = Value.FromRaw(best.Second);
            return best.Found;
        }

        /// <summary>The links that start within reach of a point, in a fixed order, for foreach.</summary>
        public LinksNear Links(Vec near, Value reach) => new LinksNear(this, new Point(near.Clamp()), Math.Min(reach.Raw, MaxReach));

        private bool LocateWithin(in Point at, long radius, out Vec nearest)
        {
            Rank best = Rank.None;
            nearest = at.Vec;
            for (var near = new Near(meshes, at, radius + Gap, radius, radius); near.Next(out int id, out Polygon polygon);)
            {
                Point closest = polygon.Closest(at);
                long aside = FlatSquare(closest, at);
                bool standsOn = closest.Y == at.Y && aside <= Gap * Gap;
                Point point = standsOn ? at : polygon.On(closest);
                var rank = new Rank(Square(point, at), aside, id);
                if (rank.First <= radius * radius && rank.Before(best)) (best, nearest) = (rank, point.Vec);
            }
            return best.Found;
        }

        private sealed class Mesh
        {
            public readonly Polygon[] Polygons;
            public readonly PolygonIndex Index;
            public readonly GroundLink[] Links; // in order of the x at which they start

            public Mesh(Polygon[] polygons, IEnumerable<GroundLink> links)
            {
                Polygons = polygons;
                Index = new PolygonIndex(polygons);
                Links = new List<GroundLink>(links).ToArray();
                // The sort is not stable, so each key ends with the link's own place.
                var keys = new long[Links.Length];
                for (int i = 0; i < keys.Length; i++) keys[i] = (Links[i].From.X.Raw << 32) + i;
                Array.Sort(keys, Links);
            }
        }

        // Goes through the polygons that may be within reach of a point seen from above, and in a band about its height.
        private struct Near
        {
            private readonly Mesh[] meshes;
            private readonly Point at, low, high;
            private readonly long reach;
            private int mesh, first, place;

            public Near(Mesh[] meshes, in Point at, long reach, long above, long below) : this()
            {
                reach += Slack;
                (this.meshes, this.at, this.reach) = (meshes, at, reach);
                low = new Point(at.X - reach, at.Y - below - Slack, at.Z - reach);
                high = new Point(at.X + reach, at.Y + above + Slack, at.Z + reach);
            }

            public bool Next(out int id, out Polygon polygon)
            {
                for (; mesh < meshes.Length; mesh++)
                {
                    int own = meshes[mesh].Index.Next(ref place, low, high, at, reach);
                    if (own >= 0)
                    {
                        (id, polygon) = (first + own, meshes[mesh].Polygons[own]);
                        return true;
                    }
                    (first, place) = (first + meshes[mesh].Polygons.Length, 0);
                }
                (id, polygon) = (-1, null!);
                return false;
            }
        }

        // Orders polygons by two measures, the lower first, and then by number.
        private readonly struct Rank
        {
            public readonly long First, Second;
            private readonly int id;

            public Rank(long first, long second, int id) => (First, Second, this.id) = (first, second, id);

            public static Rank None => new Rank(long.MaxValue, 0, -1);

            public bool Found => id >= 0;

            public bool Before(in Rank other) =>
                First != other.First ? First < other.First : Second != other.Second ? Second < other.Second : id < other.id;
        }
    }
}
