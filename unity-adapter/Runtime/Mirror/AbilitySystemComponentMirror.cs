#nullable enable
using System;
using System.Collections.Generic;
using Mirror;
using UnityEngine;

namespace GasMirror
{
    /// <summary>
    /// Gives a networked prefab the attributes, tags, effects and abilities of its entity on a gasmirror server.
    /// It needs no other set-up. State can be read from OnStartClient on, and includes the player's predictions.
    /// Subscribe to its events in Awake, OnEnable or OnStartClient: Start may miss what was already under way.
    /// </summary>
    [AddComponentMenu("Network/gasmirror/Ability System Component Mirror")]
    [DisallowMultipleComponent]
    public sealed partial class AbilitySystemComponentMirror : NetworkBehaviour
    {
        [Tooltip("Shows the player's abilities at once. Without it, they show when the server has answered.")]
        [SerializeField] bool prediction = true;

        Session? bound;

        /// <summary>
        /// Whether the player's abilities show at once, without waiting for the server. A client predicts
        /// all of its entities or none, so switching it off on one that it owns switches it off for all.
        /// </summary>
        public bool Prediction
        {
            get => prediction;
            set => prediction = value;
        }

        /// <summary>The netId, or 0 before it is spawned.</summary>
        internal uint Id => netIdentity != null ? netId : 0;

        /// <summary>The cue maps on this object.</summary>
        internal List<GameplayCues> Cues { get; } = new List<GameplayCues>();

        internal Body Body { get; } = new Body();

        /// <summary>Uses an ability that needs no target. See the overload with a GUID.</summary>
        public bool TryActivateAbility(string ability) => TryActivateAbility(ability, default, out _, out _);

        /// <summary>Uses an ability on an entity, or on an <see cref="AbilityTarget"/>. See the overload with a GUID.</summary>
        public bool TryActivateAbility(string ability, AbilityTarget target) => TryActivateAbility(ability, target, out _, out _);

        /// <summary>Uses an ability, and says why not if it cannot. See the overload with a GUID.</summary>
        public bool TryActivateAbility(string ability, AbilityTarget target, out Reason reason) => TryActivateAbility(ability, target, out reason, out _);

        /// <summary>
        /// Uses an ability. If it is predicted, its results show and their events are raised before this returns;
        /// from within an event handler, they follow the events that are waiting. It may be called in every frame while a key is held.
        /// </summary>
        /// <param name="ability">Its name in the game files.</param>
        /// <param name="target">What it is aimed at.</param>
        /// <param name="reason">Why it failed. It is NotAllowed if this client has not joined or does not own the entity.</param>
        /// <param name="guid">The GUID that the activation's events carry, here and on every other client.</param>
        /// <returns>Whether the request is sent. The server may still refuse it. Either failure raises <see cref="OnGameplayAbilityActivationFailed"/>.</returns>
        /// <exception cref="ArgumentException">The game has no ability or input of that name, or there are more than 8 targets.</exception>
        public bool TryActivateAbility(string ability, AbilityTarget target, out Reason reason, out Guid guid)
        {
            if (ability == null) throw new ArgumentNullException(nameof(ability));
            guid = Guid.Empty;
            Entities? entities = Session.Current?.Entities;
            reason = entities?.Activate(Id, ability, target, out guid) ?? Reason.NotAllowed;
            if (reason != Reason.OK)
            {
                var refusal = new AbilitySystemEvent(EventKind.Refused, Id, ability, Guid.Empty, reason);
                if (bound != null && entities != null) entities.Events.Add(refusal);
                else RefuseUnspawned(refusal);
            }
            entities?.Events.Drain();
            return reason == Reason.OK;
        }

        /// <summary>Cancels a cast or channel, switches off a toggle or releases a hold. See the overload with a GUID.</summary>
        public bool TryStopAbility(string ability) => TryStopAbility(ability, out _, out _);

        /// <summary>Stops an ability, and says why not if it cannot. See the overload with a GUID.</summary>
        public bool TryStopAbility(string ability, out Reason reason) => TryStopAbility(ability, out reason, out _);

        /// <summary>
        /// Cancels a cast or channel, switches off a toggle or releases a hold as it was last aimed, and returns whether the request is sent.
        /// The server's Accepted or Refused comes to <see cref="OnAnyEvent"/> with the request's own GUID.
        /// </summary>
        /// <exception cref="ArgumentException">The game has no ability of that name.</exception>
        public bool TryStopAbility(string ability, out Reason reason, out Guid guid)
        {
            if (ability == null) throw new ArgumentNullException(nameof(ability));
            guid = Guid.Empty;
            Entities? entities = Session.Current?.Entities;
            reason = entities?.Stop(Id, ability, out guid) ?? Reason.NotAllowed;
            entities?.Events.Drain();
            return reason == Reason.OK;
        }

        /// <summary>Joins the object to its entity. Mirror calls it.</summary>
        public override void OnStartClient()
        {
            bound = Session.Current;
            Body.Attach(this);
            bound?.Spawned.Add(this);
        }

        /// <summary>Raises the entity's last events. Mirror calls it.</summary>
        public override void OnStopClient()
        {
            bound?.Pump();
            Detach();
        }

        // A change of scene destroys objects without OnStopClient.
        void OnDestroy() => Detach();

        internal void Detach(Reason reason = Reason.Cancelled)
        {
            bound?.Spawned.Remove(this);
            bound = null;
            Body.Detach();
            EndActivations(reason);
        }
    }
}
