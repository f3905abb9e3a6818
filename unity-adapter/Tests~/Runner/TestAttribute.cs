namespace GasMirror.Tests;

/// <summary>Marks a static method without parameters as a test. It fails by throwing.</summary>
[AttributeUsage(AttributeTargets.Method)]
internal sealed class TestAttribute : Attribute;
