using System.Diagnostics;
using System.Reflection;

namespace GasMirror.Tests;

/// <summary>Runs, one at a time, the tests whose "Class.Method" contains any argument, or all of them.</summary>
internal static class Program
{
    private static int Main(string[] filters)
    {
        const BindingFlags all = BindingFlags.Static | BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic;
        var tests = typeof(Program).Assembly.GetTypes()
            .SelectMany(type => type.GetMethods(all))
            .Where(method => method.IsDefined(typeof(TestAttribute)))
            .Select(method => (Name: $"{method.DeclaringType!.Name}.{method.Name}", Method: method))
            .Where(test => filters.Length == 0 || filters.Any(f => test.Name.Contains(f, StringComparison.OrdinalIgnoreCase)))
            .OrderBy(test => test.Name, StringComparer.Ordinal)
            .ToList();
        if (tests.Count == 0)
        {
            Console.WriteLine("No test matches.");
            return 2;
        }
        int failed = tests.Count(test => !Passes(test.Name, test.Method));
        Repo.RemoveTempDirs();
        Console.WriteLine($"{tests.Count - failed} passed, {failed} failed");
        return failed == 0 ? 0 : 1;
    }

    private static bool Passes(string name, MethodInfo method)
    {
        var watch = Stopwatch.StartNew();
        try
        {
            method.CreateDelegate<Action>()();
        }
        catch (Exception e)
        {
            Console.WriteLine($"FAIL {name}\n{e}\n");
            return false;
        }
        if (watch.Elapsed.TotalSeconds >= 1)
        {
            Console.WriteLine($"ok   {name} ({watch.Elapsed.TotalSeconds:F1} s)");
        }
        return true;
    }
}
