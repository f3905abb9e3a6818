#nullable enable
using System;
using System.Collections.Generic;

namespace GasMirror.Core
{
    /// <summary>The meshes of one scene, which never change.</summary>
    internal sealed class Level
    {
        public const int Format = 1;
        public const int MaxEncoded = 32 << 20;
        private const int MaxFaces = 1_000_000, MaxLinks = 1 << 16, MaxCorners = 12;

        private Level(RulesHash hash, Ground? ground, Vec[] solids)
        {
            Hash = hash;
            Ground = ground;
            HasSolids = solids.Length > 0;
            Walls = Walls.NewMesh(Triangle.Of(solids));
            Floors = Terrain.FloorsOf(ground);
        }

        public RulesHash Hash { get; }

        /// <summary>How many bytes it was decoded from.</summary>
        public int EncodedSize { get; private set; }

        /// <summary>Null if the level has only solids.</summary>
        public Ground? Ground { get; }

        public bool HasSolids { get; }

        /// <summary>The index of the solids.</summary>
        public Walls Walls { get; }

        /// <summary>The ground as walls, which hide one storey from another.</summary>
        public Walls Floors { get; }

        /// <summary>Reads and checks a level, whose bytes need not be trusted. It does not keep them.</summary>
        public static Level Decode(ReadOnlySpan<byte> encoded)
        {
            if (encoded.Length > MaxEncoded) throw new ProtocolException($"a level of {encoded.Length} bytes is over the limit of {MaxEncoded}");
            try
            {
                Level level = new Decoder(encoded).Decode(RulesHash.Of(encoded));
                level.EncodedSize = encoded.Length;
                return level;
            }
            catch (ProtocolException cause)
            {
                throw new ProtocolException("malformed level: " + cause.Message, cause);
            }
        }

        private sealed class Decoder
        {
            private readonly Reader reader;
            private readonly List<Vec> vertices = new List<Vec>();

            public Decoder(ReadOnlySpan<byte> encoded) => reader = new Reader().Reset(encoded);

            // The lists grow as they are read, so that a false count costs no memory.
            public Level Decode(RulesHash hash)
            {
                int format = reader.Range(0, 1 << 16);
                if (format != Format) throw new ProtocolException($"its format is version {format}, and this package reads version {Format}");
                var polygons = new List<Polygon>();
                for (int left = reader.Count(MaxFaces); left > 0; left--) polygons.Add(ReadPolygon());
                var links = new List<GroundLink>();
                for (int left = reader.Count(MaxLinks); left > 0; left--) links.Add(new GroundLink(Vertex(), Vertex()));
                var solids = new List<Vec>();
                for (int left = 3 * reader.Count(MaxFaces); left > 0; left--) solids.Add(Vertex());
                if (links.Count > 0 && polygons.Count == 0) throw new ProtocolException("it has links and no ground");
                reader.Finish();
                return new Level(hash, polygons.Count == 0 ? null : new Ground(polygons.ToArray(), links), solids.ToArray());
            }

            private Polygon ReadPolygon()
            {
                var corners = new Point[reader.Count(MaxCorners)];
                for (int i = 0; i < corners.Length; i++) corners[i] = new Point(Vertex());
                var polygon = new Polygon(corners);
                return polygon.Convex() ? polygon : throw new ProtocolException("a polygon of the ground is not convex and counter-clockwise");
            }

            // How many vertices ago this one was new. If it is new, that is 0, and its offset from the last new one follows.
            private Vec Vertex()
            {
                int count = vertices.Count, age = reader.Range(0, count);
                if (age > 0) return vertices[count - age];
                Vec last = count > 0 ? vertices[count - 1] : default;
                Vec vertex = last + new Vec(reader.Value(), reader.Value(), reader.Value());
                if (!vertex.Valid()) throw new ProtocolException($"a vertex is further than {Vec.Limit} from the origin");
                vertices.Add(vertex);
                return vertex;
            }
        }
    }
}
