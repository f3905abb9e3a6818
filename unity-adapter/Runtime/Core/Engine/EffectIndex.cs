#nullable enable
using System;

namespace GasMirror.Core
{
    /// <summary>A reason to look at an effect that is not itself being run.</summary>
    internal enum Role : byte
    {
        Contributing, // to current values
        Shielding,
        Immunizing,
        Lending,
        Conditional, // on its carrier's tags
        Following, // live, into current values
        Stacking,
        Taunting,
        Veiling, // or revealing
        Tracked, // by its source
    }

    /// <summary>Sorts a long list of effects by role, so that running each does not mean reading all the others.</summary>
    internal sealed class EffectIndex
    {
        /// <summary>By attribute, the modifiers of the first Summed contributing effects.</summary>
        public readonly Aggregator[] Sums;
        public int Summed;

        private readonly Tables rules;
        private readonly Slice<int>[] byRole = new Slice<int>[(int)Role.Tracked + 1];
        private int covered; // effects

        public EffectIndex(Tables rules)
        {
            this.rules = rules;
            Sums = new Aggregator[rules.Attributes.Length];
            for (int role = 0; role < byRole.Length; role++) byRole[role] = new Slice<int>();
        }

        public static bool Plays(Role role, EffectDef def, in Effect fx) => role switch
        {
            Role.Contributing => def.Contributes && def.Modifiers.Length > 0,
            Role.Shielding => !def.Shield.Amount.Empty,
            Role.Immunizing => def.ImmuneTo.Length + def.ImmuneSources.Length > 0,
            Role.Lending => def.Abilities.Length > 0,
            Role.Conditional => !def.Ongoing.Empty || !def.Removal.Empty,
            Role.Following => def.Live && def.Contributes,
            Role.Taunting => def.Taunt,
            Role.Veiling => def.Stealth || def.Reveal,
            Role.Stacking => def.Stacking.Group != StackGroup.NoStacking,
            _ => def.Follows || fx.Tied || Plays(Role.Stacking, def, fx), // a stack may come to be tied
        };

        /// <summary>Returns, in order, the places of the effects that play a role.</summary>
        public ReadOnlySpan<int> Find(Slice<Effect> effects, Role wanted)
        {
            for (; covered < effects.Count; covered++)
            {
                ref Effect fx = ref effects[covered];
                for (int role = 0; role < byRole.Length; role++)
                {
                    if (Plays((Role)role, rules.Effects[fx.Def], fx)) byRole[role].Add(covered);
                }
            }
            return byRole[(int)wanted].Span;
        }

        /// <summary>Must follow any change to the list but an append.</summary>
        public void Reset()
        {
            covered = Summed = 0;
            foreach (Slice<int> places in byRole) places.Clear();
        }
    }
}
