#nullable enable
using GasMirror.Core;

namespace GasMirror
{
    /// <summary>An ability that an entity has, as it was when it was read. Only the entity's owner knows these.</summary>
    internal readonly struct AbilityState
    {
        internal AbilityState(World world, Entity e, int id)
        {
            AbilityDef def = world.Rules.Abilities[id];
            Charges charges = e.ChargesOf(id);
            Cooldown last = default;
            foreach (CooldownDef use in def.Cooldowns)
            {
                Cooldown cooldown = e.CooldownOf(use.Tag);
                if (cooldown.End > last.End) last = cooldown;
            }
            Name = def.Name;
            Level = world.Level(e, id);
            Running = e.RunningIndex(id) >= 0;
            CooldownEnd = last.End;
            CooldownLength = last.Length;
            MaxCharges = world.StockOf(e, id);
            Charges = charges.Available(MaxCharges);
            Range = world.RangeOf(e, id);
            NextCharge = charges.Next;
        }

        /// <summary>Its name in the game's files.</summary>
        public string Name { get; }

        /// <summary>Its level, from 1.</summary>
        public int Level { get; }

        /// <summary>Whether it is in progress.</summary>
        public bool Running { get; }

        /// <summary>The tick at which the last of its cooldowns ends, or 0.</summary>
        public long CooldownEnd { get; }

        /// <summary>The full length of that cooldown, in ticks.</summary>
        public long CooldownLength { get; }

        /// <summary>How many charges are in stock.</summary>
        public int Charges { get; }

        /// <summary>How many it can hold, or 0 if it uses none.</summary>
        public int MaxCharges { get; }

        /// <summary>How far it reaches now, to the edge of a body. 0 is unlimited.</summary>
        public Value Range { get; }

        /// <summary>The tick at which a charge returns, or 0.</summary>
        public long NextCharge { get; }
    }
}
