using GasMirror.Core;
using Mirror;
using StandIns;
using UnityEngine;
using static GasMirror.Tests.Layer.WalkRig;

namespace GasMirror.Tests.Layer;

internal static class WalkTests
{
    private const float Speed = 6;

    // The most by which the view's time runs faster or slower as it follows the link, with a little for rounding.
    private const float Slew = Speed / 7;

    // A direction has 127 steps, and a frame may be an eighth of a tick.
    private const float Rounding = Speed * 8 / 127;

    private static readonly int[] FrameRates = [20, 240];

    [Test]
    private static void AKeyMovesThePlayerEvenlyFromItsFirstFrameToItsLast() => AtEachFrameRate(rig =>
    {
        Vector3 held = Vector3.zero;
        rig.Script.OnUpdate = () => Me.Walk(held);
        foreach (double seconds in new[] { 1.5, 0.15, 0.05, 0.4 })
        {
            held = Vector3.right;
            List<float> speeds = rig.Speeds(Me.transform, seconds);
            Assert.True(speeds[0] > 0 && Me.IsWalking, "it moves in the frame of its input");
            Changes(0, Speed, speeds);
            Assert.Near(speeds[^1], Me.Velocity.x, 0.01);
            held = Vector3.zero;
            Changes(Speed, 0, rig.Speeds(Me.transform, 0.35));
            Assert.False(Me.IsWalking);
        }
        Rig.AssertAt(Confirmed, Me.transform.position);
        Rig.AssertAt(Vector3.right, Me.transform.forward);
        Assert.Equal(0, rig.Corrections.Count);
    });

    [Test]
    private static void ACorrectionIsGlidedOver() => AtEachFrameRate(rig =>
    {
        rig.Script.OnUpdate = () => Me.Walk(Vector3.right);
        rig.Pass(0.5);
        rig.Order($"apply Slow {Me.netId}");
        List<float> speeds = rig.Speeds(Me.transform, 1);
        Assert.True(rig.Corrections.Single().Value > 0.2f);
        Assert.True(speeds.All(speed => speed is >= 0 and <= Speed + Slew), "no step is backward or long: " + string.Join(' ', speeds));
        Assert.Near(Speed / 2, speeds[^1], Slew);
    });

    [Test]
    private static void AnotherPlayerWalksEvenly() => AtEachFrameRate(rig =>
    {
        AbilitySystemComponentMirror rival = rig.AddRival();
        Assert.False(rival.Walk(Vector3.right) || rival.IsWalking);
        rig.Order("walk 1 0");
        List<float> speeds = rig.Speeds(rival.transform, 3);
        Assert.True(speeds.All(speed => speed is >= 0 and <= 2 * Speed + Slew), "no step is backward, and none catches up at more than double speed");
        // A lost datagram stalls the stream for a round trip.
        Assert.True(speeds.Count(speed => Math.Abs(speed - Speed) <= Slew) > speeds.Count * 0.7, string.Join(' ', speeds));
        Assert.True(rival.IsWalking && rival.HasMotor);
        Assert.Near(speeds[^1], rival.Velocity.x, 0.01);
    });

    [Test]
    private static void TheInputShowsAndLeavesInItsFrameWhateverTheScriptOrder() => Play(rig =>
    {
        float seen = 0;
        rig.Script.OnUpdate = () => Me.Walk(Vector3.right);
        rig.Script.OnLateUpdate = () => seen = Me.transform.position.x;
        rig.Frame();
        Assert.True(seen > 0 && seen == Me.transform.position.x, "a camera sees what is drawn");
        Assert.True(rig.LastSent.Contains((Channels.Unreliable, (ushort)MessageKind.Steer)));

        (rig.Script.OnUpdate, rig.Script.OnLateUpdate) = (null, () => Me.Walk(-Vector3.right));
        Assert.True(rig.Speeds(Me.transform, rig.Delta).Single() < Speed - Slew, "it turns round");
        Assert.True(rig.LastSent.Contains((Channels.Unreliable, (ushort)MessageKind.Steer)));
    });

    [Test]
    private static void APlayerStandsOnceNoScriptCallsWalk() => Play(rig =>
    {
        rig.Script.OnUpdate = () => Me.Walk(Vector3.right, Vector3.forward);
        rig.Pass(0.5);
        rig.Script.enabled = false;
        Changes(Speed, 0, rig.Speeds(Me.transform, 0.5));
        Rig.AssertAt(Confirmed, Me.transform.position);
        Rig.AssertAt(Vector3.forward, Me.transform.forward);
    });

    [Test]
    private static void AWalkFromFixedUpdateLastsUntilTheGameIsPaused() => Play(240, rig =>
    {
        rig.Script.OnFixedUpdate = () => Me.Walk(Vector3.right);
        rig.Pass(0.1);
        AllNear(Speed, Slew, rig.Speeds(Me.transform, 0.3));
        Time.timeScale = 0;
        Changes(Speed, 0, rig.Speeds(Me.transform, 0.5));
        Rig.AssertAt(Confirmed, Me.transform.position);
    });

    [Test]
    private static void WalkToLastsUntilItArrivesOrIsEnded() => Play(rig =>
    {
        Me.Walk(Vector3.zero, -Vector3.forward);
        rig.Pass(0.2);
        Rig.AssertAt(-Vector3.forward, Me.transform.forward);
        Assert.True(Me.WalkTo(new Vector3(3, 0, 0)) && Me.IsWalking);
        rig.Pass(1);
        Rig.AssertAt(new Vector3(3, 0, 0), Me.transform.position);
        Rig.AssertAt(Vector3.right, Me.transform.forward);
        Assert.False(Me.IsWalking);

        rig.Script.OnUpdate = () => Me.Walk(Vector3.zero);
        Me.WalkTo(new Vector3(30, 0, 0));
        rig.Pass(0.5);
        Assert.True(Me.Halt());
        rig.Pass(1);
        Assert.Near(6, Me.transform.position.x, 0.5);
        Rig.AssertAt(Confirmed, Me.transform.position);
    });

    [Test]
    private static void ADashIsSmoothAndABlinkHasNoVelocity() => Play(rig =>
    {
        rig.Script.OnUpdate = () =>
        {
            Me.TryActivateAbility("Dash", AbilityTarget.Direction(Vector3.right));
            rig.Script.OnUpdate = null;
        };
        List<float> speeds = rig.Speeds(Me.transform, 1);
        Assert.True(speeds.All(speed => speed is >= 0 and < 15), "a dash of 10 a second: " + string.Join(' ', speeds));
        Rig.AssertAt(new Vector3(4, 0, 0), Me.transform.position);

        rig.Script.OnUpdate = () => Me.TryActivateAbility("Blink", AbilityTarget.Direction(Vector3.right));
        rig.Frame();
        Rig.AssertAt(new Vector3(6, 0, 0), Me.transform.position);
        Rig.AssertAt(Vector3.zero, Me.Velocity);
    });

    [Test]
    private static void ADashThatArrivesLateHasNoJump() => Play(rig =>
    {
        Me.TryActivateAbility("Dash", AbilityTarget.Direction(Vector3.right)); // between frames, so it leaves with the next
        List<float> speeds = rig.Speeds(Me.transform, 1);
        Assert.True(rig.Corrections.Count > 0 && speeds.Max() < 15, string.Join(' ', speeds));
    });

    [Test]
    private static void AShotHitsWhereItsTargetIsShown() => Play(rig =>
    {
        AbilitySystemComponentMirror rival = rig.AddRival();
        rig.Order("walk 1 0");
        rig.Pass(0.6);
        Assert.True(Me.TryActivateAbility("Snipe", AbilityTarget.Direction(rival.transform.position - Me.transform.position)));
        Assert.True(rival.HasTag("State.Marked"));
        rig.Pass(0.5);
        Assert.True(GasMirrorClient.Instance.Confirmed!.Entity(rival.netId).HasTag("State.Marked"));
    });

    [Test]
    private static void ProjectilesAndCuesStartWhereTheirCasterIsShown() => Play(rig =>
    {
        new GameObject().AddComponent<GameplayObjects>().Objects.Add(new GameplayObject { Name = "Dart", Prefab = UnityLoop.Prefab("Dart") });
        new GameObject().AddComponent<GameplayCues>().Cues.Add(new GameplayCue { Name = "Cue.Throw", Prefab = UnityLoop.Prefab("Flash") });
        AbilitySystemComponentMirror rival = rig.AddRival();
        rig.Order("walk 1 0");
        rig.Script.OnUpdate = () => Me.Walk(-Vector3.right);
        rig.Pass(0.51);

        Me.TryActivateAbility("Throw", AbilityTarget.Direction(-Vector3.forward));
        Rig.AssertAt(Me.transform.position - Vector3.forward * 0.5f, Shown("Dart")!.position);
        Rig.AssertAt(Me.transform.position, Shown("Flash")!.position);
        rig.Pass(3);

        Vector3? start = null;
        rival.OnAnyEvent += e => start = e.Kind == EventKind.ObjectAdded ? Shown("Dart")!.position - rival.transform.position : start;
        rig.Order("cast Throw 0 1");
        rig.Pass(0.5);
        Rig.AssertAt(Vector3.forward * 0.5f, start!.Value);
    });

    [Test]
    private static void NeitherMirrorNorPhysicsMovesTheTransform()
    {
        using var rig = new WalkRig(equip: prefab =>
        {
            prefab.AddComponent<Rigidbody>().interpolation = RigidbodyInterpolation.Interpolate;
            prefab.AddComponent<CharacterController>();
        });
        var body = Me.GetComponent<Rigidbody>();
        Assert.Equal((true, RigidbodyInterpolation.None), (body.isKinematic, body.interpolation));
        Me.GetComponent<NetworkTransformReliable>().clientSnapshots.Add(0, new TransformSnapshot { rotation = Quaternion.identity }); // as a spawn does
        Me.WalkTo(new Vector3(3, 0, 0));
        rig.Pass(1);
        rig.Script.OnLateUpdate = () => Rig.AssertAt(new Vector3(3, 0, 0), Me.transform.position);
        rig.Frame();
        Rig.AssertQuiet();

        NetworkManager.singleton.StopClient();
        Assert.Equal((false, RigidbodyInterpolation.Interpolate), (body.isKinematic, body.interpolation));
    }

    [Test]
    private static void MovingTheTransformIsOneClearError()
    {
        using var rig = new WalkRig();
        rig.Script.OnUpdate = () => Me.transform.position += Vector3.right;
        rig.Pass(0.2);
        Assert.Contains("a Runner has \"movement: server\", so that is undone. Steer it with Walk", UnityLoop.Logs.Single().Text);
        Rig.AssertAt(Vector3.zero, Me.transform.position);
        Assert.Contains("not finite", Assert.Throws<ArgumentException>(() => Me.Walk(new Vector3(float.NaN, 0, 0))).Message);
    }

    [Test]
    private static void WalkNeedsAMotor()
    {
        using var rig = new Rig();
        Assert.False(rig.Prefab.GetComponent<AbilitySystemComponentMirror>().Walk(Vector3.right));
        Assert.Contains("give the unit \"movement: server\"", Assert.Throws<ArgumentException>(() => rig.Join().Me.Walk(Vector3.right)).Message);
    }

    [Test]
    private static void WalkingAllocatesNothing() => Play(rig =>
    {
        rig.AddRival();
        rig.Order("walk 1 0");
        Session session = Session.Current!;
        int frame = 0;
        void Walk()
        {
            session.Pump();
            Me.Walk(++frame % 20 < 10 ? Vector3.right : Vector3.forward);
            session.Entities!.LateUpdate();
        }
        rig.Script.OnUpdate = Walk;
        rig.Pass(1);
        rig.Script.OnUpdate = () => Assert.NoAllocation(Walk);
        rig.Pass(1);
    });

    private static void AtEachFrameRate(Action<WalkRig> test) => Array.ForEach(FrameRates, rate => Play(rate, test));

    private static void Play(Action<WalkRig> test) => Play(60, test);

    private static void Play(int frameRate, Action<WalkRig> test)
    {
        using var rig = new WalkRig(frameRate);
        test(rig);
        Rig.AssertQuiet();
    }

    // A tick may begin within the first frame, and the input counts only from then.
    private static void Changes(float from, float to, List<float> speeds)
    {
        Assert.True(speeds[0] >= Math.Min(from, to) - Rounding && speeds[0] <= Math.Max(from, to) + Slew, $"the first speed, {speeds[0]}, is between");
        AllNear(to, to == 0 ? Rounding : Slew, speeds[1..]);
    }

    private static void AllNear(float want, float within, List<float> speeds) =>
        Assert.True(speeds.All(speed => Math.Abs(speed - want) <= within), $"each of {speeds.Count} speeds is {want}: {string.Join(' ', speeds)}");

    private static Transform? Shown(string name) => UnityLoop.Objects.Find(o => o.name.StartsWith(name) && o.activeInHierarchy)?.transform;
}
