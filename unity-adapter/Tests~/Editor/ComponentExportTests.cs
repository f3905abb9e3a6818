using Mirror;
using StandIns;
using UnityEditor.Animations;
using UnityEngine;
using static GasMirror.Tests.EditorProject;

namespace GasMirror.Tests;

internal static class ComponentExportTests
{
    private sealed class Hoverer : NetworkTransformHybrid
    {
        [SyncVar] public int neverSent = 1;

        [Command] public void CmdRise(float height) { }
    }

    private sealed class Counting : NetworkAnimator
    {
        [SyncVar] public int steps = 1;
    }

    [Test]
    private static void ChildrenHaveTheirPathsPosesAndSettings()
    {
        var project = new EditorProject();
        Transform hull = Place<GasMirrorNotAWall>("Main Hull", new(0, 1, 0), new(0, 90, 0), project.Mover).transform;
        hull.localScale = new(2, 2, 2);
        Transform mount = Place<GasMirrorNotAWall>("Mount", new(0, 0, 1), parent: hull).transform;
        var turret = Place<Hoverer>("Turret", new(0, 0.5f, 0), parent: mount);
        (turret.syncDirection, turret.compressRotation, turret.rotationPrecision) = (SyncDirection.ClientToServer, false, 0.01f);
        Place<NetworkTransformUnreliable>("Gun", parent: turret);
        Place<NetworkTransformUnreliable>("Gun", euler: new(10, 0, 0), parent: turret).coordinateSpace = CoordinateSpace.World;

        string text = project.Export();
        Assert.Contains("Hoverer, syncDirection: clientToServer, transform: hybrid, child: true, target: Main_Hull/Mount/Turret, rest: {at: [0, 0.5, 0]}, " +
            "parent: {at: [2, 1, 0], rotation: [0, 90, 0], scale: [2, 2, 2]}, compressRotation: false, rotationPrecision: 0.01, syncInterval: 0ms}", text);
        Assert.Contains("+Hoverer:\n    calls:\n      - {command: CmdRise, parameters: {height: float}}\n", text);
        Assert.False(text.Contains("neverSent"));
        Assert.Contains("child: true, target: Main_Hull/Mount/Turret/Gun, syncInterval: 0ms}", text);
        Assert.Contains("target: \"Main_Hull/Mount/Turret/Gun~2\", rest: {rotation: [10, 0, 0]}, coordinateSpace: world,", text);
    }

    [Test]
    private static void AnAnimatorHasItsControllersParametersAndStates()
    {
        var project = new EditorProject();
        AnimationClip run = Animating.Clip(3);
        var machine = new AnimatorStateMachine { name = "Base Layer" };
        machine.AddState("Run").motion = run;
        machine.defaultState = machine.AddState("Idle");
        machine.AddStateMachine("Air").AddState("Fall, fast ");
        var controller = new AnimatorController
        {
            layers =
            [
                new() { name = "Base Layer", stateMachine = machine },
                new() { name = "Hurt", stateMachine = new(), syncedLayerIndex = 0, defaultWeight = 0.5f },
            ],
            parameters =
            [
                new() { name = "Speed", type = AnimatorControllerParameterType.Float, defaultFloat = 1e-6f },
                new() { name = "Foot", type = AnimatorControllerParameterType.Float },
                new() { name = "Gear", type = AnimatorControllerParameterType.Int, defaultInt = -2 },
                new() { name = "On", type = AnimatorControllerParameterType.Bool, defaultBool = true },
                new() { name = "Jump", type = AnimatorControllerParameterType.Trigger },
            ],
        };
        var networked = project.Player.AddComponent<NetworkAnimator>();
        networked.animator = project.Player.AddComponent<Animator>();
        networked.animator.runtimeAnimatorController = new AnimatorOverrideController(controller) { [run] = Animating.Clip(1.5f, "Foot") };
        project.Player.AddComponent<NetworkAnimator>();
        project.Player.AddComponent<Counting>().animator = networked.animator;

        string text = project.Export();
        Assert.Contains("{type: Mirror.NetworkAnimator, parameters: [{name: Speed, type: float, default: 1E-06}, {name: Gear, type: int, default: -2}, " +
            "{name: \"On\", type: bool, default: true}, {name: Jump, type: trigger}], layers: [{name: \"Base Layer\", states: [Idle, {name: Run, seconds: 1.5}, " +
            $"{{name: Air.Fall_fast, hash: {Animator.StringToHash("Base Layer.Air.Fall, fast ")}}}]}}, {{name: Hurt, weight: 0.5}}]}}", text);
        Assert.Contains("- Mirror.NetworkAnimator\n", text);
        Assert.Contains("- GasMirror.Tests.ComponentExportTests+Counting\n", text);
        Assert.Contains("+Counting:\n    ownState: true\n", text);
    }
}
