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
            if (def.Charges > 0) refilling = RefillWait(e, ability);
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
                Reason reason = EvalTicks(cd.Duration, s, FirstTarget(s), out long length);
                if (reason != Reason.OK || length <= 0)
                {
                    SkipCooldown(s, cd.Tag, reason);
                    continue;
                }
                int i = e.CooldownIndex(cd.Tag, out bool running);
                if (!running)
                {
                    e.Cooldowns.Insert(i, new TagCooldown { Tag = cd.Tag });
                    Count(e, cd.Tag, 1);
                }
                e.Cooldowns[i].Cooldown.Start(Tick, length);
            }
            if (def.Charges > 0) SpendCharge(s, ability);
        }

        private void SpendCharge(in Scope s, int ability)
        {
            Entity e = s.Source!;
            AbilityDef def = Rules.Abilities[ability];
            Reason reason = EvalTicks(def.Refill, s, FirstTarget(s), out long length);
            if (reason != Reason.OK)
            {
                SkipCooldown(s, def.ChargeTag, reason);
                return;
            }
            int i = e.ChargesIndex(ability, out bool spent);
            if (!spent) e.Charges.Insert(i, new AbilityCharges { Ability = ability });
            e.Charges[i].Charges.Spend(Tick, length);
        }

        private void SkipCooldown(in Scope s, int tag, Reason reason)
        {
            if (reason == Reasons.Unsure) DoubterOf(s.Source, Grade.Firm).Cooldown(tag);
            ReportFailure(reason, s, s.Source);
        }

        /// <summary>Finds a cooldown or refill that would have no length.</summary>
        private Reason ProbeCooldowns(in Scope s, AbilityDef def)
        {
            foreach (CooldownDef cd in def.Cooldowns)
            {
                Reason reason = Probe(cd.Duration, s, FirstTarget(s));
                if (reason != Reason.OK) return reason;
            }
            return Probe(def.Refill, s, FirstTarget(s));
        }

        private void ShortenCooldowns(in Scope s, Entity e, CooldownChange change)
        {
            Reason reason = EvalTicks(change.Ticks, s, e, out long ticks);
            Reason shareReason = Eval(change.Share, s, e, out Value share);
            if (reason == Reason.OK) reason = shareReason;
            if (reason == Reasons.Unsure) DoubterOf(s.Source, Grade.Firm).Add(e, DoubtKind.Reduction, change.Tag);
            if (reason != Reason.OK)
            {
                ReportFailure(reason, s, e);
                return;
            }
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
