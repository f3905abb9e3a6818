#nullable enable

namespace GasMirror.Core
{
    internal sealed partial class World
    {
        /// <summary>
        /// Tests a recipient against an action's filter and chance, as things stand when its turn comes.
        /// For one who fails, it runs the action's else.
        /// </summary>
        private bool Qualifies(in Scope s, Entity? e)
        {
            ActionDef action = Rules.Actions[s.Key.Action];
            Reason reason = e == null || s.Relates(e, action.Filter) ? Satisfies(s, action.Filter.Require, e) : Reason.BadTarget;
            if (reason == Reason.OK) reason = TryChance(action.Chance, s, e);
            if (reason == Reason.OK) return true;
            if (reason == Reasons.Unsure)
            {
                DoubterOf(s.Source, Grade.Firm).ActOn(s.Key.Action, e);
                return false;
            }
            ReportFailure(reason, s, e);
            Branch(s, action.Else, action.Kind == ActionKind.Dash ? null : e); // a dash's source only moves, and is nobody's target
            return false;
        }

        /// <summary>Passes a chance that is empty or certain. Only the server rolls.</summary>
        private Reason TryChance(Formula p, in Scope s, Entity? e)
        {
            if (p.Empty) return Reason.OK;
            Reason reason = Eval(p, s, e, out Value chance);
            return reason != Reason.OK || chance >= Value.One ? reason : Reasons.Unsure;
        }

        /// <summary>Runs the actions of a group or an else, with the recipient as their target if there is one.</summary>
        private void Branch(in Scope s, int[] actions, Entity? e)
        {
            if (actions.Length == 0) return;
            Scope next = s;
            next.Key.Occurrence = s.Key.Nested(0);
            if (e != null && !(s.Target.Count == 1 && s.Target.Entities[0] == e.ID))
            {
                if (e == s.Source || e.Book.Bodiless) next.Target = Targets.At(e.ID); // the aim stays, for a dash or a shape
                else next.Retarget(e);
            }
            RunActions(next, actions);
        }

        private readonly partial struct Doubter
        {
            /// <summary>Those of an action for e. The doubter does not follow the target of a dash, so that may be anyone.</summary>
            private void Branches(int id, Entity? e)
            {
                ActionDef action = Rules.Actions[id];
                if (action.Do.Length + action.Else.Length == 0) return;
                e ??= Anchor;
                if (e == null || !Add(e, DoubtKind.Branch, id, SourceID)) return;
                Actions(action.Do, Targets.At(e.ID));
                Actions(action.Else, Targets.At(e.ID));
                if (action.Kind != ActionKind.Dash) return;
                foreach (Entity target in w.Entities) Actions(action.Else, Targets.At(target.ID));
            }
        }
    }
}
