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

        private void ReadSizes()
        {
            Sparse(rules.Abilities, a => (a.Target.RangeFormula, a.ChargesFormula) = (ReadFormula(), ReadFormula()));
            Sparse(rules.Objects, o => o.Varying = ReadVarying());
            Sparse(rules.Actions, a => (a.VaryingShape, a.Varying) = (ReadVarying(), ReadVarying()));
        }

        private Varying[] ReadVarying()
        {
            const int last = (int)SizeKind.Charges;
            return List(() => new Varying { Size = (SizeKind)UpTo(last), Formula = ReadFormula() }, last + 1);
        }
    }
}
