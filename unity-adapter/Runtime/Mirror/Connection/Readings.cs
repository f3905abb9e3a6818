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
            predictor.View.Entity(id).GetEffects(effects);
            foreach (ActiveEffect effect in effects) into.Add(new EffectStatus(effect, clock));
        }

        public bool TryEffect(uint id, string name, out EffectStatus status)
        {
            bool found = predictor.View.Entity(id).TryGetEffect(name, out ActiveEffect effect);
            status = found ? new EffectStatus(effect, clock) : default;
            return found;
        }

        public void Abilities(uint id, List<AbilityStatus> into)
        {
            predictor.View.Entity(id).GetAbilities(abilities);
            foreach (AbilityState ability in abilities) into.Add(new AbilityStatus(ability, clock));
        }

        public bool TryAbility(uint id, string name, out AbilityStatus status)
        {
            bool found = predictor.View.Entity(id).TryGetAbility(name, out AbilityState ability);
            status = found ? new AbilityStatus(ability, clock) : default;
            return found;
        }

        public bool TryRunning(uint id, string name, out float elapsed, out float timeLeft)
        {
            bool found = predictor.View.Entity(id).TryGetRunning(name, out RunningAbility run);
            elapsed = found ? clock.Seconds(clock.Now - run.Start) : 0;
            timeLeft = found ? clock.UntilEnd(run.End) : 0;
            return found;
        }
    }
}
