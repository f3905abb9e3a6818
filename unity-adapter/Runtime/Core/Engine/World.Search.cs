#nullable enable
using System.Collections.Generic;

namespace GasMirror.Core
{
    internal sealed partial class World
    {
        private struct Candidate
        {
            public Entity Entity;
            public Value Distance;
        }

        private static readonly Filter Anyone = new Filter { Relations = Relation.Self | Relation.Ally | Relation.Enemy };

        private readonly Slice<Candidate> found = Slice<Candidate>.Reserved(32);

        /// <summary>Says how e stands to a source of the given team.</summary>
        public static Relation RelationOf(uint source, int team, Entity e)
        {
            if (e.ID == source) return Relation.Self;
            return team == e.Team && (team != 0 || IsKin(e, source)) ? Relation.Ally : Relation.Enemy;
        }

        /// <summary>Appends the entities in a shape to found, nearest first. A client sees few, so it tries them all.</summary>
        private void Search(in Scope s, Vec center, Vec dir, Shape shape, Filter filter, bool throughWalls)
        {
            int from = found.Count;
            foreach (Entity e in Entities)
            {
                if (!s.Picks(e, filter) || !Scenery.Touches(shape, center, dir, e.Position, Rules.Units[e.Unit].Radius)) continue;
                if (throughWalls || TerrainBetween(s.Source, s.Object, e).Sees(center, e.Position)) Rank(from, e, center.Dist(e.Position));
            }
            SearchBarriers(s, center, dir, shape, filter, throughWalls, from);
            Sift(s, filter, from);
        }

        /// <summary>Puts e among the candidates from an index on. Ties go to the lower.</summary>
        private void Rank(int from, Entity e, Value distance)
        {
            int i = found.Count;
            while (i > from && (found[i - 1].Distance > distance || (found[i - 1].Distance == distance && found[i - 1].Entity.ID > e.ID))) i--;
            found.Insert(i, new Candidate { Entity = e, Distance = distance });
        }

        /// <summary>Keeps limit of the candidates from an index on, unless that is 0.</summary>
        private void KeepNearest(int from, int limit)
        {
            if (limit > 0 && found.Count - from > limit) found.Resize(from + limit);
        }

        /// <summary>Appends the living entities whose bodies touch a sphere, nearest first.</summary>
        public void Within(List<uint> into, Vec center, Value radius)
        {
            int from = found.Count;
            var sphere = new Shape { Kind = ShapeKind.Sphere, Radius = radius };
            Search(default, center, Vec.Forward, sphere, Anyone, throughWalls: true);
            for (int i = from; i < found.Count; i++) into.Add(found[i].Entity.ID);
            found.Resize(from);
        }
    }
}
