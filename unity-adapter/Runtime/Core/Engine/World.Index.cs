#nullable enable
using System;

namespace GasMirror.Core
{
    internal sealed partial class World
    {
        // Every place in a list that gets no index, to save memory.
        private static readonly int[] ShortList = { 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15 };

        private readonly Aggregator[] shortSums;

        /// <summary>Returns, in order, the places of e's effects that play a role, and perhaps of others.</summary>
        private ReadOnlySpan<int> EffectsIn(Entity e, Role role)
        {
            if (e.Effects.Count <= ShortList.Length) return ShortList.AsSpan(0, e.Effects.Count);
            e.Book.Index ??= new EffectIndex(Rules);
            return e.Book.Index.Find(e.Effects, role);
        }

        /// <summary>Must follow a change to whether an instance is active, or to its stacks or magnitudes.</summary>
        private void EffectChanged(Entity e, in Effect fx)
        {
            if (e.Book.Index != null && EffectIndex.Plays(Role.Contributing, Rules.Effects[fx.Def], fx)) e.Book.Index.Summed = 0;
        }

        /// <summary>Returns e's modifiers by attribute. They are valid until the next call.</summary>
        private Aggregator[] Aggregate(Entity e)
        {
            ReadOnlySpan<int> places = EffectsIn(e, Role.Contributing);
            Aggregator[] sums = shortSums;
            int summed = 0;
            if (e.Effects.Count > ShortList.Length)
            {
                EffectIndex index = e.Book.Index!;
                (sums, summed) = (index.Sums, index.Summed);
                index.Summed = places.Length;
            }
            if (summed == 0) Array.Clear(sums, 0, sums.Length);
            foreach (int i in places.Slice(summed))
            {
                ref Effect fx = ref e.Effects[i];
                EffectDef def = Rules.Effects[fx.Def];
                if (!fx.Active || !def.Contributes) continue;
                for (int j = 0; j < def.Modifiers.Length; j++)
                {
                    Modifier m = def.Modifiers[j];
                    sums[m.Attr].Include(m.Op, m.Op.Stack(fx.Magnitudes[j], fx.Stacks));
                }
            }
            return sums;
        }
    }
}
