using System.Reflection;
using System.Text.RegularExpressions;

namespace GasMirror.Tests;

internal static class ManualTests
{
    [Test]
    static void EveryScriptInTheManualWasCompiled()
    {
        string pages = File.ReadAllText(Repo.PathOf("docs/unity.md")) + File.ReadAllText(Repo.PathOf("docs/unity-api.md"));
        Assert.SequenceEqual(
            Regex.Matches(pages, @"(?m)^public class (\w+)").Select(match => match.Groups[1].Value).Order(),
            typeof(Docs.Wizard).Assembly.GetExportedTypes().Select(type => type.Name).Order());
    }

    [Test]
    static void TheReferenceNamesEveryEventOfTheComponents()
    {
        string page = File.ReadAllText(Repo.PathOf("docs/unity-api.md"));
        foreach (EventInfo e in typeof(AbilitySystemComponentMirror).GetEvents().Concat(typeof(GasMirrorClient).GetEvents()))
            Assert.True(page.Contains($"`{e.Name}`"), e.Name);
    }
}
