#nullable disable
using System;
using System.Collections.Generic;
using System.Text;
using UnityEngine;

namespace UnityEngine
{
    public enum AnimatorControllerParameterType { Float = 1, Int = 3, Bool = 4, Trigger = 9 }

    public partial class AnimatorControllerParameter
    {
        public string name { get; set; } = "";
        public AnimatorControllerParameterType type { get; set; }
        public float defaultFloat { get; set; }
        public int defaultInt { get; set; }
        public bool defaultBool { get; set; }
    }

    public partial class Motion : Object
    {
        public float averageDuration { get; internal set; }
    }

    public sealed partial class AnimationClip : Motion
    {
        internal readonly List<(string Path, Type Type, string Property)> Curves = new List<(string, Type, string)>();
    }

    public partial class RuntimeAnimatorController : Object
    {
        protected RuntimeAnimatorController() { }

        public AnimationClip[] animationClips => Clips();

        protected internal virtual AnimationClip[] Clips() => Array.Empty<AnimationClip>();
        protected internal virtual int LayerCount => 0;
    }

    public partial class AnimatorOverrideController : RuntimeAnimatorController
    {
        readonly Dictionary<AnimationClip, AnimationClip> overrides = new Dictionary<AnimationClip, AnimationClip>();

        public AnimatorOverrideController(RuntimeAnimatorController controller) => runtimeAnimatorController = controller;

        public RuntimeAnimatorController runtimeAnimatorController { get; set; }

        public AnimationClip this[AnimationClip clip]
        {
            get => overrides.GetValueOrDefault(clip, clip);
            set => overrides[clip] = value;
        }

        protected internal override AnimationClip[] Clips() => Array.ConvertAll(runtimeAnimatorController.Clips(), clip => this[clip]);
        protected internal override int LayerCount => runtimeAnimatorController.LayerCount;
    }

    public partial struct AnimatorStateInfo
    {
        public int fullPathHash { get; internal set; }
        public float normalizedTime { get; internal set; }
        public float speed { get; internal set; }
        public float speedMultiplier { get; internal set; }
    }

    // It has no state machine: a test moves it with Play and StandIns.Animating.
    public partial class Animator : Behaviour
    {
        internal Dictionary<int, AnimatorStateInfo> Current, Next;

        public RuntimeAnimatorController runtimeAnimatorController { get; set; }

        // On a prefab or an inactive object, Unity's is not initialized.
        public int layerCount => gameObject.activeInHierarchy && runtimeAnimatorController != null ? runtimeAnimatorController.LayerCount : 0;

        public void SetFloat(string name, float value) { } // no state reads it
        public bool IsInTransition(int layerIndex) => Next?.ContainsKey(layerIndex) ?? false;
        public AnimatorStateInfo GetCurrentAnimatorStateInfo(int layerIndex) => Current?.GetValueOrDefault(layerIndex) ?? default;
        public AnimatorStateInfo GetNextAnimatorStateInfo(int layerIndex) => Next?.GetValueOrDefault(layerIndex) ?? default;

        public void Play(string stateName, int layer, float normalizedTime)
        {
            (Current ??= new Dictionary<int, AnimatorStateInfo>())[layer] = At(stateName, normalizedTime);
            Next?.Remove(layer);
        }

        // It is CRC-32.
        public static int StringToHash(string name)
        {
            uint crc = uint.MaxValue;
            foreach (byte b in Encoding.UTF8.GetBytes(name))
            {
                crc ^= b;
                for (int bit = 0; bit < 8; bit++) crc = crc >> 1 ^ (crc & 1) * 0xedb88320;
            }
            return unchecked((int)~crc);
        }

        internal static AnimatorStateInfo At(string fullPath, float time) =>
            new AnimatorStateInfo { fullPathHash = StringToHash(fullPath), normalizedTime = time, speed = 1, speedMultiplier = 1 };
    }
}

namespace StandIns
{
    public static class Animating
    {
        public static AnimationClip Clip(float seconds, params string[] drivenParameters)
        {
            var clip = new AnimationClip { averageDuration = seconds };
            foreach (string name in drivenParameters) clip.Curves.Add(("", typeof(Animator), name));
            return clip;
        }

        public static IEnumerable<(string Path, Type Type, string Property)> CurvesOf(AnimationClip clip) => clip.Curves;

        public static void BeginTransition(Animator animator, string toFullPath, int layer, float normalizedTime) =>
            (animator.Next ??= new Dictionary<int, AnimatorStateInfo>())[layer] = Animator.At(toFullPath, normalizedTime);

        /// <summary>A controller as a built player has it.</summary>
        public sealed class Controller : RuntimeAnimatorController
        {
            public Controller(int layers) => LayerCount = layers;

            protected internal override int LayerCount { get; }
        }
    }
}
