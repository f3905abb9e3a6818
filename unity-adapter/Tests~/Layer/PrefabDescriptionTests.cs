using GasMirror.Core;
using Mirror;
using StandIns;
using UnityEngine;

namespace GasMirror.Tests.Layer;

internal static class PrefabDescriptionTests
{
    private const string Reliable = "Mirror.NetworkTransformReliable", Profile = "GasMirror.Tests.Layer.PrefabDescriptionTests/Emblem";

    [Test]
    private static void ComponentsComeInMirrorsOrder()
    {
        GameObject hero = Hero<NetworkTransformReliable>(), arm = new("Arm");
        arm.transform.SetParent(hero.transform);
        arm.AddComponent<NetworkTransformUnreliable>();
        arm.SetActive(false);
        hero.AddComponent<Emblem>().enabled = false;
        var components = PrefabDescription.Of(hero.GetComponent<NetworkIdentity>()).Components;
        Assert.SequenceEqual(
            [(Reliable, false), (Profile.Replace('/', '+'), false), ("Mirror.NetworkTransformUnreliable", true)],
            components.Select(c => (c.Type, c.Child)));
        UnityLoop.Reset();
    }

    [Test]
    private static void WhatIsNotOnTheWireDoesNotDiffer()
    {
        Assert.Null(Difference(Hero<OwnTransform>(), Mover()));
        Assert.Null(Difference(Hero<NetworkTransformReliable>(), Mover(t => (t.Interval, t.ScalePrecision, t.AllowTeleport) = (1, 1, true))));
        Assert.Null(Difference(Hero<NetworkTransformReliable>(), Mover(), new() { Type = typeof(AbilitySystemComponentMirror).FullName! }));
        Assert.Null(Difference(Hero<Emblem>(), new ComponentLayout { Type = Profile, FromOwner = true, OwnerOnly = true }));
        Assert.Null(Difference(Hero<AbilitySystemComponentMirror>().AddComponent<Emblem>().gameObject));
    }

    [Test]
    private static void ADifferenceNamesThePrefabAndComponent()
    {
        Assert.Equal($"The prefab Hero has the component {Reliable}, which the server does not know of.", Difference(Hero<NetworkTransformReliable>()));
        Assert.Contains($"lacks the component {Profile}", Difference(Hero<NetworkTransformReliable>(), Mover(), new() { Type = Profile }));
        Assert.Contains($"Unreliable as its networked component 1, where the server expects {Reliable}", Difference(Hero<NetworkTransformUnreliable>(), Mover()));
        Assert.Contains("Sync Direction is Client To Server here", Difference(Hero<Emblem>(), new ComponentLayout { Type = Profile }));
        Assert.Contains("Target is the object itself here and a child", Difference(Hero<NetworkTransformReliable>(), new ComponentLayout { Type = Reliable, FromOwner = true }));
        Assert.Contains("Position Precision is 0.01 here and 0.1 on", Difference(Hero<NetworkTransformReliable>(), Mover(t => t.PositionPrecision = 0.1f)));
        Assert.Contains("Compress Rotation is on here", Difference(Hero<NetworkTransformReliable>(), Mover(t => t.CompressRotation = false)));
    }

    private static GameObject Hero<T>() where T : NetworkBehaviour
    {
        GameObject hero = UnityLoop.Prefab("Hero");
        hero.AddComponent<NetworkIdentity>();
        hero.AddComponent<T>().syncDirection = SyncDirection.ClientToServer;
        return hero;
    }

    private static ComponentLayout Mover(Action<TransformLayout>? change = null)
    {
        var settings = new TransformLayout { Position = true, Rotation = true, CompressRotation = true, PositionPrecision = 0.01f };
        change?.Invoke(settings);
        return new ComponentLayout { Type = Reliable, FromOwner = true, Transform = settings };
    }

    private static string? Difference(GameObject prefab, params ComponentLayout[] components)
    {
        var server = new PrefabLayout();
        server.Components.AddRange(components);
        string? difference = PrefabDescription.Of(prefab.GetComponent<NetworkIdentity>()).Difference(server);
        UnityLoop.Reset();
        return difference;
    }

    private sealed class Emblem : NetworkBehaviour;

    private sealed class OwnTransform : NetworkTransformReliable;
}
