#nullable disable
using System;
using System.Collections.Generic;
using System.Linq;
using StandIns;
using UnityEngine;

namespace UnityEditor
{
    public partial struct EditorCurveBinding
    {
        public string path, propertyName;

        public Type type { get; set; }
    }

    public partial class AnimationUtility
    {
        public static EditorCurveBinding[] GetCurveBindings(AnimationClip clip) =>
            Animating.CurvesOf(clip).Select(c => new EditorCurveBinding { path = c.Path, type = c.Type, propertyName = c.Property }).ToArray();
    }
}

namespace UnityEditor.Animations
{
    public sealed partial class AnimatorState : UnityEngine.Object
    {
        public Motion motion { get; set; }
        public float speed { get; set; } = 1;
    }

    public partial struct ChildAnimatorState
    {
        public AnimatorState state { get; set; }
    }

    public partial struct ChildAnimatorStateMachine
    {
        public AnimatorStateMachine stateMachine { get; set; }
    }

    public sealed partial class AnimatorStateMachine : UnityEngine.Object
    {
        public ChildAnimatorState[] states { get; set; } = Array.Empty<ChildAnimatorState>();
        public ChildAnimatorStateMachine[] stateMachines { get; set; } = Array.Empty<ChildAnimatorStateMachine>();
        public AnimatorState defaultState { get; set; }

        internal IEnumerable<AnimatorState> All => states.Select(c => c.state).Concat(stateMachines.SelectMany(c => c.stateMachine.All));

        public AnimatorState AddState(string name)
        {
            var state = new AnimatorState { name = name };
            states = states.Append(new ChildAnimatorState { state = state }).ToArray();
            defaultState ??= state;
            return state;
        }

        public AnimatorStateMachine AddStateMachine(string name)
        {
            var machine = new AnimatorStateMachine { name = name };
            stateMachines = stateMachines.Append(new ChildAnimatorStateMachine { stateMachine = machine }).ToArray();
            return machine;
        }
    }

    public sealed partial class AnimatorControllerLayer
    {
        public string name { get; set; }
        public AnimatorStateMachine stateMachine { get; set; }
        public float defaultWeight { get; set; }
        public int syncedLayerIndex { get; set; } = -1;
    }

    public sealed partial class AnimatorController : RuntimeAnimatorController
    {
        public AnimatorControllerLayer[] layers { get; set; } = Array.Empty<AnimatorControllerLayer>();
        public AnimatorControllerParameter[] parameters { get; set; } = Array.Empty<AnimatorControllerParameter>();

        protected override int LayerCount => layers.Length;

        protected override AnimationClip[] Clips() =>
            layers.SelectMany(layer => layer.stateMachine.All).Select(state => state.motion).OfType<AnimationClip>().ToArray();
    }
}
