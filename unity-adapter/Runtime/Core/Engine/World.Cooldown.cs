#nullable enable
using System;

namespace GasMirror.Core
{
    internal sealed partial class World
    {
        /// <summary>Returns how long until cooldowns and charges let an ability run, and which holds it first.</summary>
        private long Wait(Entity e, int ability, out Reason reason)
        {
            AbilityDef def = Rules.Abilities[ability];
            long cooling = 0, refilling = 0;
            foreach (CooldownDef cd in def.Cooldowns) cooling = Math.Max(cooling, e.CooldownOf(cd.Tag).Wait(Tick, def.Tolerance));
            if (def.Charges > 0) refilling = e.ChargesOf(ability).Wait(Tick, def.Charges, def.Tolerance);
            reason = cooling > 0 ? Reason.Cooldown : refilling > 0 ? Reason.NoCharges : Reason.OK;
            return Math.Max(cooling, refilling);
        }

        /// <summary>Leaves out those whose length it cannot work out.</summary>
        private void StartCooldowns(in Scope s, int ability)
        {
            Entity e = s.Source!;
            AbilityDef def = Rules.Abilities[ability];
            Mark(e);
            foreach (CooldownDef cd in def.Cooldowns)
            {
                if (EvalTicks(cd.Duration, s, FirstTarget(s), out long length) != Reason.OK || length <= 0) continue;
                int i = e.CooldownIndex(cd.Tag, out bool running);
                if (!running)
                {
                    e.Cooldowns.Insert(i, new TagCooldown { Tag = cd.Tag });
                    Count(e, cd.Tag, 1);
                }
                e.Cooldowns[i].Cooldown.Start(Tick, length);
            }
            if (def.Charges == 0 || EvalTicks(def.Refill, s, FirstTarget(s), out long refill) != Reason.OK) return;
            int at = e.ChargesIndex(ability, out bool spent);
            if (!spent) e.Charges.Insert(at, new AbilityCharges { Ability = ability });
            e.Charges[at].Charges.Spend(Tick, refill);
        }

        private void ShortenCooldowns(in Scope s, Entity e, CooldownChange change)
        {
            if (EvalTicks(change.Ticks, s, e, out long ticks) != Reason.OK || Eval(change.Share, s, e, out Value share) != Reason.OK) return;
            foreach (ref TagCooldown cd in e.Cooldowns)
            {
                if (Rules.Is(cd.Tag, change.Tag)) cd.Cooldown.Shorten(Tick, By(cd.Cooldown.End - Tick, ticks, share));
            }
            foreach (ref AbilityCharges c in e.Charges)
            {
                if (Rules.Is(Rules.Abilities[c.Ability].ChargeTag, change.Tag)) c.Charges.Shorten(Tick, By(c.Charges.Next - Tick, ticks, share));
            }
            Mark(e);
            ExpireCooldowns(e);

            static long By(long left, long ticks, Value share) =>
                Math.Max(ticks + BoundTicks((Value.FromRaw(left) * share).Raw), left - Tables.MaxTicks);
        }

        private void ExpireCooldowns(Entity e)
        {
            for (int i = 0; i < e.Cooldowns.Count; i++)
            {
                if (e.Cooldowns[i].Cooldown.End > Tick) continue;
                Count(e, e.Cooldowns[i].Tag, -1);
                e.Cooldowns.RemoveAt(i--);
            }
            for (int i = e.Charges.Count - 1; i >= 0; i--)
            {
                e.Charges[i].Charges.Refill(Tick);
                if (e.Charges[i].Charges.Spent == 0) e.Charges.RemoveAt(i);
            }
        }
    }
}
