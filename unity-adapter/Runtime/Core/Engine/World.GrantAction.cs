#nullable enable

namespace GasMirror.Core
{
    internal sealed partial class World
    {
        /// <summary>Runs an action that grants, raises or revokes an ability.</summary>
        private void ChangeGrant(in Scope s, GrantChange change, int levels, Entity e)
        {
            int ability = change.Ability;
            if (!e.Owned || Doubts(e, DoubtKind.Grant, ability, Grade.Faint))
            {
                DoubterOf(s.Source, Grade.Firm).Regrant(e, ability);
                return;
            }
            int i = e.GrantIndex(ability, out bool granted);
            int old = granted ? e.Grants[i].Level : 0, level = change.Apply(old, levels);
            if (level == old) return;
            if (granted) e.Grants.RemoveAt(i);
            bool comesOrGoes = (old == 0 || level == 0) && Level(e, ability) == 0;
            if (comesOrGoes) Emit(new Event { Kind = old == 0 ? EventKind.AbilityGranted : EventKind.AbilityRevoked, Entity = e.ID, Def = ability });
            if (level > 0) e.Grants.Insert(i, new Grant(ability, level));
            GrantsChanged(e);
        }

        private readonly partial struct Doubter
        {
            /// <summary>An ability that e may have gained, lost or come to have at another level.</summary>
            public void Regrant(Entity e, int ability)
            {
                Level(e, ability);
                int running = e.RunningIndex(ability);
                if (running >= 0) By(e).Ending(e.Running[running]);
                if (Rules.Abilities[ability].Plan.StartedBy == Starter.ByGrant) By(e).Cast(ability, default);
            }
        }
    }
}
