using System.Numerics;
using GasMirror.Core;

namespace GasMirror.Tests;

internal static class SpaceTests
{
    private static Vec AnyVec(Random random, long size) =>
        Vec.FromRaw(random.NextInt64(-size, size), random.NextInt64(-size, size), random.NextInt64(-size, size));

    [Test]
    static void LengthIsTheRootRoundedDown()
    {
        var random = new Random(1);
        for (int i = 0; i < 10_000; i++)
        {
            Vec v = AnyVec(random, 2 * Vec.Limit.Raw >> random.Next(30));
            BigInteger squares = BigInteger.Pow(v.X.Raw, 2) + BigInteger.Pow(v.Y.Raw, 2) + BigInteger.Pow(v.Z.Raw, 2), length = v.Len().Raw;
            Assert.True(length * length <= squares && squares < (length + 1) * (length + 1), $"the length of {v}");
        }
    }

    [Test]
    static void HeadingsAreWithinHalfAStep()
    {
        for (long raw = -400 * Value.Scale; raw <= 400 * Value.Scale; raw += 1250)
        {
            Vec heading = Vec.Heading(Value.FromRaw(raw));
            (double sin, double cos) = Math.SinCos(double.DegreesToRadians(Value.FromRaw(raw).ToDouble()));
            Assert.Near(sin, heading.X.ToDouble(), 0.0000501);
            Assert.Near(cos, heading.Z.ToDouble(), 0.0000501);
        }
    }

    [Test]
    static void TurningStopsAtTheLimitAndGoesRightFromOpposite()
    {
        Assert.Equal(Vec.Heading(-30), Vec.Turn(Vec.Forward, new Vec(-5, 0, 0), 30));
        Assert.Equal(Vec.Heading(-90), Vec.Turn(Vec.Forward, new Vec(-5, 0, 0), 100));
        Assert.Equal(Vec.Heading(30), Vec.Turn(Vec.Forward, new Vec(0, 0, -1), 30));
        Assert.Equal(Vec.Forward, Vec.Turn(default, default, 30));
    }

    [Test]
    static void ShapesTouchBodiesAtTheirEdges()
    {
        static void Edge(Shape shape, Vec touching, Vec outward)
        {
            var east = new Vec(3, 0, 0);
            Assert.True(shape.Touches(default, east, touching, 1), $"{shape.Kind} at {touching}");
            Assert.False(shape.Touches(default, east, touching + outward.WithLen(Value.FromRaw(5)), 1), $"{shape.Kind} past {touching}");
        }

        Edge(new Shape { Kind = ShapeKind.Sphere, Radius = 4 }, new Vec(3, 4, 0), new Vec(3, 4, 0));
        Edge(new Shape { Kind = ShapeKind.Cone, Radius = 9, Angle = 180 }, new Vec(-1, 0, 5), new Vec(-1, 0, 0));
        Edge(new Shape { Kind = ShapeKind.Box, Length = 9, Width = 4, Height = 2 }, new Vec(5, 0, 3), new Vec(0, 0, 1));
        Edge(new Shape { Kind = ShapeKind.Ray, Length = 9, Radius = 2 }, new Vec(12, 0, 0), new Vec(1, 0, 0));
    }

    [Test]
    static void CastsStopAtEachKindOfWall()
    {
        // Every wall stands a little lower than described.
        Vec center = new(0, Value.FromFloat(0.02), 10), far = new(0, 0, 20);
        (Wall Wall, Value Distance)[] cases =
        [
            (new Wall { Kind = WallKind.BoxWall, Center = center, Size = new Vec(6, 2, 2), Rotation = new Vec(0, 90, 0) }, 7),
            (new Wall { Kind = WallKind.SphereWall, Center = center, Radius = 2 }, 8),
            (new Wall { Kind = WallKind.CapsuleWall, Center = center, Radius = 1, Height = 8 }, 9),
            (new Wall { Kind = WallKind.CapsuleWall, Center = center, Radius = 1, Height = 8, Rotation = new Vec(90, 0, 0) }, 6),
        ];
        foreach ((Wall wall, Value distance) in cases)
        {
            var walls = new Walls([wall]);
            Assert.Equal((true, distance), (walls.Cast(default, far, out Value got), got));
            Assert.Equal(new Vec(0, 0, distance - 1), walls.Reach(default, far, 1));
            Assert.True(walls.Clear(default, new Vec(20, 0, 0)));
        }
    }

    [Test]
    static void AWallStopsABodyButAFloorCarriesIt()
    {
        var floor = new Wall { Kind = WallKind.BoxWall, Center = new Vec(0, -1, 0), Size = new Vec(100, 2, 100) };
        var ahead = new Wall { Kind = WallKind.BoxWall, Center = new Vec(0, 2, 10), Size = new Vec(6, 4, 2) };
        var walls = new Walls([floor, ahead]);
        Assert.Equal(new Vec(20, 0, 0), walls.Travel(default, new Vec(20, 0, 0), 1));
        Assert.Equal(new Vec(0, 0, 8), walls.Travel(default, new Vec(0, 0, 20), 1));
        Assert.Equal((false, true), (walls.Overlaps(new Vec(0, 0, 8), 1), walls.Overlaps(new Vec(0, 0, 8), 2)));
    }

    [Test]
    static void TheIndexNeverChangesACast()
    {
        var random = new Random(2);
        Wall[] all = [.. Enumerable.Range(0, 60).Select(i => new Wall
        {
            Kind = (WallKind)(i % 3),
            Center = i < 5 ? default : AnyVec(random, 40 * Value.Scale),
            Size = AnyVec(random, 15 * Value.Scale),
            Rotation = AnyVec(random, 360 * Value.Scale),
            Radius = random.Next(6),
            Height = random.Next(20),
        })];
        var indexed = new Walls(all);
        Solid[] solids = [.. all.Select(wall => new Solid(wall))];
        int hits = 0;
        for (int i = 0; i < 1000; i++)
        {
            Vec from = AnyVec(random, 50 * Value.Scale), to = AnyVec(random, 50 * Value.Scale);
            bool hit = solids.Aggregate(Stretch.Nowhere, (best, solid) => best.Earlier(solid.Cast(new Segment(from, to)))).First(out Value want);
            Assert.Equal((hit, want), (indexed.Cast(from, to, out Value got), got), $"the cast from {from} to {to}");
            if (hit) hits++;
        }
        Assert.True(hits is > 100 and < 900, $"{hits} casts hit");
    }
}
