using GasMirror.Editor;
using Mirror;
using StandIns;
using UnityEngine;

namespace GasMirror.Tests;

internal static class ClassExportTests
{
    // Go's tests generate from the first file and run the result against Mirror's bytes. They make the second of the first.
    private static readonly string Described = Repo.PathOf("internal/testkit/demo/classes.yaml"), Facts = Repo.PathOf("internal/testkit/demo/classes.txt");

    [Test]
    private static void DescribesWhatGoGeneratesFrom()
    {
        var project = new EditorProject();
        ClassExport export = DemoProject();
        string yaml = string.Join("\n", export.Lines().Skip(1)) + "\n";
        export.Finish(new Settings());
        string facts = File.ReadAllText(Path.Combine(project.Root, ClassExport.Asset));
        if (Environment.GetEnvironmentVariable("UPDATE") != null)
        {
            File.WriteAllText(Described, yaml);
            File.WriteAllText(Facts, facts);
        }
        Assert.Equal(Files.Read(Described), yaml, "classes.yaml, which UPDATE=1 rewrites,");
        Assert.Equal(Files.Read(Facts), facts, "classes.txt");
        Assert.Equal(0, export.Differences().Count());
    }

    [Test]
    private static void NamesEachChange()
    {
        const string before = "behaviour A\n syncVar x int\n syncVar y int\nstruct A\n field z int\n";
        foreach ((string now, string want) in new[]
        {
            (before, ""),
            ("behaviour B\n syncVar x int\n", ""),
            ("behaviour A\r\n syncVar y int\r\n", "A has lost \"syncVar x int\""),
            ("behaviour A\n syncVar y int\n syncVar x int\n", "A has \"syncVar y int\" in place of \"syncVar x int\""),
            ("struct A\n field z int\n field w bool\n", "A has gained \"field w bool\""),
            ("class A\n field z int\n", "A has \"class A\" in place of \"struct A\""),
        })
        {
            Assert.Equal(want, string.Join("|", ClassCheck.Changes(before, now)));
        }
    }

    [Test]
    private static void PlayModeComparesTheClassesAsTheyAreNow()
    {
        EditorLoop.PlayerAssemblies.Add(typeof(Demo.Stats).Assembly.GetName().Name!);
        ClassExport.ServePlayMode();
        try
        {
            string server = Files.Read(Facts)!;
            Assert.Null(ClassCheck.FirstDifference(server));
            Assert.Contains("Demo.Aim has gained \"syncVar pitch short\"", ClassCheck.FirstDifference(server.Replace(" syncVar pitch short\n", "")));
            Assert.Contains("Demo.Note has lost \"field old bool\"", ClassCheck.FirstDifference(server.Replace("class Demo.Note\n", "class Demo.Note\n field old bool\n")));
        }
        finally
        {
            EditorLoop.PlayerAssemblies.Clear();
            ClassCheck.DescribeNow = null;
        }
    }

    [Test]
    private static void AnExportRegeneratesGoAndABuildNamesAClassThatChangedSince()
    {
        var project = new EditorProject();
        project.Player.AddComponent<Demo.Dog>().legs = 3;
        string generated = Path.Combine(project.Game, "mirror_gen.go");
        Assert.Equal(0, Repo.Run(Repo.Gasmirror, "init", "--go", project.Game).Status);
        Assert.False(File.ReadAllText(generated).Contains("Dog"));
        Assert.Contains("{type: Demo.Dog, values: {legs: 3, nick: \"rex\"}}", project.Export());
        Assert.Contains("var Dog = ", File.ReadAllText(generated));
        new BuildGuard().OnPreprocessBuild(null!);

        // C# cannot change under a test, so the export does.
        string asset = Path.Combine(project.Root, ClassExport.Asset);
        File.WriteAllText(asset, File.ReadAllText(asset).Replace(" syncVar nick string\n", ""));
        Assert.Contains("class Demo.Dog has gained \"syncVar nick string\"",
            Assert.Throws<UnityEditor.Build.BuildFailedException>(() => new BuildGuard().OnPreprocessBuild(null!)).Message);
    }

    [Test]
    private static void AValueThatHoldsItselfIsRefused()
    {
        _ = new EditorProject();
        NetworkIdentity identity = Object("Loop", typeof(Demo.Odd.Everything));
        Demo.Odd.Tree tree = identity.GetComponent<Demo.Odd.Everything>().tree;
        tree.children.Add(tree);
        Assert.Contains("Loop: a value of Demo.Odd.Everything holds itself", Assert.Throws<ExportException>(() => new ClassExport().Add("Loop", identity)).Message);
    }

    private static ClassExport DemoProject()
    {
        var export = new ClassExport([.. typeof(Demo.Stats).Assembly.GetTypes().Where(type => type.Namespace is "Demo" or "Demo.Odd")]);
        export.Add("Player", Object("Player", typeof(Demo.Stats), typeof(Demo.Secret), typeof(Demo.Bag), typeof(Demo.Blob),
            typeof(Demo.Plain), typeof(Demo.Aim), typeof(Demo.Dog), typeof(Demo.Counter)));
        export.Add("RoomPlayer", Object("RoomPlayer", typeof(NetworkRoomPlayer), typeof(NetworkTransformReliable), typeof(AbilitySystemComponentMirror)));
        NetworkIdentity odd = Object("Odd", typeof(Demo.Odd.Everything), typeof(Demo.Odd.Hand), typeof(Demo.Odd.Kitten), typeof(Demo.Odd.Ghost),
            typeof(Demo.Odd.Wallet), typeof(Demo.Odd.Safe), typeof(Demo.Counter), typeof(Demo.Counter));
        odd.GetComponentsInChildren<Demo.Counter>(true)[1].count = 5;
        export.Add("Odd", odd);
        return export;
    }

    private static NetworkIdentity Object(string name, params Type[] components)
    {
        GameObject prefab = UnityLoop.Prefab(name);
        NetworkIdentity identity = prefab.AddComponent<NetworkIdentity>();
        foreach (Type component in components) typeof(GameObject).GetMethod("AddComponent", 1, [])!.MakeGenericMethod(component).Invoke(prefab, null);
        return identity;
    }
}
