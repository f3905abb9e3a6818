#nullable enable

namespace GasMirror.Core
{
    /// <summary>What a client needs of a spawn, which it never runs, to know what is in doubt.</summary>
    internal sealed class SpawnDef
    {
        public int Unit;
        public Formula Cap = Formula.None; // an object captures what this reads
        public bool MayReplace; // it has a cap, and does not always refuse at it
    }

    internal sealed partial class RulesDecoder
    {
        private const int LastBond = 2, RefuseAtCap = 2;

        private SpawnDef ReadSpawn()
        {
            int unit = reader.Index(rules.Units.Length);
            reader.Range(Tables.None, rules.Teams.Length - 1);
            UpTo(LastBond);
            bool refuses = UpTo(RefuseAtCap) == RefuseAtCap;
            Height(); // the spread
            ReadFormula(); // the count
            ReadFormula(); // the lifetime
            Formula cap = ReadFormula();
            List(() => (Attr(), ReadFormula()), Tables.MaxAttributes);
            return new SpawnDef { Unit = unit, Cap = cap, MayReplace = !cap.Empty && !refuses };
        }
    }
}
