#nullable enable
using System;
using System.Collections.Generic;
using UnityEngine;

namespace GasMirror
{
    /// <summary>What one projectile or area of the game files looks like.</summary>
    [Serializable]
    public sealed class GameplayObject
    {
        /// <summary>Its name in the game files.</summary>
        [Tooltip("The name of the projectile or area in the game files.")]
        public string Name = "";

        /// <summary>What to show. It needs no NetworkIdentity. Instances are pooled, and look along their flight.</summary>
        [Tooltip("What to show. It needs no NetworkIdentity. Instances are pooled, and look along their flight.")]
        public GameObject? Prefab;

        /// <summary>Added to its place in the world, such as to lift it from the caster's feet.</summary>
        [Tooltip("Added to its place in the world, such as to lift it from the caster's feet.")]
        public Vector3 Offset;

        /// <summary>The seconds that it stays where it ended, for a trail to fade.</summary>
        [Tooltip("The seconds that it stays where it ended, for a trail to fade.")]
        [Min(0)]
        public float Linger;
    }

    /// <summary>
    /// Maps projectiles and areas to prefabs, for every entity. Put one in the scene. The player's own show at once,
    /// and keep their GameObject when the server's takes the place of the predicted one.
    /// </summary>
    [AddComponentMenu("Network/gasmirror/Gameplay Objects")]
    public sealed class GameplayObjects : MonoBehaviour
    {
        [SerializeField] List<GameplayObject> objects = new List<GameplayObject>();

        /// <summary>The projectiles and areas that it shows. The first entry with a name and a prefab counts.</summary>
        public List<GameplayObject> Objects => objects;

        void OnEnable() => Hub.Instance.Objects.Add(this);

        void OnDisable() => Hub.Current?.Objects.Remove(this);
    }
}
