using System.Text.RegularExpressions;
using GasMirror.Editor;
using Mirror;
using UnityEngine;
using static GasMirror.Tests.EditorProject;
using static GasMirror.Tests.Scenery;

namespace GasMirror.Tests;

internal static class SolidsExportTests
{
    [Test]
    private static void AMeshLandsWhereItsColliderIs()
    {
        Mesh mesh = MeshOf([new(0, 0, 0), new(1, 0, 0), new(0, 2, 0), new(0, 0, 3), new(1, 0, 3), new(9, 9, 9)]);
        mesh.subMeshCount = 3;
        mesh.SetIndices([0, 1, 2], MeshTopology.Triangles, 0);
        mesh.SetIndices([0, 1, 4, 3], MeshTopology.Quads, 1);
        mesh.SetIndices([0, 5], MeshTopology.Lines, 2);
        mesh.UploadMeshData(markNoLongerReadable: true);
        Vector3[] want = [];
        var project = new EditorProject
        {
            Configure = _ =>
            {
                GasMirrorStart skewing = Place<GasMirrorStart>("Parent", new(10, 20, 30), new(10, 20, 30));
                skewing.transform.localScale = new(1, 2, 3);
                Transform rock = Rock("Rock", Vector3.one, mesh, skewing).transform;
                (rock.localRotation, rock.localScale) = (Quaternion.Euler(40, 50, 60), new(-2, 1, 1));
                want = [.. new[] { 0, 1, 2, 0, 1, 4, 0, 4, 3 }.Select(index => rock.TransformPoint(mesh.vertices[index]))];
            },
        };
        Assert.Contains("\nsolids: exported/solids-Main.obj\n", project.Export());
        Obj solids = project.Level("solids-Main");
        Assert.Equal((5, 3), (solids.Vertices.Count, solids.Triangles.Count));
        foreach (var (got, corner) in solids.Triangles.SelectMany(t => t).Zip(want)) Assert.Near(0, Vector3.Distance(got, corner), 0.001);
    }

    [Test]
    private static void OnlySolidStillMeshesAboveTheFloorCount()
    {
        var project = new EditorProject
        {
            Configure = _ =>
            {
                Vector3 aside = new(9, 3, 0);
                Place<NetworkStartPosition>("Start", new(-3, 0, 0));
                Rock("Plane", Vector3.zero, Plane());
                Rock("Half buried", new(-3, 0, 0)).transform.localScale = Vector3.one * 0.2f;
                Rock("Trigger", aside).isTrigger = true;
                Rock("Disabled", aside).enabled = false;
                Rock("Inactive", aside).gameObject.SetActive(false);
                Rock("Barrel", aside, parent: Place<Rigidbody>("Body"));
                Rock("Bush", aside, parent: Place<GasMirrorNotAWall>("Plants"));
                Rock("Empty", aside, new Mesh());
                Place<MeshCollider>("Unset", aside);
                Place<TerrainCollider>("Unset", aside);
                NetworkIdentity door = Place<NetworkIdentity>("Door");
                door.sceneId = 1;
                Rock("Leaf", aside, parent: door);
            },
        };
        // The server would put a ground that is not stated under the rock.
        Assert.Contains("\nground: 0\n", project.Export());
        Obj solids = project.Level("solids-Main");
        Assert.Equal((8, 12), (solids.Vertices.Count, solids.Triangles.Count));
        Assert.SequenceEqual([-0.1, 0.1], solids.Heights(-3, 0.01));
        Assert.Contains("not walls: Plane.", Logged(LogType.Log));
    }

    [Test]
    private static void AConvexColliderIsItsHull()
    {
        var random = new System.Random(1);
        for (int round = 0; round < 60; round++)
        {
            // On a coarse grid, many points coincide or lie in one line or plane.
            int grid = round % 2 == 0 ? 3 : 1000;
            Vector3[] points = [.. Enumerable.Range(0, 20 + 5 * round).Select(_ => new Vector3(random.Next(grid), random.Next(grid), random.Next(grid)) / grid)];
            Vector3[][] faces = [.. ConvexHull.Of(points)!.Select(index => points[index]).Chunk(3)];
            Assert.Equal(2 * faces.SelectMany(face => face).Distinct().Count() - 4, faces.Length, "the faces of a closed surface");
            foreach (Vector3[] face in faces)
            {
                Vector3 u = face[1] - face[0], v = face[2] - face[0], normal = new(u.y * v.z - u.z * v.y, u.z * v.x - u.x * v.z, u.x * v.y - u.y * v.x);
                Assert.True(points.All(point => Vector3.Dot(point - face[0], normal) < 1e-5));
            }
        }
        Assert.Null(ConvexHull.Of(Plane().vertices));

        Mesh arch = MeshOf([.. Cube().vertices.Select(v => v + Vector3.right * 2), .. Cube().vertices.Select(v => v - Vector3.right * 2)], MeshTopology.Quads);
        var project = new EditorProject
        {
            Configure = _ =>
            {
                Rock("Open", new(0, 5, 0), arch);
                Rock("Filled", new(0, 5, 9), arch).convex = true;
            },
        };
        project.Export();
        Assert.SequenceEqual([], project.Level("solids-Main").Heights(0, 0));
        Assert.SequenceEqual([4.5, 5.5], project.Level("solids-Main").Heights(0, 9));
    }

    [Test]
    private static void ATerrainKeepsItsHeightsAndHolesWithNoCrack()
    {
        static float Hills(float x, float z) => 6 + 3 * MathF.Sin(x / 9) * MathF.Cos(z / 23) + (x == 20 && z == 100 ? 2 : 0);
        TerrainData land = Land(65, new(64, 600, 128), Hills);
        land.SetHoles(40, 10, new bool[2, 3]);
        var project = new EditorProject
        {
            Configure = _ =>
            {
                Place<NetworkStartPosition>("Start", new(114, 0, 200));
                TerrainCollider terrain = Place<TerrainCollider>("Hills", new(100, -10, 200), new(0, 90, 0));
                (terrain.terrainData, terrain.transform.localScale) = (land, Vector3.one * 2);
            },
        };
        Assert.False(project.Export().Contains("ground:"), "the server puts the flat ground under the deepest valley");
        Assert.Contains("The terrain of Main is exported to within 0.05 of its heights.", Logged(LogType.Log));

        Obj solids = project.Level("solids-Main");
        Assert.True(solids.Triangles.Count < 64 * 64, $"{solids.Triangles.Count} triangles are under half of the heightmap's");
        Assert.Near(64 * 128 - 3 * 4, solids.Area);
        Assert.SequenceEqual([], solids.Heights(142.5, 223.5));
        Assert.Near(2 * (64 + 128) + 2 * (3 + 4), solids.Rim.Sum(side => Math.Abs(side.To.x - side.From.x) + Math.Abs(side.To.z - side.From.z)));
        float[,] heights = land.GetHeights(0, 0, 65, 65);
        for (int z = 0; z <= 64; z++)
        {
            for (int x = 0; x <= 64; x++)
            {
                if (z != 11 || x is not (41 or 42)) Assert.Near(heights[z, x] * 600 - 10, solids.Heights(100 + x, 200 + 2 * z)[0], 0.051);
            }
        }
    }

    [Test]
    private static void RoughTerrainsAreSimplifiedUntilTheyFit()
    {
        _ = new EditorProject();
        TerrainData land = Rough(65, 100);
        var tiles = Enumerable.Range(0, 2).Select(tile => Place<TerrainCollider>("Hills", new(100 * tile, 0, 0))).ToList();
        tiles.ForEach(tile => tile.terrainData = land);
        var report = new Report();
        Surface[] surfaces = [.. SolidReader.Read([.. tiles], withTrees: false, report).Select(solid => solid.Surface!)];
        var solids = new Obj(SolidsFile.Of("Main", surfaces, 3000, report)!.Text);
        Assert.True(solids.Triangles.Count <= 3000);
        Assert.Near(200 * 100, solids.Area, 0.1);
        Assert.True(CheckError(report.Notes.Single(), land, solids) > 0.05);
        Assert.Contains("too many holes for the 3 triangles", Assert.Throws<ExportException>(() => SolidsFile.Of("Other", surfaces, 3, report)).Message);
    }

    /// <summary>TERRAIN=4097 tries Unity's largest.</summary>
    [Test]
    private static void TheServerLoadsATerrainOfAnySize()
    {
        TerrainData land = Rough(int.Parse(Environment.GetEnvironmentVariable("TERRAIN") ?? "33"), 1000);
        var project = new EditorProject { Configure = _ => Place<TerrainCollider>("Hills").terrainData = land };
        project.Export();
        Obj solids = project.Level("solids-Main");
        Assert.True(solids.Triangles.Count <= Limits.TerrainTriangles);
        CheckError(Logged(LogType.Log), land, solids);
    }

    [Test]
    private static void TreesWithCollidersAreWalls()
    {
        var project = new EditorProject();
        GameObject pine = StandIns.UnityLoop.Prefab("Pine"), fern = StandIns.UnityLoop.Prefab("Fern"), crag = StandIns.UnityLoop.Prefab("Crag");
        CapsuleCollider trunk = pine.AddComponent<CapsuleCollider>();
        (trunk.center, trunk.radius, trunk.height) = (new(0, 2, 0), 0.25f, 4);
        crag.AddComponent<MeshCollider>();
        TerrainData land = Land(33, new(100, 50, 200), (_, _) => 0);
        land.treePrototypes = [new() { prefab = fern }, new() { prefab = pine }, new() { prefab = crag }, new()];
        land.treeInstances = [.. Enumerable.Range(0, 4).Select(kind => new TreeInstance { prototypeIndex = kind, position = new(0.5f, 0, 0.25f), widthScale = 2, heightScale = 3 })];
        bool withTrees = true;
        project.Configure = _ =>
        {
            TerrainCollider terrain = Place<TerrainCollider>("Wood", new(1, 0, 0));
            (terrain.terrainData, terrain.m_EnableTreeColliders) = (land, withTrees);
        };
        Assert.Contains("walls:\n  - {capsule: {radius: 0.5, height: 12}, at: [51, 6, 50]} # Wood/Pine\n", project.Export());
        Assert.Contains("the MeshCollider of the tree Crag", Logged(LogType.Warning));
        withTrees = false;
        Assert.False(project.Export().Contains("walls:"));
    }

    [Test]
    private static void WhatTheServerWouldNotLoadIsRefusedByName()
    {
        var project = new EditorProject { Configure = _ => Rock("Sky", Vector3.up).transform.localScale = Vector3.one * 200_000 };
        Assert.Contains($"The farthest point of Sky in {Main} comes to", project.Refusal());

        Mesh statue = MeshOf([.. Enumerable.Range(0, 3 * (Limits.SolidTriangles / 100 + 1)).Select(i => new Vector3(i % 7, i % 11, i % 13))]);
        project.Configure = _ =>
        {
            for (int i = 0; i < 100; i++) Rock("Statue", Vector3.up, statue);
        };
        Assert.Contains($"and the limit is {Limits.SolidTriangles}: Statue in {Main} has", project.Refusal());
    }

    private static TerrainData Rough(int samples, float side)
    {
        var random = new System.Random(1);
        return Land(samples, new(side, 600, side), (x, z) => 50 + 30 * MathF.Sin(x / 90) * MathF.Cos(z / 70) + 0.3f * random.NextSingle());
    }

    /// <summary>Holds a terrain to the error that the export stated, and returns that.</summary>
    private static double CheckError(string note, TerrainData land, Obj solids)
    {
        double error = double.Parse(Regex.Match(note, "to within ([0-9.]+)").Groups[1].Value);
        double cell = (double)land.size.x / land.holesResolution;
        var random = new System.Random(1);
        for (int i = 0; i < 200; i++)
        {
            int x = random.Next(land.holesResolution), z = random.Next(land.heightmapResolution);
            Assert.Near(land.GetHeights(x, z, 1, 1)[0, 0] * land.size.y, solids.Heights(x * cell, z * cell)[0], error + 0.002);
        }
        return error;
    }
}
