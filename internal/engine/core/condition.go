package core

import (
	"slices"

	"github.com/gasmirror/gasmirror/internal/engine/rules"
)

// A requirement is tags, which Entity.meets tests, and a condition. A condition with no value is not met.

// evalCondition tests a condition, and gives the reason unmet if it is false. Otherwise it fails as eval does.
func (w *World) evalCondition(p rules.Program, s *scope, target *Entity, salt Salt, unmet Reason) Reason {
	if len(p) == 0 {
		return OK
	}
	v, reason := w.eval(p, s, target, salt)
	if reason == OK && v == 0 {
		return unmet
	}
	return reason
}

// satisfies tests all of a requirement with e as the target, or with the source's tags if there is none.
func (w *World) satisfies(s *scope, q *rules.Requirement, e *Entity, salt Salt) Reason {
	if e != nil && !e.meets(q) || e == nil && !w.sourceMeets(s, q) {
		return TargetTags
	}
	return w.evalCondition(q.When, s, e, salt, TargetTags)
}

// checkCondition is evalCondition for one of an ability's checks. What a client cannot know passes here, and sways the verdict later.
func (w *World) checkCondition(p rules.Program, s *scope, target *Entity, unmet Reason) Reason {
	if reason := w.evalCondition(p, s, target, ForCondition, unmet); reason != unsure {
		return reason
	}
	return OK
}

// checkOwnCondition tests an ability's own condition, if it belongs to the check SourceTags or TargetTags that is in hand.
func (w *World) checkOwnCondition(s *scope, def *rules.Ability, check Reason, aimed bool) Reason {
	if len(def.Require.When) == 0 || def.AsksOfAim() != (check == TargetTags) {
		return OK
	}
	if awaitsRelease := !aimed && (check == TargetTags || def.Require.When.Reads(w.Rules.Held)); awaitsRelease {
		return OK
	}
	return w.checkCondition(def.Require.When, s, w.firstTarget(s), check)
}

// doubtsCondition reports whether a prediction cannot tell that a condition is met, or may be wrong about it.
func (w *World) doubtsCondition(p rules.Program, s *scope, target *Entity, least grade) bool {
	if w.mode != Predict || len(p) == 0 {
		return false
	}
	_, reason := w.eval(p, s, target, ForCondition)
	return reason == unsure || w.doubtsFormula(p, s, target, least)
}

// swaysConditions reports whether one of an ability's conditions is in doubt, and could change the result of a check.
func (w *World) swaysConditions(s *scope, def *rules.Ability, check Reason, least grade) bool {
	// A request that fails a condition may pass it on the server, whichever check a stripped one belongs to.
	if check != SourceTags && check != TargetTags && !failed(check) {
		return false
	}
	doubted := func(id EntityID) bool { return w.doubtsCondition(def.Target.Filter.Require.When, s, w.byID[id], least) }
	own := w.doubtsCondition(def.Require.When, s, w.firstTarget(s), least)
	return own || check != SourceTags && slices.ContainsFunc(s.target.IDs(), doubted)
}

// sift drops the candidates from an index on who fail a filter's condition. A prediction keeps those that it cannot judge.
func (w *World) sift(s *scope, f *rules.Filter, from int) {
	if len(f.Require.When) == 0 {
		return
	}
	w.rank(from, 0) // so that failures are reported in a fixed order
	kept := from
	for _, c := range w.found[from:] {
		reason := w.evalCondition(f.Require.When, s, c.entity, ForCondition, TargetTags)
		w.reportFailure(reason, s, c.entity)
		if reason == OK || reason == unsure {
			w.found[kept] = c
			kept++
		}
	}
	w.found = w.found[:kept]
}

// doubtsAnyone reports whether it is in doubt who meets a filter's condition, wherever they are.
func (w *World) doubtsAnyone(s *scope, f *rules.Filter) bool {
	return w.mode == Predict && len(f.Require.When) > 0 && slices.ContainsFunc(w.Entities, func(e *Entity) bool {
		return s.picks(e, f) && w.doubtsCondition(f.Require.When, s, e, faint)
	})
}

// doubtsEntry reports whether it is in doubt that e meets an area's condition.
func (w *World) doubtsEntry(o *Object, e *Entity) bool {
	s := w.objectScope(o)
	return w.doubtsCondition(w.Rules.Objects[o.Def].Filter.Require.When, &s, e, faint)
}

// doubtsHit reports whether it is in doubt that e meets the condition of the object that has reached it.
func (w *World) doubtsHit(s *scope, e *Entity) bool {
	def := &w.Rules.Objects[s.object.Def]
	if !w.doubtsCondition(def.Filter.Require.When, s, e, faint) {
		return false
	}
	if d := w.doubter(s.source, firm); def.Area {
		d.actions(def.OnHit, At(e.ID))
	} else {
		s.object.astray = true // it may fly on
		d.object(def)
	}
	return true
}
