using GasMirror.Core;

namespace GasMirror.Tests;

internal static class LayoutTests
{
    /// <summary>Three prefabs as Go's layout.Encode writes them, with every size of varuint.</summary>
    public static byte[] Sample => Convert.FromHexString(
        "0104" +
        "0648c3a9726ffbffffffff0004054d6f766501012a0ad7233c0000003f9a9999999999a93f07536563726574020008436f756e7465720400" +
        "05446f6f7200ffffffffffffffffff020100011700000000000000000000000000000000" +
        "0542617265f3f9f9935000");

    [Test]
    private static void ReadsWhatGoWrites()
    {
        List<PrefabLayout> prefabs = PrefabLayout.Decode(Sample);
        Assert.SequenceEqual(
            [("Héro", uint.MaxValue, 0ul), ("Door", 0u, ulong.MaxValue), ("Bare", 1001u, 40000ul)],
            prefabs.Select(p => (p.Name, p.AssetID, p.SceneID)));
        List<ComponentLayout> components = [.. prefabs.SelectMany(p => p.Components)];
        Assert.SequenceEqual(
            [("Move", true, false, false), ("Secret", false, true, false), ("Counter", false, false, true), ("", false, false, false)],
            components.Select(c => (c.Type, c.FromOwner, c.OwnerOnly, c.Hybrid)));
        Assert.SequenceEqual(
            [(false, true, false, true, false, true, 0.01f, 0.5f, 0.05), (true, true, true, false, true, false, 0, 0, 0)],
            components.Select(c => c.Transform).OfType<TransformLayout>().Select(t =>
                (t.Unreliable, t.Position, t.Rotation, t.Scale, t.CompressRotation, t.AllowTeleport, t.PositionPrecision, t.ScalePrecision, t.Interval)));
        Assert.Equal(0, PrefabLayout.Decode([1, 0]).Count);
    }

    [Test]
    private static void ReadsChildrenHybridAndAnimators()
    {
        string pose = new('0', 80);
        const string Steps = "0ad7233c" + "0ad7233c" + "0000000000000000" + "6f12833a";
        const string Animator = "02" + "0247" + "fbffffff" + "01" + "0000000000000040" + "03" + "0242" + "0000803f" + "01f9ffffff" + "0253" + "00000000" + "00";
        List<ComponentLayout> components = PrefabLayout.Decode(Convert.FromHexString(
            "0102" + "010200" + "04" + "010401c4" + Steps + "025401" + pose + pose + "010800" + Animator + "010800" + "0101"))[0].Components;
        TransformLayout t = components[0].Transform!;
        Assert.Equal((true, true, true, false, 0.001f), (t.Hybrid, t.Child, t.World, t.Bare, t.RotationPrecision));
        Assert.SequenceEqual([false, false, true], components.Select(c => c.BareAnimator));
    }

    [Test]
    private static void RefusesWhatGoRefuses()
    {
        for (int n = 0; n < Sample.Length; n++) Assert.Throws<ProtocolException>(() => PrefabLayout.Decode(Sample.AsSpan(0, n)), $"cut to {n} bytes");
        const string Moving = "0102" + "010000" + "02" + "010001", Zero = "00000000";
        (string Want, string Hex)[] cases =
        [
            ("format 2", "0200"),
            ("1 bytes follow", "010000"),
            ("ends too early", "01ffffffffffffffffff"),
            ("does not fit", "010201fc00000000010000"),
            ("unknown setting", "0102" + "010000" + "02" + "018000"),
            ("65 components", "0102" + "010000" + "42" + string.Concat(Enumerable.Repeat("010000", 65))),
            ("precision", Moving + "02" + Zero + Zero + Zero + Zero),
            ("precision", Moving + "00" + Zero + "0000c07f" + Zero + Zero),
            ("interval", Moving + "00" + Zero + Zero + Zero + "0000f0bf"),
        ];
        foreach ((string want, string hex) in cases)
        {
            Assert.Contains(want, Assert.Throws<ProtocolException>(() => PrefabLayout.Decode(Convert.FromHexString(hex)), want).Message);
        }
    }
}
