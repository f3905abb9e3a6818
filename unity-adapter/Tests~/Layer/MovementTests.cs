using StandIns;
using UnityEngine;

namespace GasMirror.Tests.Layer;

internal static class MovementTests
{
    private static readonly AbilityTarget Left = AbilityTarget.Direction(-Vector3.right);

    [Test]
    private static void TransformsTellTheViewWhereEntitiesAre()
    {
        using var rig = new Rig();
        rig.Join().AddRival();
        rig.Me.transform.SetPositionAndRotation(new Vector3(0.1f, 0, 0), Quaternion.Euler(0, 90, 0));
        rig.Rival.transform.position = new Vector3(1, 0, 6);
        rig.Frame();
        Rig.AssertAt(new Vector3(0.1f, 0, 0), rig.Me.State.Position.ToVector3());
        Rig.AssertAt(Vector3.right, rig.Me.State.Facing.ToVector3());
        Rig.AssertAt(new Vector3(1, 0, 6), rig.Rival.State.Position.ToVector3());

        rig.Me.transform.position = new Vector3(float.NaN, 0, 0);
        rig.Frame();
        Rig.AssertQuiet();
    }

    [Test]
    private static void ATransformsRoundingDoesNotReplaceAnExactPlace()
    {
        using var rig = new Rig();
        rig.Join().AddRival();
        rig.Rival.transform.position = new Vector3(1, 0, 6.0045f);
        rig.Frame();
        rig.Rival.transform.position = new Vector3(1, 0, 6);
        rig.Frame();
        Assert.Equal(60045, rig.Rival.State.Position.Z.Raw);

        rig.Rival.transform.position = new Vector3(1, 0, 6.01f);
        rig.Frame();
        Assert.Equal(60100, rig.Rival.State.Position.Z.Raw);
    }

    [Test]
    private static void ADashMovesTheOwnerAndThenLetsGo()
    {
        using var rig = new Rig();
        AbilitySystemComponentMirror me = rig.Join().Me;
        Assert.Equal((5f, true), (me.Speed, me.CanMove));
        Assert.True(me.TryActivateAbility("Dash", Left));
        Assert.True(me.IsForcedToMove && !me.CanMove);
        HashSet<float> places = [];
        rig.Until(() =>
        {
            Assert.Equal(0, me.transform.position.z);
            places.Add(me.transform.position.x);
            if (me.IsForcedToMove) me.transform.position += Vector3.forward;
            return me.CanMove && rig.Client.Confirmed!.Entity(me.netId).Position.X == -4;
        });
        Rig.AssertAt(new Vector3(-4, 0, 0), me.transform.position);
        Assert.True(places.Count > 2 && UnityLoop.PhysicsSyncs > 0);

        me.transform.position += Vector3.forward;
        rig.Frame();
        Rig.AssertAt(new Vector3(-4, 0, 1), me.State.Position.ToVector3());
    }

    [Test]
    private static void ABlinkStartsFromThisFramesPlaceAndIsUndoneIfRefused()
    {
        using var rig = new Rig();
        AbilitySystemComponentMirror me = rig.Join().Me;
        rig.AddRival();
        me.transform.position = new Vector3(0, 0, 0.1f);
        Assert.True(me.TryActivateAbility("Blink", Left));
        Rig.AssertAt(new Vector3(-3, 0, 0.1f), me.transform.position);
        rig.Settle();
        Rig.AssertAt(new Vector3(-3, 0, 0.1f), rig.Client.Confirmed!.Entity(me.netId).Position.ToVector3());

        rig.Transport.Holding = true;
        Assert.True(me.TryActivateAbility("Blink", Left));
        Rig.AssertAt(new Vector3(-6, 0, 0.1f), me.transform.position);
        rig.RivalUses("Drain", new Target { Entity = me.netId });
        rig.Transport.Release();
        rig.Settle();
        Rig.AssertAt(new Vector3(-3, 0, 0.1f), me.transform.position);
    }

    [Test]
    private static void ARespawnStandsAfterARefusedBlinkAndAStep()
    {
        using var rig = new Rig();
        AbilitySystemComponentMirror me = rig.Join().Me;
        rig.AddRival();
        rig.Transport.Holding = true;
        Assert.True(me.TryActivateAbility("Blink", Left));
        me.transform.position += Vector3.forward * 0.1f;
        rig.Frame();
        rig.RivalUses("Slay", new Target { Entity = me.netId });
        rig.Transport.Release();
        rig.Until(() => rig.Events.Any(ev => ev.Kind == EventKind.Respawned));
        rig.Frame();
        Rig.AssertAt(Vector3.zero, me.transform.position);
        Rig.AssertAt(Vector3.zero, me.State.Position.ToVector3());
    }

    [Test]
    private static void AKnockbackMovesTheOwnerWithoutTurningIt()
    {
        using var rig = new Rig();
        rig.Join().AddRival();
        rig.Me.transform.rotation = Quaternion.Euler(0, 90, 0);
        rig.RivalUses("Shove", new Target { Entity = rig.Me.netId });
        rig.Until(() => rig.Me.transform.position.z < 0 && rig.Me.CanMove);
        Rig.AssertAt(new Vector3(0, 0, -2), rig.Me.transform.position);
        Rig.AssertAt(Vector3.right, rig.Me.transform.forward);
    }

    [Test]
    private static void OnlyAnEntityWithNoTransformFollowsTheView()
    {
        using var rig = new Rig();
        rig.Join().AddRival();
        Assert.True(rig.Me.TryActivateAbility("Shove", AbilityTarget.Entities([rig.Post, rig.Rival])));
        Assert.True(rig.Rival.IsForcedToMove);
        rig.Settle();
        rig.Until(() => !rig.Post.IsForcedToMove);
        Rig.AssertAt(new Vector3(7, 0, 0), rig.Post.transform.position);
        Rig.AssertAt(new Vector3(0, 0, 5), rig.Rival.transform.position);
    }

    [Test]
    private static void ARequestSaysHowOldTheOthersPlacesAre()
    {
        using var rig = new Rig();
        // With Mirror's timeline offset, an interval of 0.25 s puts a transform 29/60 s behind the timeline.
        rig.Prefab.GetComponent<Mirror.NetworkTransformReliable>().syncInterval = 0.25f;
        rig.Join().AddRival();
        rig.Until(() => rig.Client.Confirmed!.Tick > 20);
        long confirmed = rig.Client.Confirmed!.Tick;
        rig.Me.TryActivateAbility("Throw", Left);
        rig.Frame();
        var request = new GasMirror.Core.Reader();
        request.Reset(rig.Transport.Sent!.Single(m => m.Id == (ushort)GasMirror.Core.MessageKind.Request).Body);
        ulong seen = 0;
        while (request.More) seen = request.Uvarint();
        Assert.Near(confirmed - 14, seen, 4);
    }
}
