#nullable enable
using System;

namespace GasMirror.Core
{
    internal sealed partial class World
    {
        /// <summary>Returns the highest level at which e has an ability, by grant or from an effect, or 0.</summary>
        public int Level(Entity e, int ability)
        {
            int i = e.GrantIndex(ability, out bool granted);
            int level = granted ? e.Grants[i].Level : 0;
            foreach (int place in EffectsIn(e, Role.Lending))
            {
                ref Effect fx = ref e.Effects[place];
                foreach (Grant lent in Rules.Effects[fx.Def].Abilities)
                {
                    if (lent.Ability == ability && fx.Active) level = Math.Max(level, lent.Level != 0 ? lent.Level : fx.Level);
                }
            }
            return level;
        }

        /// <summary>Returns the lowest ability above after that e has, or None. Start from None.</summary>
        public int NextAbility(Entity e, int after)
        {
            int i = e.GrantIndex(after + 1, out _);
            int next = i < e.Grants.Count ? e.Grants[i].Ability : Tables.None;
            foreach (int place in EffectsIn(e, Role.Lending))
            {
                ref Effect fx = ref e.Effects[place];
                foreach (Grant lent in Rules.Effects[fx.Def].Abilities)
                {
                    bool lower = next == Tables.None || lent.Ability < next;
                    if (lent.Ability > after && lower && fx.Active) next = lent.Ability;
                }
            }
            return next;
        }

        /// <summary>Is called while e is without the effect's abilities: before they come, or after they have gone.</summary>
        private void ReportLent(Entity e, EffectDef def, EventKind kind)
        {
            foreach (Grant lent in def.Abilities)
            {
                if (Level(e, lent.Ability) == 0) Emit(new Event { Kind = kind, Entity = e.ID, Def = lent.Ability });
            }
            if (def.Abilities.Length > 0) GrantsChanged(e);
        }

        private void GrantsChanged(Entity e)
        {
            LevelsChanged(e);
            Mark(e);
            if (!Drives(e) || e.Book.Regrant) return;
            int queued = deferred.Count;
            Later(new Deferred { Kind = DeferredKind.Grants, Entity = e });
            e.Book.Regrant = deferred.Count > queued;
        }

        /// <summary>Ends what e no longer has, and starts its passives at their present levels.</summary>
        private void SyncGrants(Entity e)
        {
            e.Book.Regrant = false;
            for (int i = 0; i < e.Running.Count; i++)
            {
                ref Running run = ref e.Running[i];
                int level = Level(e, run.Ability);
                bool restarts = Rules.Abilities[run.Ability].Plan.StartedBy == Starter.ByGrant && level != run.Level;
                if (level == 0 || restarts) End(e, i, Reason.NotGranted);
            }
            Settle();
            for (int id = NextAbility(e, Tables.None); id != Tables.None; id = NextAbility(e, id))
            {
                if (Rules.Abilities[id].Plan.StartedBy != Starter.ByGrant || e.RunningIndex(id) >= 0) continue;
                var r = new Request { Activation = Caused(e, id), Ability = id };
                Verdict(r, Reason.OK);
                Start(e, r);
            }
        }
    }
}
