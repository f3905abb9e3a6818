using GasMirror.Core;
using Mirror;
using StandIns;
using UnityEngine;

namespace GasMirror.Tests.Layer;

internal static class AnimatorReporterTests
{
    // The hashes of Base Layer.Idle and Base Layer.Run, as a real Animator's are.
    private const string Idle = "79406955", Run = "5928A8CE";

    [Test]
    private static void ASessionReportsWithNoSetUp()
    {
        using var rig = new Rig();
        rig.Join().Transport.Holding = true;
        Spawn(900, owned: true, SyncDirection.ClientToServer);
        rig.Frame();
        rig.Frame();
        Assert.Equal(1, rig.Transport.Sent!.Count(m => m.Id == NetworkMessageId<CommandMessage>.Id));
    }

    [Test]
    private static void AnOwnerReportsEachStateThatItEnters()
    {
        using var rig = new Rig(serve: false);
        rig.Manager.StartClient();
        rig.Until(() => NetworkClient.ready);
        Animator mine = Spawn(9, owned: true, SyncDirection.ClientToServer);
        Spawn(10, owned: false, SyncDirection.ClientToServer);
        Spawn(11, owned: true, SyncDirection.ServerToClient);
        // The server runs this one as no animator, since its class has state of its own.
        Spawn(12, owned: true, SyncDirection.ClientToServer);
        ServerLayout layout = [new PrefabLayout { SceneID = 12, Components = [new ComponentLayout { FromOwner = true }] }];
        var reporter = new AnimatorReporter();
        void Expect(params string[] want)
        {
            rig.Transport.Sent!.Clear();
            reporter.Update(layout);
            Assert.SequenceEqual(
                want.Select(state => "09" + "00" + "6167" + "0A" + "00" + state),
                rig.Transport.Sent.Where(m => m.Id == NetworkMessageId<CommandMessage>.Id).Select(m => Convert.ToHexString(m.Body)));
        }

        Expect(Idle + "00000000");
        mine.Play("Base Layer.Idle", 0, 0.5f);
        Expect();
        Animating.BeginTransition(mine, "Base Layer.Run", 0, 0.25f);
        Expect(Run + "0000803E");
        mine.Play("Base Layer.Run", 0, 0.5f);
        Expect();
        mine.Play("Base Layer.Run", 0, 0);
        Expect(Run + "00000000");
        mine.enabled = false;
        Expect();
        mine.enabled = true;
        Expect(Run + "00000000");
        Rig.AssertQuiet();
    }

    private static Animator Spawn(uint netId, bool owned, SyncDirection direction)
    {
        var dancer = new GameObject("Dancer");
        dancer.AddComponent<NetworkIdentity>().sceneId = netId;
        var networked = dancer.AddComponent<NetworkAnimator>();
        (networked.syncDirection, networked.animator) = (direction, dancer.AddComponent<Animator>());
        networked.animator.runtimeAnimatorController = new Animating.Controller(layers: 2);
        networked.animator.Play("Base Layer.Idle", 0, 0);
        MirrorLoop.Spawn(new SpawnMessage { netId = netId, sceneId = netId, isOwner = owned, rotation = Quaternion.identity });
        return networked.animator;
    }
}
