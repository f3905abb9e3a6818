#nullable enable
using System;

namespace GasMirror.Core
{
    internal sealed partial class World
    {
        /// <summary>
        /// Returns the answer that r would get now, and changes nothing. A request that would wait
        /// in the input buffer counts as OK. So does one that passes only if something unpredicted
        /// has helped it, which is doubtful.
        /// </summary>
        public Reason Judge(in Request r, out bool doubtful)
        {
            doubtful = false;
            if (!(Entity(r.Entity) is Entity e)) return Reason.NotAllowed;
            Reason reason = Check(e, r);
            if (reason == Reason.OK || Buffers(e, r, reason)) return Reason.OK;
            doubtful = WeighRequest(e, r, reason) == Reasons.Unsure;
            return doubtful ? Reason.OK : reason;
        }

        /// <summary>Runs the activation checks in the order that docs/rules.md gives.</summary>
        private Reason Check(Entity e, in Request r)
        {
            AbilityDef def = Rules.Abilities[r.Ability];
            int level = LevelFor(e, r);
            bool running = e.RunningIndex(r.Ability) >= 0;
            bool requested = r.Activation.Requested;
            if (level == 0) return Reason.NotGranted;
            if (def.Plan.StartedBy == Starter.ByGrant) return Reason.NotAllowed;
            if (r.Stop) return CheckStop(e, r);
            if (requested && !def.Requestable) return Reason.NotAllowed;
            if (running) return Reason.AlreadyActive;
            if (Blocked(e, def)) return Reason.Blocked;
            Scope s = CastScope(e, r, level);
            Reason reason = CheckCommit(s, r.Ability, aimed: !def.Holds);
            return reason == Reason.OK ? Probe(def.Plan.Phases[0].Length, s, FirstTarget(s)) : reason;
        }

        private bool Blocked(Entity e, AbilityDef def)
        {
            foreach (ref Running run in e.Running)
            {
                if (!run.Gone && Rules.AnyIs(def.Tags, Rules.Abilities[run.Ability].Blocks)) return true;
            }
            return false;
        }

        /// <summary>Holds the checks that a cast repeats when its time is up. The press of a hold is not yet aimed.</summary>
        private Reason CheckCommit(in Scope s, int ability, bool aimed)
        {
            Entity e = s.Source!;
            AbilityDef def = Rules.Abilities[ability];
            bool barredByDeath = e.Dead && !def.WhileDead;
            if (barredByDeath || e.HasAny(def.InterruptedBy) || !e.Meets(def.Require)) return Reason.SourceTags;
            Reason reason = CheckOwnCondition(s, def, Reason.SourceTags, aimed);
            if (reason == Reason.OK) Wait(e, ability, out reason);
            if (reason == Reason.OK) reason = Price(s, def.Cost, out _);
            if (reason == Reason.OK && aimed) reason = CheckTarget(s, def.Target);
            if (reason == Reason.OK) reason = CheckOwnCondition(s, def, Reason.TargetTags, aimed);
            return reason == Reason.OK ? ProbeCooldowns(s, def) : reason;
        }

        /// <summary>A cost with its amounts worked out.</summary>
        private struct Bill
        {
            public Inline8<Value> Amounts;
            public Inline8<bool> Unknown; // to a client

            public readonly Value Total(CostDef[] cost, int attr)
            {
                Value sum = Value.Zero;
                for (int i = 0; i < cost.Length; i++)
                {
                    if (cost[i].Attr == attr) sum += Amounts[i];
                }
                return sum;
            }
        }

        /// <summary>Works out a cost and tests it, summed per attribute, against base values.</summary>
        private Reason Price(in Scope s, CostDef[] cost, out Bill b)
        {
            b = default;
            Entity e = s.Source!;
            for (int i = 0; i < cost.Length; i++)
            {
                Reason reason = Eval(cost[i].Amount, s, FirstTarget(s), out Value amount);
                b.Amounts[i] = amount;
                b.Unknown[i] = reason == Reasons.Unsure || !Knows(e, cost[i].Attr);
                if (reason == Reason.DividedByZero) return reason;
                if (reason == Reason.MissingValue || !Rules.Units[e.Unit].Has[cost[i].Attr]) return Reason.Cost;
            }
            for (int i = 0; i < cost.Length; i++)
            {
                int attr = cost[i].Attr;
                Value sum = b.Total(cost, attr);
                Value floor = BoundsOf(e, attr).Min;
                if (floor == Value.MinValue) floor = Value.Zero;
                if (!b.Unknown[i] && sum > Value.Zero && e.Attrs[attr].Base - sum < floor) return Reason.Cost;
            }
            return Reason.OK;
        }

        private void Pay(Entity e, CostDef[] cost, in Bill b)
        {
            for (int i = 0; i < cost.Length; i++)
            {
                if (b.Unknown[i] || DoubtsValue(e, cost[i].Attr)) DoubterOf(e, Grade.Firm).Value(e, cost[i].Attr, DoubtKind.Spending);
            }
            for (int i = 0; i < cost.Length; i++)
            {
                int attr = cost[i].Attr, first = 0;
                while (cost[first].Attr != attr) first++;
                if (i == first && Has(e, attr) && !DoubtsValue(e, attr)) SetBase(e, attr, e.Attrs[attr].Base - b.Total(cost, attr));
            }
        }

        private Reason CheckTarget(in Scope s, Targeting want)
        {
            ref readonly Targets t = ref s.Target;
            switch (want.Kind)
            {
                case TargetKind.Self:
                    return Reason.OK;
                case TargetKind.Direction:
                    return !t.Vec.Valid() || t.Vec.IsZero() ? Reason.BadTarget : Reason.OK;
                case TargetKind.Point:
                    if (!t.Vec.Valid()) return Reason.BadTarget;
                    Reason ranged = RangeTo(s, want, null, out Value range);
                    return ranged == Reason.OK ? CheckReach(TerrainFor(s.Source), s.Origin, s.Aim, SlopeAllowance(s), range, want) : ranged;
            }
            if (t.Count == 0 || t.Count > Math.Max(want.Max, 1)) return Reason.BadTarget;
            for (int i = 0; i < t.Count; i++)
            {
                int first = 0;
                while (t.Entities[first] != t.Entities[i]) first++;
                Entity? e = Entity(t.Entities[i]);
                bool repeated = first < i;
                if (e == null || repeated) return Reason.BadTarget;
                if (!FitsTarget(s, want, e)) return Reason.BadTarget;
                if (want.Chosen && !MayChoose(s.Source!, e)) return Reason.BadTarget;
                Reason reason = CheckReachOf(s, e, want);
                if (reason != Reason.OK) return reason;
                if (!e.Meets(want.Filter.Require)) return Reason.TargetTags;
                reason = CheckCondition(want.Filter.Require.When, s, e, Reason.TargetTags);
                if (reason == Reason.OK && want.Usable) reason = CheckUse(s, e);
                if (reason != Reason.OK) return reason;
            }
            return Reason.OK;
        }

        /// <summary>
        /// How much further off a point has come to be by its being taken up or down to the floor.
        /// One that was aimed at the caster's own height has its range measured there.
        /// </summary>
        private static Value SlopeAllowance(in Scope s) =>
            s.Target.Vec.Y != s.Origin.Y ? Value.Zero : s.Origin.Dist(s.Aim) - s.Origin.Dist(s.Target.Vec);

        /// <summary>Asks that e's body be within reach, or else the edge of its wall.</summary>
        private Reason CheckReachOf(in Scope s, Entity e, Targeting want)
        {
            Reason reason = RangeTo(s, want, e, out Value range);
            if (reason != Reason.OK) return reason;
            Terrain t = TerrainBetween(s.Source, null, e);
            reason = CheckReach(t, s.Origin, e.Position, Radius(e), range, want);
            if (reason == Reason.OK || !(BarrierOf(e) is Barrier b)) return reason;
            Reason atEdge = CheckReach(t, s.Origin, b.Wall.Edge(s.Origin, Terrain.WallGap), Value.Zero, range, want);
            return atEdge != Reason.OutOfRange ? atEdge : reason;
        }

        private static Reason CheckReach(Terrain t, Vec from, Vec to, Value radius, Value range, Targeting want)
        {
            if (range > Value.Zero && from.Dist(to) > range + radius) return Reason.OutOfRange;
            return want.LineOfSight && !t.Sees(from, to) ? Reason.NoLineOfSight : Reason.OK;
        }
    }
}
