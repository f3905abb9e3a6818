using GasMirror.Editor;
using Mirror;
using StandIns;
using UnityEditor.SceneManagement;
using UnityEngine;
using UnityEngine.AI;
using UnityEngine.SceneManagement;
using static GasMirror.Tests.EditorProject;
using static GasMirror.Tests.Scenery;
using NavMeshLink = Unity.AI.Navigation.NavMeshLink;

namespace GasMirror.Tests;

internal static class GroundExportTests
{
    private const string Cave = "Assets/Cave.unity";

    private static int Ogre => Navigation.AgentTypes[1].Id;

    [Test]
    private static void EachSceneHasItsOwnNavMeshAlone()
    {
        NavMeshData shared = Bake(Floor(0, 0, 10, 4));
        var project = new EditorProject
        {
            Configure = _ =>
            {
                Walkable(shared);
                Walkable(shared, new(0, 5, 0), yaw: 90);
                Walkable(shared, new(0, 10, 0)).enabled = false;
                Walkable(shared, new(0, 15, 0)).gameObject.SetActive(false);
                Walkable(shared, new(0, 20, 0)).gameObject.AddComponent<GasMirrorNotAWall>();
                Walkable(shared, new(0, 25, 0)).gameObject.AddComponent<Rigidbody>();
                Walkable(shared, new(0, 30, 0)).navMeshData = null;
                Place<BoxCollider>("Floor", new(0, -0.5f, 0));
            },
        };
        project.SaveScene(Cave, () => OpenScene.Of(SceneManager.GetSceneByPath(Cave)).Navigation.m_NavMeshData = Bake(Floor(0, 0, 3, 3, y: 0.5f)));
        project.SaveScene("Assets/Flat.unity", () => Place<BoxCollider>("Deck", new(0, -0.5f, 0)));
        project.OpenMain();
        EditorSceneManager.OpenScene(Cave, OpenSceneMode.Additive);

        string manifest = project.Export();
        Assert.Contains($"path: {Cave}\n    ground: exported/ground-Cave.obj\n", manifest);
        Assert.True(manifest.Contains("# Floor") && manifest.Contains("# Deck"), "floors stop shots where no flat ground does");
        Obj main = project.Level("ground-Main"), cave = project.Level("ground-Cave");
        Assert.Equal((80.0, 9.0), (main.Area, cave.Area));
        Assert.SequenceEqual([0, 5, 0.5], [.. main.Heights(1, 1), .. main.Heights(1, -9), .. cave.Heights(1, 1)]);
        Assert.False(File.Exists(project.LevelPath("ground-Flat")));
        Assert.Equal((Main, 0), (SceneManager.GetActiveScene().path, Navigation.AddedCount));
    }

    [Test]
    private static void OneTypeOfAgentIsExported()
    {
        bool both = true;
        var project = new EditorProject
        {
            Configure = _ =>
            {
                Walkable(Bake(Ogre, Floor(1, 1, 9, 9)));
                Walkable(Bake(Floor(0, 0, 10, 10))).enabled = both;
            },
        };
        Assert.Equal(100, AreaFor(""));
        Assert.Contains("The ground of Main is its NavMesh for Humanoid.", Logged(LogType.Log));
        Assert.Equal(64, AreaFor("Ogre"));
        both = false;
        Assert.Equal(64, AreaFor(""));
        Assert.Equal(0, AreaFor("Humanoid"));
        Assert.Contains("is baked for another type of agent", Logged(LogType.Warning));
        new Settings { Team = { agentType = "Orge" } }.Save();
        Assert.Contains("is Orge. The project has: Humanoid, Ogre.", project.Refusal());

        double AreaFor(string type)
        {
            new Settings { Team = { agentType = type } }.Save();
            return project.Export().Contains("ground:") ? project.Level("ground-Main").Area : 0;
        }
    }

    [Test]
    private static void TheGroundFollowsAHillInsideAPolygon()
    {
        static float Hill(float x, float z) => 4 * MathF.Exp(-((x - 22) * (x - 22) + (z - 8) * (z - 8)) / 60);
        NavPolygon west = Floor(0, 0, 30, 30), east = Floor(30, 0, 60, 30);
        west.Height = east.Height = Hill;
        var project = new EditorProject { Configure = _ => Walkable(Bake(west, east, Floor(20, 0, 24, 30, y: 12))) };
        project.Export();
        Obj ground = project.Level("ground-Main");
        Assert.True(ground.Triangles.Count < 600, $"{ground.Triangles.Count} triangles");
        Assert.Near(2 * (60 + 30) + 2 * (4 + 30), ground.Rim.Sum(side => Math.Abs(side.To.x - side.From.x) + Math.Abs(side.To.z - side.From.z)), 0.01);
        var random = new System.Random(1);
        for (int i = 0; i < 2000; i++)
        {
            float x = 60 * random.NextSingle(), z = 30 * random.NextSingle();
            Assert.Near(Hill(x, z), ground.Heights(x, z)[0], 0.15);
        }
        Assert.Equal(12, ground.Heights(22, 8)[^1]);
    }

    /// <summary>The server takes a steep triangle for a wall if it rises by more than 1 from its longest side, and steps over a gap of 0.01.</summary>
    [Test]
    private static void SliversOnAHillLeaveNoGapInTheGround()
    {
        var random = new System.Random(1);
        for (int i = 0; i < 1000; i++)
        {
            float phase = 6 * random.NextSingle(), width = 0.01f * MathF.Pow(2000, random.NextSingle());
            var draping = new Draping(point => On(point.x, point.z).y);
            draping.Add(On(0, 0), On(40, 0), On(40 * random.NextSingle(), width));
            foreach (List<Vector3> t in draping.Triangles)
            {
                Vector3 u = t[1] - t[0], v = t[2] - t[0], normal = new(u.y * v.z - u.z * v.y, u.z * v.x - u.x * v.z, u.x * v.y - u.y * v.x);
                float across = Math.Abs(normal.y) / new[] { u, v, v - u }.Max(Flat);
                float slope = Flat(normal) / Math.Abs(normal.y);
                Assert.True(across < 0.01 || slope < 6 || slope * across < 1, $"a gap of {across} in a sliver of {width}");
            }

            Vector3 On(float x, float z) => new(x, 3 * MathF.Sin(x / 6 + phase) * MathF.Cos(z / 7 + phase), z);
        }

        static float Flat(Vector3 v) => MathF.Sqrt(v.x * v.x + v.z * v.z);
    }

    [Test]
    private static void LinksAreThoseThatAnAgentCouldTake()
    {
        NavMeshData bake = Bake(Floor(0, -10, 100, 0), Floor(0, 4, 100, 14));
        bake.m_OffMeshLinks.Add(new() { m_Start = new(95, 0, 5), m_End = new(95, 0, -1) });
        var project = new EditorProject
        {
            Configure = _ =>
            {
                Walkable(bake, new(0, 1, -2));
                Link(5).transform.localScale = Vector3.one * 3;
                (Link(10).bidirectional, Link(20).activated, Link(21).enabled, Link(22).agentTypeID, Link(23).area) = (false, false, false, Ogre, 1);
                Link(24).gameObject.SetActive(false);
                Link(25).endPoint = Vector3.zero;
                NavMeshLink wide = Link(30), toMark = Link(40);
                (wide.width, wide.bidirectional) = (3, false);
                (toMark.endTransform, toMark.bidirectional) = (Mark(41, 1.7f), false);
                Place<UnityEngine.AI.NavMeshLink>("Old", new(50, 1, 0), new(0, 180, 0)).bidirectional = false;
                (Legacy(60).biDirectional, Legacy(61).activated, Legacy(62).endTransform) = (false, false, null);
                Legacy(70);
            },
        };
        project.Export();
        Assert.SequenceEqual(
            [
                "[95, 1, 3] > [95, 1, -3]",
                "[5, 1, -2.5] > [5, 1, 2.5]", "[5, 1, 2.5] > [5, 1, -2.5]",
                "[10, 1, -2.5] > [10, 1, 2.5]",
                "[28.5, 1, -2.5] > [28.5, 1, 2.5]", "[30, 1, -2.5] > [30, 1, 2.5]", "[31.5, 1, -2.5] > [31.5, 1, 2.5]",
                "[40, 1, -2.5] > [41, 1, 2]",
                "[50, 1, 2.5] > [50, 1, -2.5]",
                "[60, 1, -3] > [60, 1, 3]",
                "[70, 1, -3] > [70, 1, 3]", "[70, 1, 3] > [70, 1, -3]",
            ],
            project.Level("ground-Main").Links);
        Assert.Contains("an end is off that scene's NavMesh: Link 25.", Logged(LogType.Warning));

        static NavMeshLink Link(int x) => Place<NavMeshLink>($"Link {x}", new(x, 1.2f, 0));
        static Transform Mark(float x, float z) => Place<GasMirrorStart>("Mark", new(x, 1, z)).transform;

        static OffMeshLink Legacy(int x)
        {
            OffMeshLink link = Place<OffMeshLink>("Legacy");
            (link.startTransform, link.endTransform) = (Mark(x, -3), Mark(x, 3));
            return link;
        }
    }

    [Test]
    private static void AStillObstacleCarvesItsOwnFloorAndADoorDoesNot()
    {
        var project = new EditorProject
        {
            Configure = _ =>
            {
                Walkable(Bake(Floor(0, 0, 40, 10), Floor(0, 0, 40, 10, y: 6)));
                NavMeshObstacle log = Obstacle(5);
                (log.size, log.transform.localRotation) = (new(1, 1, 6), Quaternion.Euler(0, 90, 0));
                Obstacle(15).shape = NavMeshObstacleShape.Capsule;
                Obstacle(20).carving = false;
                Obstacle(25).gameObject.AddComponent<Rigidbody>();
                Obstacle(30).gameObject.AddComponent<NetworkIdentity>().sceneId = 1;
            },
        };
        Assert.Contains("navMeshObstacle: {where: [Obstacle]}", project.Export());
        Obj ground = project.Level("ground-Main");
        foreach (var (x, z) in new (double, double)[] { (5, 5), (8.4, 5), (5, 5.9), (15.9, 5) }) Assert.SequenceEqual([6], ground.Heights(x, z), $"at {x}, {z}");
        foreach (var (x, z) in new (double, double)[] { (8.6, 5), (5, 6.1), (15.8, 5.8), (20, 5), (25, 5), (30, 5) }) Assert.SequenceEqual([0, 6], ground.Heights(x, z), $"at {x}, {z}");
        Assert.Near(800 - (7 * 2 - 0.172) - 3.314, ground.Area, 0.03);

        static NavMeshObstacle Obstacle(float x)
        {
            NavMeshObstacle obstacle = Place<NavMeshObstacle>("Obstacle", new(x, 0.5f, 5));
            obstacle.carving = true;
            return obstacle;
        }
    }
}
