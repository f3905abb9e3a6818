#nullable enable
using System;
using System.Collections.Generic;
using UnityEngine;
using UnityEngine.Events;

namespace GasMirror
{
    /// <summary>What one cue of the game files looks and sounds like.</summary>
    [Serializable]
    public sealed class GameplayCue
    {
        /// <summary>The cue's name, such as Cue.Impact.</summary>
        [Tooltip("The cue's name in the game files, such as Cue.Impact.")]
        public string Name = "";

        /// <summary>What to show, if anything. Instances are pooled, so they should start in OnEnable.</summary>
        [Tooltip("What to show, if anything. Instances are pooled, so they should start in OnEnable.")]
        public GameObject? Prefab;

        /// <summary>Keeps it from moving with its entity or projectile. A projectile's hit and end always stay in place.</summary>
        [Tooltip("Keeps it from moving with its entity or projectile. A projectile's hit and end always stay in place.")]
        public bool StayInPlace;

        /// <summary>Where it shows, relative to its entity or projectile.</summary>
        [Tooltip("Where it shows, relative to its entity or projectile.")]
        public Vector3 Offset;

        /// <summary>The seconds that a burst shows, where 0 means 2. A loop shows until it stops.</summary>
        [Tooltip("The seconds that a burst shows, where 0 means 2. A loop shows until it stops.")]
        [Min(0)]
        public float Lifetime = DefaultLifetime;

        /// <summary>A burst played, or a loop started. A predicted one does not play again when it is confirmed.</summary>
        public UnityEvent<AbilitySystemEvent> Played = new UnityEvent<AbilitySystemEvent>();

        /// <summary>A loop stopped.</summary>
        public UnityEvent<AbilitySystemEvent> Stopped = new UnityEvent<AbilitySystemEvent>();

        /// <summary>A predicted burst turned out not to happen. Its prefab is taken away.</summary>
        public UnityEvent<AbilitySystemEvent> Cancelled = new UnityEvent<AbilitySystemEvent>();

        // The inspector fills a new entry of a list with zeros, not with the initial values above.
        internal const float DefaultLifetime = 2;
    }

    /// <summary>
    /// Maps cues to prefabs and UnityEvents. On a unit's prefab it plays that entity's cues,
    /// and anywhere else those of every entity. Several may play the same cue.
    /// </summary>
    [AddComponentMenu("Network/gasmirror/Gameplay Cues")]
    public sealed class GameplayCues : MonoBehaviour
    {
        [SerializeField] List<GameplayCue> cues = new List<GameplayCue>();

        List<GameplayCues>? home;

        /// <summary>The cues that it plays.</summary>
        public List<GameplayCue> Cues => cues;

        void OnEnable()
        {
            var owner = GetComponentInParent<AbilitySystemComponentMirror>(true);
            home = owner != null ? owner.Cues : Hub.Instance.Cues;
            home.Add(this);
        }

        void OnDisable() => home?.Remove(this);
    }
}
