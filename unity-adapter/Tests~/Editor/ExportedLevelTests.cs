using System.IO.Compression;
using GasMirror.Core;
using GasMirror.Editor;
using Mirror;
using StandIns;
using UnityEngine;
using UnityEngine.AI;
using static GasMirror.Tests.EditorProject;
using static GasMirror.Tests.Scenery;

namespace GasMirror.Tests;

/// <summary>A scene goes through the exporter and the server's compiler into a build, and the engine is asked about it there.</summary>
internal static class ExportedLevelTests
{
    [Test]
    private static void SightAndGroundAreAsTheSceneHasThem()
    {
        static float Hill(float x, float z) => 5 * MathF.Exp(-((x - 32) * (x - 32) + (z - 32) * (z - 32)) / 80);
        NavPolygon field = Floor(0, 0, 64, 64);
        field.Height = Hill;
        var project = new EditorProject
        {
            Configure = _ =>
            {
                Place<NetworkStartPosition>("Start", new(5, 0, 5));
                Place<TerrainCollider>("Hill").terrainData = Land(65, new(64, 20, 64), Hill);
                Walkable(Bake(field, Floor(70, 0, 80, 10, y: 3)));
                MeshCollider rock = Rock("Rock", new(10, 1, 55));
                (rock.transform.localScale, rock.transform.localRotation) = (new(-2, 4, 2), Quaternion.Euler(0, 30, 0));
                rock.gameObject.AddComponent<NavMeshObstacle>().carving = true;
                var jump = Place<Unity.AI.Navigation.NavMeshLink>("Jump", new(63, 0, 5));
                (jump.startPoint, jump.endPoint, jump.bidirectional) = (Vector3.zero, new(8, 3, 0), false);
            },
        };
        project.Export();
        Assert.Equal("", Logged(LogType.Warning));
        Level level = Built();
        Walls walls = level.Walls;
        var ground = level.Ground!;

        Assert.False(walls.Clear(At(5, 1, 32), At(60, 1, 32)), "through the hill");
        Assert.True(walls.Clear(At(5, 5.2f, 32), At(60, 5.2f, 32)), "over it");
        Assert.False(walls.Clear(At(5, 1, 55), At(15, 1, 55)), "through the rock");
        Assert.True(walls.Clear(At(5, 1, 57), At(15, 1, 57)), "beside it");

        // No seam of the split and carved polygons stops a walker, which keeps to the hill.
        var random = new System.Random(1);
        Vec at = At(5, 0, 5);
        for (int i = 0; i < 500; i++)
        {
            float x = 1 + 62 * random.NextSingle(), z = 1 + 50 * random.NextSingle();
            at = ground.Trace(at, At(x, 0, z), out bool stopped);
            Assert.False(stopped, $"stopped at {at}");
            Assert.Near(Hill(x, z), (double)at.Y.Raw / Value.Scale, 0.15);
        }
        ground.Trace(At(5, 0, 55), At(15, 0, 55), out bool blocked);
        Assert.True(blocked, "by the rock's hole");

        var links = new List<GroundLink>();
        foreach (GroundLink link in ground.Links(At(63, 0, 5), 20)) links.Add(link);
        Assert.Equal(At(71, 3, 5), links.Single().To);
    }

    private static Vec At(float x, float y, float z) => Vec.FromFloats(x, y, z);

    private static Level Built()
    {
        using var file = new BinaryReader(File.OpenRead(Directory.GetFiles(Files.Resolve(LevelAssets.Folder)).Single()));
        byte[] encoded = new byte[file.Read7BitEncodedInt()];
        new DeflateStream(file.BaseStream, CompressionMode.Decompress).ReadExactly(encoded);
        return Level.Decode(encoded);
    }
}
