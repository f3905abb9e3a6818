#nullable enable
using UnityEngine;

namespace GasMirror
{
    /// <summary>
    /// A game's own C# for one ability: animation, sound, camera. Subclass it, and put it on the unit's prefab or a child.
    /// It runs once for each activation, on the caster's client and on every other, and never again in a replay.
    /// It cannot change the outcome, which is the server's. A disabled one is passed over.
    /// </summary>
    public abstract class GameplayAbilityBehaviour : MonoBehaviour
    {
        [Tooltip("The ability's name in the game files.")]
        [SerializeField] string ability = "";

        /// <summary>The ability's name in the game files.</summary>
        public string Ability
        {
            get => ability;
            set => ability = value;
        }

        /// <summary>The entity whose ability it is.</summary>
        public AbilitySystemComponentMirror Owner => GetComponentInParent<AbilitySystemComponentMirror>(true);

        /// <summary>Whether it did nothing about the latest start, and so is owed no end.</summary>
        internal bool LetPass { get; private set; }

        /// <summary>The ability started. On the caster's client this comes at once, with <see cref="AbilitySystemEvent.IsPredicted"/> set.</summary>
        protected virtual void OnActivated(AbilitySystemEvent e) { }

        /// <summary>
        /// The ability had run for some seconds when this object learned of it, as on joining late. Unless overridden, it calls
        /// <see cref="OnActivated"/>, except after a reconnect, for an activation that the object before this one had started.
        /// </summary>
        protected virtual void OnResumed(AbilitySystemEvent e, float elapsed)
        {
            if (e.Delivery == Delivery.Retold) LetPass = true;
            else OnActivated(e);
        }

        /// <summary>The ability ended, and Reason is OK if it ran its course. One follows every start; for an instant ability, at once.</summary>
        protected virtual void OnEnded(AbilitySystemEvent e) { }

        /// <summary>
        /// The server refused an activation, so undo what its GUID started here. If it was still running,
        /// <see cref="OnEnded"/> follows. The GUID is empty if this client refused it, and nothing had started.
        /// </summary>
        protected virtual void OnRefused(AbilitySystemEvent e) { }

        internal void Tell(in AbilitySystemEvent e) => GameCode.Call(this, e, static (script, told) => script.Route(told));

        void Route(in AbilitySystemEvent e)
        {
            LetPass = false;
            if (e.Kind == EventKind.AbilityEnded)
            {
                OnEnded(e);
            }
            else if (e.Kind == EventKind.Refused)
            {
                OnRefused(e);
            }
            else if (e.IsResumed)
            {
                Owner.TryGetRunningAbility(e.Name, out float elapsed, out _);
                OnResumed(e, elapsed);
            }
            else
            {
                OnActivated(e);
            }
        }
    }
}
