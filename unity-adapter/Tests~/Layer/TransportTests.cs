using Mirror;
using StandIns;
using UnityEngine;

namespace GasMirror.Tests.Layer;

internal static class TransportTests
{
    private static readonly Type[][] Stacks =
    [
        [], [typeof(CopyingWrapper)], [typeof(ForwardingWrapper)],
        [typeof(CopyingWrapper), typeof(CopyingWrapper)], [typeof(ForwardingWrapper), typeof(CopyingWrapper)],
    ];

    [Test]
    private static void ItReconnectsAfterManyFailuresBehindAnyWrapper()
    {
        using var rig = new Rig();
        foreach (Manner manner in Enum.GetValues<Manner>())
        {
            foreach (Type[] stack in Stacks.Append([typeof(HidingWrapper)]))
            {
                List<string> heard = Join(rig, manner, stack);
                uint id = rig.Me.netId;
                rig.Transport.Unreachable = true;
                rig.Transport.Cut();
                while (rig.Transport.Attempts < 5 && rig.Client.Status != ClientStatus.Offline) Rig.Pass(0.05);
                Rig.Pass(1.5);
                rig.Transport.Unreachable = false;
                AwaitReturn(rig, heard, 1.2);
                Assert.Equal(id, rig.Me.netId);
                Assert.Equal(2, Transport.active.OnClientDisconnected.GetInvocationList().Length, "ours and Mirror's");
                Rig.AssertQuiet();
            }
        }
    }

    [Test]
    private static void StopClientEndsTheAttemptsBehindMirrorsWrappers()
    {
        using var rig = new Rig();
        foreach (Type[] stack in Stacks)
        {
            List<string> heard = Join(rig, Manner.Kcp, stack);
            rig.Transport.Unreachable = true;
            rig.Transport.Cut();
            while (rig.Transport.Attempts < 6) Rig.Pass(0.05);
            Rig.Pass(0.2);
            rig.Manager.StopClient();
            Rig.Pass(5);
            Assert.Equal(("disconnected: " + Session.ClosedHere, 6), (heard[^1], rig.Transport.Attempts));
            Rig.AssertQuiet();
        }
    }

    [Test]
    private static void ASilentLinkIsDroppedAtOnceAndQuietly()
    {
        using var rig = new Rig();
        foreach (Manner manner in Enum.GetValues<Manner>())
        {
            foreach (Type[] stack in Stacks[..2])
            {
                List<string> heard = Join(rig, manner, stack);
                rig.Transport.Deaf = true;
                // Mirror pings in each of these frames, so also in that of the drop.
                for (int i = 0; i < 26; i++) MirrorLoop.Frame(0.2f);
                Assert.Equal(ClientStatus.Reconnecting, rig.Client.Status, $"{manner}");
                rig.Transport.Deaf = false;
                AwaitReturn(rig, heard, 1);
                Rig.AssertQuiet();
            }
        }
    }

    [Test]
    private static void LeavingDoesNotWaitForTheBrowser()
    {
        using var rig = new Rig();
        foreach (bool politely in new[] { true, false })
        {
            List<string> heard = Join(rig, Manner.Browser);
            rig.Manager.offlineScene = "Menu";
            rig.Transport.Deaf = true;
            if (politely) rig.Client.Leave();
            else rig.Manager.StopClient();
            Rig.Pass(2);
            Assert.Equal(("disconnected: " + Session.ClosedHere, 1), (heard.Single(), MirrorLoop.OfflineSceneLoads));
            rig.Transport.Deaf = false;
            rig.Join();
            Rig.AssertQuiet();
        }
    }

    [Test]
    private static void KcpConnectsWithinASecondOfTheLinksReturn()
    {
        using var rig = new Rig();
        foreach (double outage in new[] { 6, 8.2, 9.5, 11.7, 15, 22 })
        {
            List<string> heard = Join(rig, Manner.Kcp, typeof(CopyingWrapper));
            rig.Transport.Deaf = true;
            Rig.Pass(outage);
            rig.Transport.Deaf = false;
            AwaitReturn(rig, heard, 1);
        }
    }

    [Test]
    private static void HavingNoNetworkIsAFailedAttempt()
    {
        using var rig = new Rig();
        List<string> heard = Join(rig, Manner.Kcp);
        rig.Transport.Unplugged = true;
        rig.Transport.Cut();
        Rig.Pass(4);
        rig.Transport.Unplugged = false;
        AwaitReturn(rig, heard, 1.2);
        Rig.AssertQuiet();
    }

    [Test]
    private static void ATransportThatWasWrappedBeforeIsTappedOnce()
    {
        using var rig = new Rig();
        Join(rig, Manner.Kcp, typeof(CopyingWrapper));
        rig.Manager.StopClient();
        Transport.active = rig.Manager.transport = rig.Transport;
        rig.Frame();
        rig.Join();
        Assert.Equal(2, rig.Transport.OnClientDataReceived.GetInvocationList().Length, "ours and Mirror's");
    }

    [Test]
    private static void QuittingGivesUpTheSeatWhoeverHearsOfItFirst()
    {
        using var rig = new Rig(serve: true, "--grace", "5m");
        rig.AddRival();
        foreach (Manner manner in new[] { Manner.Kcp, Manner.Telepathy, Manner.WebSocket })
        {
            foreach (Type first in new[] { typeof(GasMirrorClient), typeof(Manager), typeof(LoopbackTransport) })
            {
                Join(rig, manner);
                uint id = rig.Me.netId;
                rig.Until(() => rig.RivalSees(id));
                UnityLoop.Quit(script => script.GetType() == first ? 0 : script is GasMirrorClient ? 1 : 2);
                Rig.AssertQuiet();
                rig.Play();
                rig.Until(() => !rig.RivalSees(id), $"the seat is given up over {manner}, with {first.Name} first");
            }
        }
    }

    private static List<string> Join(Rig rig, Manner manner, params Type[] wrappers)
    {
        rig.Play();
        rig.Transport.Manner = manner;
        foreach (Type kind in wrappers)
        {
            var wrapper = (Wrapper)new GameObject().AddComponent(kind);
            wrapper.Inner = rig.Manager.transport;
            Transport.active = rig.Manager.transport = wrapper;
        }
        rig.Frame();
        return rig.Join().Hear();
    }

    private static void AwaitReturn(Rig rig, List<string> heard, double within)
    {
        double deadline = NetworkTime.localTime + within;
        while (!NetworkClient.isConnected && NetworkTime.localTime < deadline) Rig.Pass(0.05);
        Assert.True(NetworkClient.isConnected, $"{rig.Transport.Manner} connects within {within} s");
        rig.Until(() => rig.Client.Status == ClientStatus.Joined);
        Assert.SequenceEqual(["reconnecting", "reconnected"], heard.Select(line => line.Split(':')[0]));
    }
}
