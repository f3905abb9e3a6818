#nullable enable

namespace GasMirror.Core
{
    internal sealed partial class World
    {
        /// <summary>Reports whether a prediction can give a request its verdict. If not, it doubts what the request may do.</summary>
        private bool Foresees(Entity e, in Request r, Reason reason)
        {
            ForgetFollowUps();
            reason = WeighRequest(e, r, reason);
            // What fails a later check is not refused yet if it waits for a cooldown.
            bool mayBeBuffered = !r.Stop && r.Activation.Requested;
            if (reason > Reason.NoCharges && mayBeBuffered && MayBeCooling(e, r.Ability)) reason = Reasons.Unsure;
            if (reason > Reason.Blocked && mayBeBuffered && DoubtsRecovery(e)) reason = Reasons.Unsure;
            bool sure = reason != Reasons.Unsure;
            if (sure && !Rules.Abilities[r.Ability].Unpredicted) return true;
            if (sure && reason != Reason.OK) return false;
            Doubter d = DoubterOf(e, Grade.Firm);
            if (r.Stop)
            {
                int running = e.RunningIndex(r.Ability);
                if (running >= 0) d.Ending(e.Running[running]);
                if (ForHold(e, r)) d.Hold(r);
                return false;
            }
            d.Cast(r.Ability, CastScope(e, r, 1).Target);
            Private p = e.Private;
            if (p.BufferedUntil != 0 && r.Activation.Requested && !sure) d.Add(e, DoubtKind.Run, p.Buffered.Ability); // r may take its place
            return false;
        }

        /// <summary>Takes in that r may fail a check that comes before its cooldown, and so leave an older request in the buffer.</summary>
        private void DoubtReplacement(Entity e, in Request r, in Request older)
        {
            if (r.Stop) return;
            Scope s = CastScope(e, r, 1);
            for (Reason check = Reason.NotGranted; check < Reason.Cooldown; check++)
            {
                if (!Sways(s, r.Ability, Rules.Abilities[r.Ability].Cost, check, true, Grade.Firm)) continue;
                DoubterOf(e, Grade.Firm).Cast(older.Ability, CastScope(e, older, 1).Target);
                return;
            }
        }

        /// <summary>Returns the reason that a request's checks gave, or Unsure if a doubt could overturn it.</summary>
        private Reason WeighRequest(Entity e, in Request r, Reason reason)
        {
            if (r.Stop && reason == Reason.OK) return reason;
            return Weigh(CastScope(e, r, 1), r.Ability, Rules.Abilities[r.Ability].Cost, Reason.NotGranted, reason);
        }

        /// <summary>Does so for the checks, from first on, of an ability that is running.</summary>
        private Reason WeighRun(in Scope s, int ability, CostDef[] cost, Reason first, Reason reason) =>
            Doubts(s.Source, DoubtKind.Run, ability, Grade.Firm) ? Reasons.Unsure : Weigh(s, ability, cost, first, reason);

        private Reason Weigh(in Scope s, int ability, CostDef[] cost, Reason first, Reason reason)
        {
            if (reason != Reason.OK) return Sways(s, ability, cost, reason, passed: false, Grade.Slight) ? Reasons.Unsure : reason;
            bool assumed = Rules.Abilities[ability].Scripted || Unpriced(s, cost);
            for (Reason check = first; check <= Reason.TargetTags; check++)
            {
                if (Sways(s, ability, cost, check, passed: true, Grade.Firm)) return Reasons.Unsure;
                assumed = assumed || Sways(s, ability, cost, check, passed: true, Grade.Slight);
            }
            if (assumed) DoubterOf(s.Source, Grade.Slight).Refusal(ability, s.Target);
            return Reason.OK;
        }

        /// <summary>Reports whether only the server can tell that a cost can be paid.</summary>
        private bool Unpriced(in Scope s, CostDef[] cost)
        {
            Price(s, cost, out Bill bill);
            for (int i = 0; i < cost.Length; i++)
            {
                if (bill.Unknown[i]) return true;
            }
            return false;
        }

        /// <summary>Reports whether a doubt could fail a check that passed, or pass one that failed.</summary>
        private bool Sways(in Scope s, int ability, CostDef[] cost, Reason check, bool passed, Grade least)
        {
            Entity e = s.Source!;
            AbilityDef def = Rules.Abilities[ability];
            if (SwaysConditions(s, def, check, least)) return true;
            switch (check)
            {
                case Reason.NotGranted:
                    return Doubts(e, DoubtKind.Grant, ability, least);
                case Reason.AlreadyActive or Reason.NotActive:
                    return Doubts(e, DoubtKind.Run, ability, least);
                case Reason.Blocked:
                    return DoubtsAny(e, DoubtKind.Run, least, def, static (w, id, def) => w.Rules.AnyIs(def.Tags, w.Rules.Abilities[id].Blocks));
                case Reason.SourceTags:
                    bool lifeMatters = passed || e.Dead;
                    if (def.WhileDead) lifeMatters = !passed && !e.Dead; // death may take the tag that is in the way
                    bool life = lifeMatters && DoubtsLife(e, least);
                    return life || DoubtsTags(e, def.InterruptedBy, least) || DoubtsRequirement(e, def.Require, least);
                case Reason.Cooldown or Reason.NoCharges:
                    if (DoubtsStock(e, ability)) return true;
                    return DoubtsAny(e, passed ? DoubtKind.Cooldown : DoubtKind.Reduction, least, def, static (w, tag, def) => w.CoolsBy(def, tag));
                case Reason.Cost:
                    return SwaysCost(s, cost, passed, least);
                case Reason.BadTarget or Reason.OutOfRange or Reason.NoLineOfSight or Reason.TargetTags:
                    return SwaysAim(s, def.Target, check, passed, least);
                default:
                    return false;
            }
        }

        private bool SwaysCost(in Scope s, CostDef[] cost, bool passed, Grade least)
        {
            Entity e = s.Source!;
            foreach (CostDef line in cost)
            {
                bool dearer = passed && (Doubts(e, DoubtKind.Spending, line.Attr, least) || DoubtsFormula(line.Amount, s, FirstTarget(s), Grade.Faint));
                if (dearer || Doubts(e, DoubtKind.Value, line.Attr, least)) return true;
            }
            return false;
        }

        private bool SwaysAim(in Scope s, Targeting want, Reason check, bool passed, Grade least)
        {
            bool reach = (check == Reason.OutOfRange && want.Range > Value.Zero) || (check == Reason.NoLineOfSight && want.LineOfSight);
            if (reach && DoubtsPlace(s.Source, least)) return true;
            // The range to an entity may be that to its wall, but no wall bears on the range to a point.
            bool wallsCount = check == Reason.NoLineOfSight || want.Kind != TargetKind.Point;
            if (reach && wallsCount && DoubtsWalls(s.Origin, Value.Max(want.Range, FurthestAim(s)), least)) return true;
            for (int i = 0; want.Kind != TargetKind.Self && i < s.Target.Count; i++)
            {
                if (!(Entity(s.Target.Entities[i]) is Entity e)) continue;
                bool sways = check switch
                {
                    Reason.BadTarget => ((passed || e.Dead) && DoubtsLife(e, least)) || (want.Chosen && DoubtsChoice(s.Source!, e, least)),
                    Reason.TargetTags => DoubtsRequirement(e, want.Filter.Require, least) || (want.Usable && DoubtsUse(s, e, least)),
                    _ => reach && DoubtsPlace(e, least),
                };
                if (sways) return true;
            }
            return false;
        }

        private Value FurthestAim(in Scope s)
        {
            Value furthest = s.Origin.Dist(s.Aim);
            for (int i = 0; i < s.Target.Count; i++)
            {
                if (Entity(s.Target.Entities[i]) is Entity e) furthest = Value.Max(furthest, s.Origin.Dist(e.Position));
            }
            return furthest;
        }

        /// <summary>Reports whether a tag names one of an ability's cooldowns, or its refill.</summary>
        private bool CoolsBy(AbilityDef def, int query)
        {
            foreach (CooldownDef cd in def.Cooldowns)
            {
                if (Rules.Is(cd.Tag, query)) return true;
            }
            return def.Charges > 0 && Rules.Is(def.ChargeTag, query);
        }

        /// <summary>Reports whether an ability may be ready sooner than the view says, so that a request would not wait for it.</summary>
        private bool DoubtsWait(Entity e, int ability) =>
            DoubtsRecovery(e) || DoubtsAny(e, DoubtKind.Reduction, Grade.Faint, Rules.Abilities[ability], static (w, tag, def) => w.CoolsBy(def, tag));

        /// <summary>Reports whether one of an ability's cooldowns may have started, although the view does not show it.</summary>
        public bool MayBeCooling(Entity e, int ability)
        {
            foreach (CooldownDef cd in Rules.Abilities[ability].Cooldowns)
            {
                if (Doubts(e, DoubtKind.Cooldown, cd.Tag, Grade.Firm)) return true;
            }
            return false;
        }

        /// <summary>Reports whether e may have an ability that the view does not give it. Only its owner is sent its grants.</summary>
        private bool MayHave(Entity e, int ability)
        {
            foreach (Grant innate in Rules.Units[e.Unit].Abilities)
            {
                if (innate.Ability == ability && !e.Owned) return true;
            }
            foreach (ref Doubt d in e.Book.Doubts)
            {
                if (d.Kind == DoubtKind.Grant && d.ID == ability) return true;
            }
            return false;
        }
    }
}
