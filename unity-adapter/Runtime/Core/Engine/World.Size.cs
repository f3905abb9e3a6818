#nullable enable
using System;

namespace GasMirror.Core
{
    internal sealed partial class World
    {
        // A size that a formula gives is worked out where it is used: a range at each check of a target, a shape at its search,
        // a distance or level for each recipient, and an object's sizes once, at its launch.

        // Those of the object that is about to be made.
        private readonly Slice<Value> launchSizes = Slice<Value>.Reserved(4);

        private Reason EvalSize(Formula p, SizeKind size, in Scope s, Entity? target, out Value v)
        {
            Reason reason = Eval(p, s, target, out v);
            v = Varying.Fit(size, v);
            return reason;
        }

        /// <summary>Puts into x what the formulas give, or returns why one has no value.</summary>
        private Reason Measure(ref Extent x, Varying[] formulas, in Scope s, Entity? target)
        {
            foreach (Varying varying in formulas)
            {
                Reason reason = EvalSize(varying.Formula, varying.Size, s, target, out Value v);
                if (reason != Reason.OK) return reason;
                x.Set(varying.Size, v);
            }
            return Reason.OK;
        }

        /// <summary>Sizes an action's search. It reports false if there is none to make, and then has dealt with the cause.</summary>
        private bool ShapeQuery(in Scope outer, int id, out Extent x)
        {
            ActionDef action = Rules.Actions[id];
            x = Extent.Of(action);
            if (action.VaryingShape.Length == 0) return true;
            Scope s = outer;
            s.Key.Action = id;
            Reason reason = Measure(ref x, action.VaryingShape, s, FirstTarget(s));
            if (reason == Reasons.Unsure) DoubterOf(s.Source, Grade.Firm).Action(id, s.Target);
            ReportFailure(reason, s, s.Source);
            return reason == Reason.OK && x.Limit != 0;
        }

        /// <summary>Fills launchSizes, or deals with why it cannot. e is whom the object is launched at, if anyone.</summary>
        private bool SizeLaunch(ObjectDef def, in Scope s, Entity? e)
        {
            launchSizes.Resize(0);
            foreach (Varying varying in def.Varying)
            {
                Reason reason = EvalSize(varying.Formula, varying.Size, s, e, out Value v);
                if (reason == Reasons.Unsure) DoubterOf(s.Source, Grade.Firm).ActOn(s.Key.Action, e);
                ReportFailure(reason, s, e);
                if (reason != Reason.OK) return false;
                launchSizes.Add(v);
            }
            return true;
        }

        /// <summary>Returns the sizes of a projectile or area.</summary>
        public Extent ExtentOf(WorldObject o) => Extent.Of(Rules.Objects[o.Def], o.Sizes.Span, Rules.TickRate);

        /// <summary>Works out an ability's range to one target, which is null for a point. 0 is unlimited.</summary>
        private Reason RangeTo(in Scope s, Targeting want, Entity? target, out Value range)
        {
            range = want.Range;
            return want.RangeFormula.Empty ? Reason.OK : EvalSize(want.RangeFormula, SizeKind.Range, s, target, out range);
        }

        /// <summary>
        /// Returns how many charges of an ability e can hold. A client that cannot know takes it that one is left.
        /// A formula with no value gives none.
        /// </summary>
        private int Stock(Entity e, int ability, out bool known)
        {
            AbilityDef def = Rules.Abilities[ability];
            known = true;
            if (def.ChargesFormula.Empty) return def.Charges;
            var s = new Scope { Key = new Key(new Activation(e.ID, 0)), Source = e, Team = e.Team, Level = Math.Max(Level(e, ability), 1) };
            known = EvalSize(def.ChargesFormula, SizeKind.Charges, s, e, out Value v) != Reasons.Unsure;
            return known ? (int)v.Int() : e.ChargesOf(ability).Spent + 1;
        }

        /// <summary>Returns how long until e has a charge of an ability that uses them.</summary>
        private long RefillWait(Entity e, int ability)
        {
            int stock = Stock(e, ability, out _);
            return stock == 0 ? Tables.MaxTicks : e.ChargesOf(ability).Wait(Tick, stock, Rules.Abilities[ability].Tolerance);
        }

        private bool DoubtsStock(Entity e, int ability)
        {
            Stock(e, ability, out bool known);
            return !known;
        }

        // The rest answers code outside the engine. It reads the state as it stands, with no doubts, and changes nothing.

        /// <summary>Returns the range that e's ability has now, or the most that it can be if this client cannot know. 0 is unlimited.</summary>
        public Value RangeOf(Entity e, int ability)
        {
            Targeting want = Rules.Abilities[ability].Target;
            if (want.RangeFormula.Empty) return want.Range;
            Mode was = Inquire();
            Reason reason = RangeTo(InquiryScope(e, ability), want, null, out Value range);
            mode = was;
            return reason == Reason.OK ? range : want.Range;
        }

        /// <summary>Returns how many charges of an ability e can hold now, or 0 if it uses none.</summary>
        public int StockOf(Entity e, int ability)
        {
            Mode was = Inquire();
            int stock = Stock(e, ability, out _);
            mode = was;
            return stock;
        }

        /// <summary>Sets doubts aside, and returns the mode to go back to.</summary>
        private Mode Inquire()
        {
            Mode was = mode;
            mode = Mode.Derive;
            return was;
        }

        private Scope InquiryScope(Entity e, int ability)
        {
            Scope s = CastScope(e, new Request { Entity = e.ID, Ability = ability }, Math.Max(Level(e, ability), 1));
            if (Rules.Abilities[ability].Holds) SetHeld(ref s.Values, HeldForInquiry(s, ability));
            return s;
        }
    }
}
