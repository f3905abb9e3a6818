#nullable enable
using System;

namespace GasMirror
{
    /// <summary>A lasting effect as it is in this frame. Times are seconds.</summary>
    public readonly struct EffectStatus
    {
        internal EffectStatus(in ActiveEffect effect, SmoothClock clock)
        {
            Name = effect.Name;
            Id = effect.Id;
            Guid = effect.Guid;
            SourceId = effect.Source;
            Level = effect.Level;
            Stacks = effect.Stacks;
            IsInhibited = effect.Inhibited;
            Magnitude = effect.Magnitude.ToFloat();
            Shield = effect.Shield.ToFloat();
            TimeLeft = clock.UntilEnd(effect.End);
            Duration = Math.Max(clock.Seconds(effect.Length), TimeLeft);
        }

        /// <summary>The effect's name.</summary>
        public string Name { get; }

        /// <summary>Identifies the instance, as in its events. It survives stacking and confirmation.</summary>
        public ulong Id { get; }

        /// <summary>The activation that last applied it. It is empty if the source is gone or unseen.</summary>
        public Guid Guid { get; }

        /// <summary>The netId of its source, or 0.</summary>
        public uint SourceId { get; }

        /// <summary>Its level, from 1.</summary>
        public int Level { get; }

        /// <summary>How many stacks it has.</summary>
        public int Stacks { get; }

        /// <summary>Whether tags have switched it off for now.</summary>
        public bool IsInhibited { get; }

        /// <summary>The magnitude of its first modifier, for one stack.</summary>
        public float Magnitude { get; }

        /// <summary>How much it can still absorb.</summary>
        public float Shield { get; }

        /// <summary>How long it lasts from its latest application, or infinity.</summary>
        public float Duration { get; }

        /// <summary>How long until it expires, or infinity. It falls smoothly between ticks.</summary>
        public float TimeLeft { get; }
    }

    /// <summary>An ability of an owned entity as it is in this frame. Times are seconds, and fall smoothly between ticks.</summary>
    public readonly struct AbilityStatus
    {
        internal AbilityStatus(in AbilityState ability, SmoothClock clock)
        {
            Name = ability.Name;
            Level = ability.Level;
            IsRunning = ability.Running;
            CooldownLeft = clock.Until(ability.CooldownEnd);
            CooldownDuration = clock.Seconds(ability.CooldownLength);
            Charges = ability.Charges;
            MaxCharges = ability.MaxCharges;
            Range = ability.Range.ToFloat();
            NextChargeIn = clock.Until(ability.NextCharge);
        }

        /// <summary>The ability's name.</summary>
        public string Name { get; }

        /// <summary>Its level, from 1.</summary>
        public int Level { get; }

        /// <summary>Whether it is being cast or channelled, or is switched on.</summary>
        public bool IsRunning { get; }

        /// <summary>How long until the last of its cooldowns ends, or 0.</summary>
        public float CooldownLeft { get; }

        /// <summary>The whole length of that cooldown, or 0.</summary>
        public float CooldownDuration { get; }

        /// <summary>The share of the cooldown that is left, from 1 down to 0, for a bar.</summary>
        public float CooldownFraction => CooldownLeft > 0 ? CooldownLeft / Math.Max(CooldownDuration, CooldownLeft) : 0;

        /// <summary>How many charges are in stock.</summary>
        public int Charges { get; }

        /// <summary>How many it can hold. It is 0 for an ability without charges.</summary>
        public int MaxCharges { get; }

        /// <summary>How far it reaches now, to the edge of a body. 0 is unlimited.</summary>
        public float Range { get; }

        /// <summary>How long until a charge returns, or 0.</summary>
        public float NextChargeIn { get; }
    }
}
