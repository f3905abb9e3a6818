#nullable enable
using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Text.RegularExpressions;
using Mirror;
using UnityEditor;
using UnityEditor.Animations;
using UnityEngine;

namespace GasMirror.Editor
{
    /// <summary>Writes an animator's parameters and layers. It reads the controller's asset, since the Animator of a prefab lists neither.</summary>
    internal static class AnimatorEntries
    {
        private const int Most = byte.MaxValue; // Mirror counts both in a byte
        private const float LongestSeconds = 1e6f;

        public static IEnumerable<string> Of(NetworkAnimator networked, string owner)
        {
            RuntimeAnimatorController? played = networked.animator != null ? networked.animator.runtimeAnimatorController : null;
            RuntimeAnimatorController? original = played is AnimatorOverrideController overriding ? overriding.runtimeAnimatorController : played;
            // One that gets its controller only in play stays bare.
            if (original == null || !(original is AnimatorController controller) || controller.layers.Length == 0) yield break;
            HashSet<string> curves = CurvesOf(played!);
            AnimatorControllerParameter[] parameters = controller.parameters.Where(parameter => !curves.Contains(parameter.name)).ToArray();
            if (Math.Max(parameters.Length, controller.layers.Length) > Most)
            {
                throw new ExportException($"{owner}: the controller {controller.name} has more than {Most} parameters or layers, which Mirror cannot send.");
            }
            var names = new HashSet<string>();
            if (parameters.Length > 0) yield return "parameters: " + List(parameters.Select(parameter => Parameter(parameter, names, owner)));
            yield return "layers: " + List(controller.layers.Select((layer, index) => Layer(layer, index, played as AnimatorOverrideController)));
        }

        // What Animator.IsParameterControlledByCurve says in play.
        private static HashSet<string> CurvesOf(RuntimeAnimatorController controller) => new HashSet<string>(controller.animationClips
            .Where(clip => clip != null)
            .SelectMany(AnimationUtility.GetCurveBindings)
            .Where(binding => binding.type == typeof(Animator) && binding.path == "")
            .Select(binding => binding.propertyName));

        private static string Parameter(AnimatorControllerParameter parameter, HashSet<string> taken, string owner)
        {
            string name = Usable(parameter.name);
            while (!taken.Add(name)) name += "_";
            var entries = new List<string> { "name: " + Yaml.Text(name), "type: " + parameter.type.ToString().ToLowerInvariant() };
            string value = parameter.type switch
            {
                AnimatorControllerParameterType.Float when !float.IsFinite(parameter.defaultFloat) =>
                    throw new ExportException($"{owner}: the default of the animator's parameter {parameter.name} is not a finite number."),
                AnimatorControllerParameterType.Float => parameter.defaultFloat.ToString("R", CultureInfo.InvariantCulture),
                AnimatorControllerParameterType.Int => parameter.defaultInt.ToString(CultureInfo.InvariantCulture),
                AnimatorControllerParameterType.Bool when parameter.defaultBool => "true",
                _ => "0",
            };
            if (value != "0") entries.Add("default: " + value);
            if (name != parameter.name) entries.Add(Hash(parameter.name));
            return Yaml.Map(entries);
        }

        private static string Layer(AnimatorControllerLayer layer, int index, AnimatorOverrideController? overriding)
        {
            string name = Usable(layer.name);
            var entries = new List<string> { "name: " + Yaml.Text(name) };
            // The first layer always has its full weight, whatever the asset says.
            if (index > 0 && layer.defaultWeight != 1) entries.Add("weight: " + Yaml.Number(Mathf.Clamp01(layer.defaultWeight)));
            AnimatorStateMachine machine = layer.stateMachine;
            if (layer.syncedLayerIndex < 0 && machine != null && machine.defaultState != null)
            {
                IEnumerable<string> states = StatesOf(machine, "")
                    .OrderBy(found => found.State != machine.defaultState)
                    .Select(found => State(found.Path, machine.name, name, SecondsOf(found.State, overriding)));
                entries.Add("states: " + List(states));
            }
            return Yaml.Map(entries);
        }

        private static IEnumerable<(string Path, AnimatorState State)> StatesOf(AnimatorStateMachine machine, string prefix) => machine.states
            .Select(child => (prefix + child.state.name, child.state))
            .Concat(machine.stateMachines.SelectMany(child => StatesOf(child.stateMachine, prefix + child.stateMachine.name + ".")));

        private static string State(string path, string machine, string layer, float seconds)
        {
            string name = Usable(path), fullPath = machine + "." + path;
            var entries = new List<string> { "name: " + Yaml.Text(name) };
            if (seconds > 0 && seconds < LongestSeconds) entries.Add("seconds: " + Yaml.Number(seconds));
            if (layer + "." + name != fullPath) entries.Add(Hash(fullPath));
            return entries.Count == 1 ? Yaml.Text(name) : Yaml.Map(entries);
        }

        private static float SecondsOf(AnimatorState state, AnimatorOverrideController? overriding)
        {
            UnityEngine.Motion motion = state.motion;
            if (overriding != null && motion is AnimationClip clip && overriding[clip] != null) motion = overriding[clip];
            return motion == null ? 0 : motion.averageDuration / state.speed;
        }

        // The game files trim and normalize text. A name that might change there is written with its hash.
        private static string Usable(string name) => Regex.IsMatch(name, @"^[A-Za-z0-9_]([A-Za-z0-9_ .()|/+-]*[A-Za-z0-9_)])?\z") ? name : Yaml.Name(name);

        private static string Hash(string name) => "hash: " + Animator.StringToHash(name).ToString(CultureInfo.InvariantCulture);

        private static string List(IEnumerable<string> entries) => "[" + string.Join(", ", entries) + "]";
    }
}
