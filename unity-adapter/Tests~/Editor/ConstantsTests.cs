using System.Reflection;
using System.Runtime.InteropServices;
using GasMirror.Editor;

namespace GasMirror.Tests;

internal static class ConstantsTests
{
    [Test]
    private static void AwkwardNamesCompileAndKeepTheirValues()
    {
        string[] cues = ["class", "__arglist", "1st", "Hit.Big", "Hit_Big", "Hit-Big", "Hit Big", "Hit_Big_2", "Cues", "ToString", "Éclair", "火", "𐐀", "x²", "/"];
        var project = new EditorProject();
        project.CopyArena("manifest.yaml");
        File.WriteAllText(Path.Combine(project.Game, "cues.yaml"), "effects:\n" + string.Concat(cues.Select((cue, i) => $"  E{i}: {{cue: \"{cue}\"}}\n")));
        new Settings { Team = { constantsNamespace = "My Game.event" } }.Save();

        Assembly compiled = Compile(GasMirrorProject.GenerateConstants());
        Dictionary<string, string> Constants(string type) =>
            compiled.GetType("My_Game.event." + type, throwOnError: true)!.GetFields().ToDictionary(f => f.Name, f => (string)f.GetRawConstantValue()!);

        Assert.Equal("Firebolt", Constants("Abilities")["Firebolt"]);
        Assert.Equal("HealthMax", Constants("Attributes")["HealthMax"]);
        Assert.Equal("State.Dead", Constants("Tags")["State_Dead"]);
        Assert.Equal("Mage", Constants("Units")["Mage"]);
        Assert.Equal("E0", Constants("Effects")["E0"]);
        Assert.SequenceEqual([], cues.Except(Constants("Cues").Values));
        foreach (string name in (string[])["class", "Hit_Big", "Hit_Big_2", "Éclair"]) Assert.Equal(name, Constants("Cues")[name]);
    }

    [Test]
    private static void NothingIsOverwrittenByMistake()
    {
        var project = new EditorProject();
        string path = GasMirrorProject.GenerateConstants(), text = File.ReadAllText(path);
        File.WriteAllText(Path.Combine(project.Game, "bad.yaml"), "\nseets: 3");
        Assert.Contains("bad.yaml:2:", Assert.Throws<ExportException>(() => GasMirrorProject.GenerateConstants()).Message);
        Assert.Equal(text, File.ReadAllText(path));
        File.WriteAllText(path, "class Mine {}");
        Assert.Contains("written by hand", Assert.Throws<ExportException>(() => GasMirrorProject.GenerateConstants()).Message);
    }

    /// <summary>Uses the compiler of the SDK that runs the tests.</summary>
    private static Assembly Compile(string source)
    {
        string runtime = RuntimeEnvironment.GetRuntimeDirectory(), output = Path.ChangeExtension(source, "dll");
        string compiler = Directory.GetDirectories(Path.GetFullPath("../../../sdk", runtime))
            .Select(sdk => Path.Combine(sdk, "Roslyn/bincore/csc.dll")).Where(File.Exists).Order().Last();
        var (status, errors) = Repo.Run(Environment.ProcessPath!, compiler, "-nologo", "-noconfig", "-langversion:9", "-warnaserror", "-target:library",
            "-reference:" + typeof(object).Assembly.Location, "-out:" + output, source);
        Assert.Equal(0, status, $"{errors}\n{File.ReadAllText(source)}\nexit status");
        return Assembly.Load(File.ReadAllBytes(output));
    }
}
