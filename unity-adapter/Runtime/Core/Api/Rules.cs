#nullable enable
using System;
using System.Collections.Generic;
using GasMirror.Core;

namespace GasMirror
{
    /// <summary>A game's rules, as the server sent them. They never change.</summary>
    internal sealed class Rules
    {
        private readonly Tables tables;

        internal Rules(Tables tables)
        {
            this.tables = tables;
            Attributes = Array.ConvertAll(tables.Attributes, def => new AttributeInfo(def));
            Abilities = Array.ConvertAll(tables.Abilities, def => new AbilityInfo(def));
        }

        /// <summary>The ticks in a second.</summary>
        public int TickRate => tables.TickRate;

        /// <summary>The game's attributes.</summary>
        public IReadOnlyList<AttributeInfo> Attributes { get; }

        /// <summary>The game's abilities.</summary>
        public IReadOnlyList<AbilityInfo> Abilities { get; }

        /// <summary>Converts ticks to seconds.</summary>
        public double Seconds(long ticks) => (double)ticks / TickRate;

        /// <summary>Whether no wall stands between two points.</summary>
        public bool LineOfSight(Vec from, Vec to) => tables.Space.Clear(from, to);

        /// <summary>Describes an ability, or returns false if the game has none of that name.</summary>
        public bool TryGetAbility(string name, out AbilityInfo ability)
        {
            bool found = tables.AbilityByName.TryGetValue(name, out int id);
            ability = found ? Abilities[id] : default;
            return found;
        }
    }
}
