using UnityEngine;

namespace GasMirror.Tests.Layer;

internal static class WallTests
{
    [Test]
    private static void OwnWallsStandAtOnceAndFallOnTime()
    {
        using var rig = new Rig();
        AbilitySystemComponentMirror me = rig.Join().Me;
        ulong area = 0;
        rig.Client.OnAnyEvent += e => area = e.Kind == EventKind.ObjectAdded ? e.Id : area;
        Assert.True(!me.IsWall && me.HasLineOfSight(rig.Post));

        Assert.True(me.TryActivateAbility("Fence", AbilityTarget.Point(new Vector3(3, 0, 0))));
        Assert.True(me.IsWall && rig.Client.IsWall(area));
        Assert.False(me.HasLineOfSight(rig.Post));

        rig.Until(() => !me.IsWall);
        Assert.False(rig.Client.IsWall(area));
        Assert.True(me.HasLineOfSight(rig.Post));
    }
}
