#nullable enable

namespace GasMirror.Core
{
    internal sealed partial class World
    {
        private void RunActions(in Scope s, int[] actions)
        {
            if (actions.Length > 0 && s.Depth >= MaxDepth)
            {
                Overrun(s.Source);
                return;
            }
            foreach (int id in actions) RunAction(s, id);
        }

        private void RunAction(in Scope s, int id)
        {
            ActionDef action = Rules.Actions[id];
            if (action.Kind == ActionKind.Dash || action.To == Recipients.ToSelf)
            {
                if (s.Source != null) ActOn(s, id, s.Source);
            }
            else if (action.To == Recipients.ToShape)
            {
                // Nested actions search too, so each search keeps its own stretch of found.
                int from = found.Count;
                Search(s, s.Center(action), s.Dir, action.Shape, action.Filter, action.ThroughWalls);
                KeepNearest(from, action.Limit);
                for (int i = from, to = found.Count; i < to; i++) ActOn(s, id, found[i].Entity);
                found.Resize(from);
            }
            else if (s.Target.Count == 0 && action.Kind == ActionKind.CreateObject)
            {
                ActOn(s, id, null);
            }
            else
            {
                for (int i = 0; i < s.Target.Count; i++)
                {
                    if (Entity(s.Target.Entities[i]) is Entity e) ActOn(s, id, e);
                }
            }
        }

        /// <summary>Runs an action for one recipient, which only a new object can do without.</summary>
        private void ActOn(in Scope outer, int id, Entity? e)
        {
            ActionDef action = Rules.Actions[id];
            if (e != null && !Passes(outer, action, e)) return;
            Scope s = outer;
            s.Depth++;
            s.Key.Action = id;
            s.Key.Target = e?.ID ?? 0;
            if (action.Level > 0) s.Level = action.Level;
            Assign(ref s, action.Values, e);

            switch (action.Kind)
            {
                case ActionKind.ApplyEffect:
                    bool tied = action.Tied && Rules.Effects[action.Effect].Lifetime != Lifetime.Instant;
                    // Nothing would ever take away an effect tied to an ability that has ended.
                    if (!tied || (s.Source != null && s.Source.RunningSeq(s.Key.Seq) >= 0)) Apply(ref s, action.Effect, tied, e!);
                    break;
                case ActionKind.CreateObject:
                    CreateObject(s, action, e);
                    break;
                case ActionKind.Dash:
                    Dash(s, action, e!);
                    break;
                case ActionKind.Knockback:
                    KnockBack(s, action, e!);
                    break;
                case ActionKind.SendSignal:
                    if (s.Values.Get(Tables.CallerMagnitude, out Value magnitude) == Reasons.Unsure) break;
                    Signal(e!, new Event
                    {
                        Kind = EventKind.Signal, Entity = e!.ID, Other = s.Key.Entity, Def = action.Tag,
                        Key = s.Key, Value = magnitude, Position = e.Position,
                    });
                    break;
            }
        }

        /// <summary>Tests a recipient against an action's filter as things stand when its turn comes.</summary>
        private bool Passes(in Scope s, ActionDef action, Entity e)
        {
            if (!s.Relates(e, action.Filter)) return false;
            if (!Doubts(e, action.Filter.Require)) return e.Meets(action.Filter.Require);
            if (action.Kind == ActionKind.ApplyEffect) Doubt(Rules.Effects[action.Effect], e);
            return false;
        }

        /// <summary>Sets caller values. All read the values as they were before any is set.</summary>
        private void Assign(ref Scope s, Assignment[] assignments, Entity? e)
        {
            if (assignments.Length == 0) return;
            Values values = s.Values;
            foreach (Assignment a in assignments)
            {
                Reason reason = Eval(a.Value, s, e, out Value v);
                values.Put(a.Index, v);
                if (reason == Reasons.Unsure) values.Unknown |= (byte)(1 << a.Index);
                else if (reason == Reason.MissingValue) values.Set &= (byte)~(1 << a.Index);
            }
            s.Values = values;
        }
    }
}
