using GasMirror.Core;

namespace GasMirror.Tests;

internal static class PosesTests
{
    [Test]
    private static void APositionSurvivesFloatsAndMustBeInTheWorld()
    {
        var position = new Vec(Value.FromRaw(12345), Value.FromRaw(-1), 300);
        Poses.Vector3(position, out float x, out float y, out float z);
        Assert.Equal((1.2345f, -0.0001f, 300f), (x, y, z));
        Assert.True(Poses.TryPosition(x, y, z, out Vec back));
        Assert.Equal(position, back);
        foreach (float bad in new[] { float.NaN, float.NegativeInfinity, 1e12f, 1e30f })
        {
            Assert.False(Poses.TryPosition(1, 1, bad, out back));
            Assert.True(back.IsZero());
        }
    }

    [Test]
    private static void AFacingSurvivesARotation()
    {
        foreach (Vec facing in new[] { Vec.Forward, new(1, 0, 0), new(0, 0, -1), new(Value.FromRaw(-6000), 0, Value.FromRaw(8000)) })
        {
            Poses.Rotation(facing, out float y, out float w);
            Assert.Equal(facing, Poses.Facing(0, y, 0, w));
        }
        Poses.Rotation(new Vec(1, 0, 0), out float right, out _);
        Assert.Near(Math.Sqrt(0.5), right);
        Assert.True(Poses.Facing(0, 0, 0, 0).IsZero());
        Assert.True(Poses.Facing(0.5f, 0, 0, 0.5f).IsZero(), "straight down");
    }
}
