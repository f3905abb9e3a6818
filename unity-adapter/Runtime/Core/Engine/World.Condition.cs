#nullable enable

namespace GasMirror.Core
{
    // A requirement is tags, which Entity.Meets tests, and a condition. A condition with no value is not met.
    internal sealed partial class World
    {
        /// <summary>Tests a condition, and gives the reason unmet if it is false. Otherwise it fails as Eval does.</summary>
        private Reason EvalCondition(Formula p, in Scope s, Entity? target, Reason unmet)
        {
            if (p.Empty) return Reason.OK;
            Reason reason = Eval(p, s, target, out Value v);
            return reason == Reason.OK && v == Value.Zero ? unmet : reason;
        }

        /// <summary>Tests all of a requirement with e as the target, or with the source's tags if there is none.</summary>
        private Reason Satisfies(in Scope s, Requirement q, Entity? e)
        {
            bool hasTags = e?.Meets(q) ?? s.SourceMeets(q);
            return hasTags ? EvalCondition(q.When, s, e, Reason.TargetTags) : Reason.TargetTags;
        }

        /// <summary>EvalCondition for one of an ability's checks. What a client cannot know passes here, and sways the verdict later.</summary>
        private Reason CheckCondition(Formula p, in Scope s, Entity? target, Reason unmet)
        {
            Reason reason = EvalCondition(p, s, target, unmet);
            return reason == Reasons.Unsure ? Reason.OK : reason;
        }

        /// <summary>Tests an ability's own condition, if it belongs to the check SourceTags or TargetTags that is in hand.</summary>
        private Reason CheckOwnCondition(in Scope s, AbilityDef def, Reason check, bool aimed)
        {
            if (def.Require.When.Empty) return Reason.OK;
            bool asksOfAim = def.Target.Kind != TargetKind.Self && (def.Require.When.Mentions(Subject.Target) || def.Require.When.Mentions(Subject.Aim));
            bool awaitsRelease = !aimed && (asksOfAim || def.Require.When.Reads(Rules.Held));
            if (awaitsRelease) return Reason.OK;
            return asksOfAim == (check == Reason.TargetTags) ? CheckCondition(def.Require.When, s, FirstTarget(s), check) : Reason.OK;
        }

        /// <summary>Reports whether a prediction cannot tell that a condition is met, or may be wrong about it.</summary>
        private bool DoubtsCondition(Formula p, in Scope s, Entity? target, Grade least)
        {
            if (mode != Mode.Predict || p.Empty) return false;
            return Eval(p, s, target, out _) == Reasons.Unsure || DoubtsFormula(p, s, target, least);
        }

        /// <summary>Reports whether one of an ability's conditions is in doubt, and could change the result of a check.</summary>
        private bool SwaysConditions(in Scope s, AbilityDef def, Reason check, Grade least)
        {
            // A request that fails a condition may pass it on the server, whichever check a stripped one belongs to.
            if (check != Reason.SourceTags && check != Reason.TargetTags && !Failed(check)) return false;
            if (DoubtsCondition(def.Require.When, s, FirstTarget(s), least)) return true;
            for (int i = 0; check != Reason.SourceTags && i < s.Target.Count; i++)
            {
                if (DoubtsCondition(def.Target.Filter.Require.When, s, Entity(s.Target.Entities[i]), least)) return true;
            }
            return false;
        }

        /// <summary>Drops the candidates from an index on who fail a filter's condition. It keeps those that it cannot judge.</summary>
        private void Sift(in Scope s, Filter f, int from)
        {
            if (f.Require.When.Empty) return;
            int kept = from;
            for (int i = from; i < found.Count; i++)
            {
                Reason reason = EvalCondition(f.Require.When, s, found[i].Entity, Reason.TargetTags);
                ReportFailure(reason, s, found[i].Entity);
                if (reason is Reason.OK or Reasons.Unsure) found[kept++] = found[i];
            }
            found.Resize(kept);
        }

        /// <summary>Reports whether it is in doubt who meets a filter's condition, wherever they are.</summary>
        private bool DoubtsAnyone(in Scope s, Filter f)
        {
            if (f.Require.When.Empty) return false;
            foreach (Entity e in Entities)
            {
                if (s.Picks(e, f) && DoubtsCondition(f.Require.When, s, e, Grade.Faint)) return true;
            }
            return false;
        }

        /// <summary>Reports whether it is in doubt that e meets an area's condition.</summary>
        private bool DoubtsEntry(WorldObject o, Entity e) => DoubtsCondition(Rules.Objects[o.Def].Filter.Require.When, ObjectScope(o), e, Grade.Faint);

        /// <summary>Reports whether it is in doubt that e meets the condition of the object that has reached it.</summary>
        private bool DoubtsHit(in Scope s, Entity e)
        {
            ObjectDef def = Rules.Objects[s.Object!.Def];
            if (!DoubtsCondition(def.Filter.Require.When, s, e, Grade.Faint)) return false;
            Doubter d = DoubterOf(s.Source, Grade.Firm);
            if (def.Area)
            {
                d.Actions(def.OnHit, Targets.At(e.ID));
            }
            else
            {
                s.Object.Astray = true; // it may fly on
                d.Object(def);
            }
            return true;
        }
    }
}
