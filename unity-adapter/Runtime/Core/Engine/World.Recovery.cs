#nullable enable
using System;

namespace GasMirror.Core
{
    internal sealed partial class World
    {
        /// <summary>Reports whether an activation has done its work, and only keeps its tags, blocks and speed.</summary>
        public bool Recovering(in Running run) => PhaseOf(run).Recovers;

        /// <summary>Returns how long until e's recoveries no longer keep an ability from starting.</summary>
        private long RecoveryWait(Entity e, int ability)
        {
            AbilityDef def = Rules.Abilities[ability];
            long wait = 0;
            foreach (ref Running run in e.Running)
            {
                if (run.Gone || !Recovering(run)) continue;
                AbilityDef other = Rules.Abilities[run.Ability];
                bool inTheWay = run.Ability == ability || Rules.AnyIs(def.Tags, other.Blocks) || Rules.AnyIs(other.Owned, def.Require.Not);
                if (inTheWay) wait = Math.Max(wait, run.End - Tick);
            }
            return wait;
        }

        /// <summary>Returns how long a request would wait in the input buffer: for cooldowns, charges and recoveries.</summary>
        private long ReadyIn(Entity e, int ability) => Math.Max(Wait(e, ability, out _), RecoveryWait(e, ability));

        /// <summary>Reports whether a recovery of e's may have begun or ended, although the view does not show it.</summary>
        private bool DoubtsRecovery(Entity e) =>
            DoubtsAny(e, DoubtKind.Run, Grade.Faint, Rules, static (w, id, rules) => !rules.Abilities[id].Recovery.Empty);

        /// <summary>Reports whether an activation ends with its target. A hold has yet to be aimed, and a recovery is past it.</summary>
        private bool NeedsTarget(in Running run) =>
            Rules.Abilities[run.Ability].Target.Kind != TargetKind.Self && !PhaseOf(run).Holds && !Recovering(run);
    }
}
