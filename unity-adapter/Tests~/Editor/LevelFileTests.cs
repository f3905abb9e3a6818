using System.Globalization;
using GasMirror.Editor;
using StandIns;
using UnityEditor.Build;
using UnityEditor.Build.Reporting;
using UnityEngine;
using UnityEngine.AI;
using static GasMirror.Tests.EditorProject;
using static GasMirror.Tests.Scenery;

namespace GasMirror.Tests;

internal static class LevelFileTests
{
    [Test]
    private static void AChangedLevelIsStaleAndLocksOldClientsOut()
    {
        (string Want, Action<Made> Change)[] cases =
        [
            ("exported/solids-Main.obj: changed", made => made.Rock.transform.position += Vector3.up * 0.01f),
            ("exported/solids-Main.obj: changed", made => made.Land.SetHeights(3, 3, new[,] { { 0.5f } })),
            ("exported/solids-Main.obj: changed", made => made.Land.SetHoles(3, 3, new bool[1, 1])),
            ("exported/ground-Main.obj: changed", made => AssetPaths.Dirty.Add(made.Rebake())),
            ("exported/ground-Main.obj: changed", made => File.WriteAllText(Files.Resolve(AssetPaths.Of[made.Rebake()]), "again")),
            ("exported/ground-Main.obj: no longer in the project", made => made.Surface.enabled = false),
        ];
        foreach (var (want, change) in cases)
        {
            var made = new Made();
            string content = File.ReadAllText(made.Project.ContentPath);
            Assert.Null(Staleness());
            change(made);
            Assert.Contains(want, Staleness());
            GasMirrorProject.Export();
            Assert.Null(Staleness());
            Assert.NotEqual(content, File.ReadAllText(made.Project.ContentPath));
        }
    }

    [Test]
    private static void AnUnchangedLevelIsNeitherWorkedOutNorWrittenAgain()
    {
        var made = new Made();
        string content = File.ReadAllText(made.Project.ContentPath), solids = made.Project.LevelPath("solids-Main"), cache = Files.Resolve("Library/GasMirror/Levels");
        File.WriteAllText(solids, File.ReadAllText(solids).ReplaceLineEndings("\r\n"));
        string[] files = [solids, made.Project.LevelPath("ground-Main"), .. Directory.GetFiles(cache)];
        foreach (string file in files) File.SetLastWriteTimeUtc(file, DateTime.UnixEpoch);
        int triangulations = Navigation.Triangulations;
        made.Rock.name = "Boulder";
        Assert.Null(Staleness());
        GasMirrorProject.Export();
        Assert.Equal(triangulations, Navigation.Triangulations);
        Assert.True(files.All(file => File.GetLastWriteTimeUtc(file) == DateTime.UnixEpoch));

        // Another machine: with no Library, other signs in its numbers, and other rounding.
        Directory.Delete(cache, recursive: true);
        CultureInfo usual = CultureInfo.CurrentCulture;
        CultureInfo.CurrentCulture = new CultureInfo("") { NumberFormat = { NumberDecimalSeparator = ",", NegativeSign = "\u2212" } };
        try
        {
            GasMirrorProject.Export();
            Assert.Equal(content, File.ReadAllText(made.Project.ContentPath));
            made.Rock.transform.position += Vector3.up * 0.001f;
            Assert.Null(Staleness());
        }
        finally
        {
            CultureInfo.CurrentCulture = usual;
        }
    }

    [Test]
    private static void OnlyTheExportsOwnFilesAreReplacedOrRemoved()
    {
        var made = new Made();
        EditorProject project = made.Project;
        string ground = project.LevelPath("ground-Main"), own = project.LevelPath("ground-Mine");
        File.WriteAllText(own, "v 0 0 0\n");
        File.AppendAllText(ground, "l 1 3\n");
        Assert.Contains("ground-Main.obj was written or edited by hand", Staleness());
        Assert.Contains("ground-Main.obj was written or edited by hand", project.Refusal());
        GasMirrorProject.Export(replaceHandWritten: true);
        Assert.Contains("l 1 3", File.ReadAllText(ground + ".bak"));

        File.Copy(own, ground, overwrite: true);
        Assert.Contains("did not write the file that has it", Assert.Throws<ExportException>(() => GasMirrorProject.Export(replaceHandWritten: true)).Message);
        File.Delete(ground);
        Assert.Contains("ground-Main.obj is missing", Staleness());

        new Settings { Team = { exportGround = false, exportSolids = false } }.Save();
        project.Export();
        Assert.SequenceEqual([own], Directory.GetFiles(Path.GetDirectoryName(own)!, "*.obj"));
    }

    [Test]
    private static void AKeyOfTheGamesOwnIsAFaultUntilItsExportIsTurnedOff()
    {
        EditorProject project = new Made().Project;
        File.Copy(project.LevelPath("solids-Main"), Path.Combine(project.Game, "mine.obj"));
        File.WriteAllText(Path.Combine(project.Game, "own.yaml"), "ground: -1\nsolids: mine.obj\n");
        GasMirrorProject.Export();
        foreach (string want in (string[])["own.yaml", "turn off Export Ground", "turn off Export Solids"]) Assert.Contains(want, Logged(LogType.Error));
        UnityLoop.Logs.Clear();
        new Settings { Team = { exportGround = false, exportSolids = false } }.Save();
        project.Export();
    }

    [Test]
    private static void TheBuildHasTheLevelUnlessThatIsTurnedOff()
    {
        EditorProject project = new Made().Project;
        string folder = Files.Resolve(LevelAssets.Folder), level = Directory.GetFiles(folder).Single();
        File.Delete(level);
        File.WriteAllText(Path.Combine(folder, "mine.bytes"), "");
        Build();
        Assert.True(File.Exists(level));

        File.WriteAllText(Path.Combine(project.Game, "own.yaml"), "nonsense: 1\n");
        Build();
        Assert.Contains("The build may lack the game's levels", Logged(LogType.Warning));

        new Settings { Team = { levelsInBuild = false } }.Save();
        Build();
        Assert.SequenceEqual(["mine.bytes"], Directory.GetFiles(folder).Select(Path.GetFileName));

        // With no game folder, the hash still tells.
        Directory.Delete(project.Game, recursive: true);
        Build();
        UnityLoop.Objects.Single(o => o.name == "Rock").transform.position += Vector3.up;
        Assert.Throws<BuildFailedException>(Build);

        static void Build() => new BuildGuard().OnPreprocessBuild(new BuildReport());
    }

    private static string? Staleness() => Exporter.Staleness(new Settings());

    /// <summary>An exported project whose open scene has a mesh, a terrain and a saved NavMesh.</summary>
    private sealed class Made
    {
        public readonly EditorProject Project = new();
        public readonly TerrainData Land = Scenery.Land(33, new(32, 10, 32), (x, _) => x / 8);
        public MeshCollider Rock = null!;
        public Unity.AI.Navigation.NavMeshSurface Surface = null!;

        public Made()
        {
            NavMeshData bake = Bake(Floor(-20, -20, 20, 20));
            Files.Write(Files.Resolve(AssetPaths.Of[bake] = "Assets/NavMesh.asset"), "baked");
            Project.Configure = _ =>
            {
                Rock = Scenery.Rock("Rock", new(-5.25f, 1, 0));
                Place<TerrainCollider>("Hills", new(20, 0, 0)).terrainData = Land;
                Surface = Walkable(bake);
            };
            Project.OpenMain();
            GasMirrorProject.Export();
            Assert.Equal("", Logged(LogType.Error));
        }

        /// <summary>Changes only the detail, which Unity's triangulation does not show.</summary>
        public NavMeshData Rebake()
        {
            Surface.navMeshData.Polygons[0].Height = (x, z) => Math.Max(0, 1 - (Math.Abs(x) + Math.Abs(z)) / 5);
            return Surface.navMeshData;
        }
    }
}
