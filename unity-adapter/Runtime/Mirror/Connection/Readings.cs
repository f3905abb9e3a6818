#nullable enable
using System.Collections.Generic;
using GasMirror.Core;

namespace GasMirror
{
    /// <summary>Reads the view in seconds and floats.</summary>
    internal sealed class Readings
    {
        readonly Predictor predictor;
        readonly SmoothClock clock;
        readonly List<ActiveEffect> effects = new List<ActiveEffect>();
        readonly List<AbilityState> abilities = new List<AbilityState>();

        public Readings(Predictor predictor, SmoothClock clock)
        {
            this.predictor = predictor;
            this.clock = clock;
        }

        public void Effects(uint id, List<EffectStatus> into)
        {
            effects.Clear();
            predictor.View.Entity(id).GetEffects(effects);
            foreach (ActiveEffect effect in effects) into.Add(StatusOf(id, effect));
        }

        public bool TryEffect(uint id, string name, out EffectStatus status)
        {
            bool found = predictor.View.Entity(id).TryGetEffect(name, out ActiveEffect effect);
            status = found ? StatusOf(id, effect) : default;
            return found;
        }

        public void Abilities(uint id, List<AbilityStatus> into)
        {
            abilities.Clear();
            predictor.View.Entity(id).GetAbilities(abilities);
            foreach (AbilityState ability in abilities) into.Add(StatusOf(ability));
        }

        public bool TryAbility(uint id, string name, out AbilityStatus status)
        {
            bool found = predictor.View.Entity(id).TryGetAbility(name, out AbilityState ability);
            status = found ? StatusOf(ability) : default;
            return found;
        }

        public bool TryRunning(uint id, string name, out float elapsed, out float timeLeft)
        {
            bool found = predictor.View.Entity(id).TryGetRunning(name, out RunningAbility run);
            elapsed = found ? clock.Seconds(clock.Now - run.Start) : 0;
            timeLeft = found ? clock.UntilEnd(run.End) : 0;
            return found;
        }

        AbilityStatus StatusOf(in AbilityState ability) =>
            new AbilityStatus(ability, predictor.Rules.Abilities[predictor.Rules.AbilityByName[ability.Name]].Charges, clock);

        // The length is not End less Start, since a refreshed stack keeps its start.
        EffectStatus StatusOf(uint id, in ActiveEffect effect)
        {
            long length = 0;
            foreach (ref Effect held in predictor.ViewWorld.Entity(id)!.Effects)
                if (predictor.ViewWorld.EffectIdentity(held) == effect.Id) length = held.Length;
            return new EffectStatus(effect, clock.Seconds(length), clock.UntilEnd(effect.End));
        }
    }
}
