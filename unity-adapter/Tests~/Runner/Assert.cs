using System.Diagnostics.CodeAnalysis;
using System.Runtime.CompilerServices;

namespace GasMirror.Tests;

internal sealed class AssertionException(string message) : Exception(message);

/// <summary>Checks for tests. Without a message, a failure quotes the expression that was checked.</summary>
internal static class Assert
{
    [DoesNotReturn]
    public static void Fail(string message) => throw new AssertionException(message);

    public static void True([DoesNotReturnIf(false)] bool got, [CallerArgumentExpression(nameof(got))] string what = "")
    {
        if (!got) Fail($"{what}: want true");
    }

    public static void False([DoesNotReturnIf(true)] bool got, [CallerArgumentExpression(nameof(got))] string what = "")
    {
        if (got) Fail($"{what}: want false");
    }

    public static void Equal<T>(T want, T got, [CallerArgumentExpression(nameof(got))] string what = "")
    {
        if (!EqualityComparer<T>.Default.Equals(want, got)) Fail($"{what}: want {want}, got {got}");
    }

    public static void NotEqual<T>(T other, T got, [CallerArgumentExpression(nameof(got))] string what = "")
    {
        if (EqualityComparer<T>.Default.Equals(other, got)) Fail($"{what}: want anything but {other}");
    }

    public static void Near(double want, double got, double within = 1e-4, [CallerArgumentExpression(nameof(got))] string what = "")
    {
        if (!(Math.Abs(want - got) <= within)) Fail($"{what}: want {want} within {within}, got {got}");
    }

    public static void SequenceEqual<T>(IEnumerable<T> want, IEnumerable<T> got, [CallerArgumentExpression(nameof(got))] string what = "")
    {
        List<T> wanted = [.. want], found = [.. got];
        if (!wanted.SequenceEqual(found)) Fail($"{what}:\nwant [{string.Join(", ", wanted)}]\n got [{string.Join(", ", found)}]");
    }

    public static void Contains(string part, string? got, [CallerArgumentExpression(nameof(got))] string what = "")
    {
        if (got?.Contains(part, StringComparison.Ordinal) != true) Fail($"{what}: want \"{part}\" in \"{got}\"");
    }

    public static void Null(object? got, [CallerArgumentExpression(nameof(got))] string what = "")
    {
        if (got != null) Fail($"{what}: want null, got {got}");
    }

    public static T NotNull<T>([NotNull] T? got, [CallerArgumentExpression(nameof(got))] string what = "") where T : class =>
        got ?? throw new AssertionException($"{what}: is null");

    public static T Throws<T>(Action action, [CallerArgumentExpression(nameof(action))] string what = "") where T : Exception
    {
        try
        {
            action();
        }
        catch (T e)
        {
            return e;
        }
        throw new AssertionException($"{what}: want {typeof(T).Name}");
    }

    /// <summary>Fails if the action allocates on this thread. Warm it up first.</summary>
    public static void NoAllocation(Action action, [CallerArgumentExpression(nameof(action))] string what = "")
    {
        long before = GC.GetAllocatedBytesForCurrentThread();
        action();
        long bytes = GC.GetAllocatedBytesForCurrentThread() - before;
        if (bytes != 0) Fail($"{what}: allocated {bytes} bytes");
    }
}
