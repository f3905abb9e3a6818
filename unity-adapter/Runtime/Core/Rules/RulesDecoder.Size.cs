#nullable enable
using System;

namespace GasMirror.Core
{
    internal sealed partial class RulesDecoder
    {
        // Reads a part that few entries of a table have: the indexes of those that do, each with its part.
        private void Sparse<T>(T[] table, Action<T> read)
        {
            for (int n = reader.Count(table.Length), least = 0; n > 0; n--)
            {
                int i = reader.Range(least, table.Length - 1);
                read(table[i]);
                least = i + 1;
            }
        }

        // The formulas of sizes, and holds and recoveries. It comes last, and a game with none of them leaves it out.
        private void ReadTail()
        {
            if (reader.Remaining == 0) return;
            Sparse(rules.Abilities, ReadAbilityTail);
            Sparse(rules.Objects, o => o.Varying = ReadVarying());
            Sparse(rules.Actions, a => (a.VaryingShape, a.Varying) = (ReadVarying(), ReadVarying()));
        }

        private void ReadAbilityTail(AbilityDef a)
        {
            a.Target.RangeFormula = ReadFormula();
            a.ChargesFormula = ReadFormula();
            a.Recovery = ReadFormula();
            a.Hold.Max = ReadFormula();
            if (!a.Holds) return;
            a.Hold.Min = Ticks();
            a.Hold.Waits = Flag();
        }

        private GrantChange ReadGrantChange() => new GrantChange
        {
            Ability = reader.Index(rules.Abilities.Length),
            Op = (GrantOp)UpTo((int)GrantOp.More),
            Levels = reader.Range(-Tables.MaxLevel, Tables.MaxLevel),
        };

        private Varying[] ReadVarying()
        {
            const int last = (int)SizeKind.Charges;
            return List(() => new Varying { Size = (SizeKind)UpTo(last), Formula = ReadFormula() }, last + 1);
        }
    }
}
