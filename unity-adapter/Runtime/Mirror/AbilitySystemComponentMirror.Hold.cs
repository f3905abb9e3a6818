#nullable enable
using System;

namespace GasMirror
{
    public sealed partial class AbilitySystemComponentMirror
    {
        /// <summary>Lets go of a held ability, and aims it. See the overload with a GUID.</summary>
        public bool TryReleaseAbility(string ability, AbilityTarget target) => TryReleaseAbility(ability, target, out _, out _);

        /// <summary>
        /// Lets go of an ability that has a hold, aims it, and returns whether the request is sent. For any other ability it is TryStopAbility.
        /// TryActivateAbility is the press. Called again while the key is down, it keeps up the aim that counts if the hold releases itself.
        /// </summary>
        /// <exception cref="ArgumentException">The game has no ability or input of that name, or there are more than 8 targets.</exception>
        public bool TryReleaseAbility(string ability, AbilityTarget target, out Reason reason, out Guid guid)
        {
            if (ability == null) throw new ArgumentNullException(nameof(ability));
            guid = Guid.Empty;
            Entities? entities = Session.Current?.Entities;
            reason = entities?.Release(Id, ability, target, out guid) ?? Reason.NotAllowed;
            entities?.Events.Drain();
            return reason == Reason.OK;
        }

        /// <summary>Calls a hold off. See the overload with a GUID.</summary>
        public bool TryCancelAbility(string ability) => TryCancelAbility(ability, out _, out _);

        /// <summary>Calls a hold off, at no cost, and returns whether the request is sent. For any other ability it is TryStopAbility.</summary>
        /// <exception cref="ArgumentException">The game has no ability of that name.</exception>
        public bool TryCancelAbility(string ability, out Reason reason, out Guid guid)
        {
            if (ability == null) throw new ArgumentNullException(nameof(ability));
            guid = Guid.Empty;
            Entities? entities = Session.Current?.Entities;
            reason = entities?.Cancel(Id, ability, out guid) ?? Reason.NotAllowed;
            entities?.Events.Drain();
            return reason == Reason.OK;
        }

        /// <summary>Whether an ability is held and not yet released. <see cref="TryGetRunningAbility"/> gives the times for its bar.</summary>
        public bool IsAbilityHeld(string ability) => State.TryGetRunning(ability, out RunningAbility run) && run.Holding;

        /// <summary>Whether an ability is in its recovery.</summary>
        public bool IsAbilityRecovering(string ability) => State.TryGetRunning(ability, out RunningAbility run) && run.Recovering;
    }
}
