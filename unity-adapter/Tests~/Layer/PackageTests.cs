using System.Reflection;
using UnityEngine;

namespace GasMirror.Tests.Layer;

internal static class PackageTests
{
    private static readonly Assembly Runtime = typeof(GasMirrorClient).Assembly;

    // Add Component looks for what is typed in the last part of a menu's path, without its spaces and in any case.
    [Test]
    private static void AddComponentFindsEachComponentByItsClassName()
    {
        foreach (Type component in Runtime.GetExportedTypes().Where(type => type.IsSubclassOf(typeof(MonoBehaviour)) && !type.IsAbstract))
        {
            string menu = component.GetCustomAttribute<AddComponentMenu>()?.componentMenu ?? component.Name;
            Assert.Contains(component.Name.ToLowerInvariant(), menu.Split('/')[^1].Replace(" ", "").ToLowerInvariant());
        }
    }

    // Unity's linker drops a package's assembly that no scene refers to, with its load methods, and then no hello is sent.
    [Test]
    private static void TheRuntimeIsLinkedEvenIfNoSceneUsesIt() =>
        Assert.True(Runtime.IsDefined(typeof(UnityEngine.Scripting.AlwaysLinkAssemblyAttribute)));
}
