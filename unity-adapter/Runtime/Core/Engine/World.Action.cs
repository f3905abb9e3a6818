#nullable enable

namespace GasMirror.Core
{
    internal sealed partial class World
    {
        private void RunActions(Scope s, int[] actions)
        {
            if (actions.Length > 0 && s.Depth >= MaxDepth)
            {
                Overrun(s.Source);
                return;
            }
            foreach (int id in actions)
            {
                if (Exhausted(s.Source)) return;
                SettleBarriers();
                s.FollowSource(Scenery);
                RunAction(ref s, id);
            }
        }

        private void RunAction(ref Scope s, int id)
        {
            ActionDef action = Rules.Actions[id];
            if (DoubtsReach(s, action))
            {
                DoubterOf(s.Source, Grade.Firm).Action(id, s.Target);
            }
            else if (action.OnSource)
            {
                if (s.Source != null) ActOn(ref s, id, s.Source);
            }
            else if (action.To == Recipients.ToSubject)
            {
                ActOnSubject(ref s, id);
            }
            else if (action.To is Recipients.ToSummons or Recipients.ToEveryone)
            {
                ActOnGroup(ref s, id);
            }
            else if (action.To == Recipients.ToShape)
            {
                ActOnShape(ref s, id);
            }
            else if (s.Target.Count == 0 && (action.TakesPlace || action.Kind == ActionKind.RunGroup))
            {
                ActOn(ref s, id, null);
            }
            else
            {
                for (int i = 0; i < s.Target.Count; i++)
                {
                    if (Entity(s.Target.Entities[i]) is Entity e) ActOn(ref s, id, e);
                }
            }
        }

        private void ActOnShape(ref Scope s, int id)
        {
            ActionDef action = Rules.Actions[id];
            if (!ShapeQuery(s, id, out Extent query)) return;
            for (int i = 0; NextStray(ref i, s, action.Filter) is Entity stray;) DoubterOf(s.Source, Grade.Firm).ActOn(id, stray);
            // Nested actions search too, so each search keeps its own stretch of found.
            int from = found.Count;
            Search(s, s.Center(action), s.Dir, query.Shape, action.Searched, action.ThroughWalls);
            if (Seeks(action.Shape, action.Limit)) DropHidden(s, from);
            KeepNearest(from, query.Limit == Extent.NoLimit ? 0 : query.Limit);
            for (int i = from, to = found.Count; i < to && !Exhausted(s.Source); i++) ActOn(ref s, id, found[i].Entity);
            ConfineAura(s, id, from);
            found.Resize(from);
        }

        /// <summary>Runs an action for one recipient, which only a new object can do without.</summary>
        private void ActOn(ref Scope outer, int id, Entity? e)
        {
            Spend();
            outer.FollowSource(Scenery);
            ActionDef action = Rules.Actions[id];
            if (Truce(outer, id, e)) return;
            if (action.Chain != null && action.Chain != outer.Chain && e != null)
            {
                RunChain(outer, id, e);
                return;
            }
            if (DoubtsRecipient(outer, action, e))
            {
                DoubterOf(outer.Source, Grade.Firm).ActOn(id, e);
                return;
            }
            Scope s = outer;
            s.Depth++;
            s.Key.Action = id;
            s.Key.Target = e?.ID ?? 0;
            if (!Qualifies(s, e)) return;
            Extent extent = Extent.Of(action);
            Reason sized = Measure(ref extent, action.Varying, s, e);
            if (sized == Reasons.Unsure)
            {
                DoubterOf(s.Source, Grade.Firm).ActOn(id, e);
                return;
            }
            if (extent.Level > 0) s.Level = extent.Level;
            s.Failure = Assign(ref s, action, e);
            if (sized != Reason.OK) s.Failure = sized;
            if (s.Failure != Reason.OK && action.Kind != ActionKind.ApplyEffect)
            {
                ReportFailure(s.Failure, s, e);
                return;
            }

            switch (action.Kind)
            {
                case ActionKind.ApplyEffect:
                    bool tied = TiesEffect(action);
                    // Nothing would ever take away an effect tied to an ability that has ended.
                    if (!tied || s.Running >= 0) Apply(ref s, action.Effect, tied, e!);
                    break;
                case ActionKind.CreateObject:
                    CreateObject(s, action, e);
                    break;
                case ActionKind.Dash:
                    Dash(s, action, extent, e!);
                    break;
                case ActionKind.Knockback:
                    KnockBack(s, action, extent, e!);
                    break;
                case ActionKind.SpawnUnits or ActionKind.Despawn:
                    DoubterOf(s.Source, Grade.Firm).ActOn(id, e);
                    break;
                case ActionKind.GrantAbility:
                    ChangeGrant(s, action.Grant!, extent.Grant, e!);
                    break;
                case ActionKind.HandleObjects:
                    HandleObjects(s, id);
                    break;
                case ActionKind.Remember:
                    Remember(e!, action.Place);
                    break;
                case ActionKind.ReturnTo:
                    ReturnTo(s, e!, action.Place);
                    break;
                case ActionKind.UseThing:
                    Use(s, e!);
                    break;
                case ActionKind.RunGroup:
                    Branch(s, action.Do, e);
                    break;
                case ActionKind.SendSignal:
                    SendSignal(s, action.Tag, e!);
                    break;
            }
        }

        /// <summary>Reports whether an action applies an effect that goes when its ability ends.</summary>
        private bool TiesEffect(ActionDef action) =>
            action.Kind == ActionKind.ApplyEffect && action.Tied && Rules.Effects[action.Effect].Lifetime != Lifetime.Instant;

        private void SendSignal(in Scope s, int tag, Entity e)
        {
            if (s.Values.Get(Tables.CallerMagnitude, out Value magnitude) == Reasons.Unsure)
            {
                DoubterOf(s.Source, Grade.Firm).Signal(e, tag, s.Key.Entity);
                return;
            }
            Signal(e, new Event
            {
                Kind = EventKind.Signal, Entity = e.ID, Other = s.Key.Entity, Def = tag, Key = s.Key, Value = magnitude, Position = e.Position,
            });
        }

        /// <summary>Sets caller values, or returns why one has none. All read the values as they were before any is set.</summary>
        private Reason Assign(ref Scope s, ActionDef action, Entity? e)
        {
            if (action.Values.Length == 0) return Reason.OK;
            Values values = default;
            foreach (Assignment a in action.Values)
            {
                Reason reason = Eval(a.Value, s, e, out Value v);
                if (Failed(reason)) return reason;
                values.Put(a.Index, v, reason == Reasons.Unsure ? Secrecy.Hidden : Secrecy.Public);
            }
            values.Inherit(s.Values, action.Keeps);
            s.Values = values;
            return Reason.OK;
        }
    }
}
