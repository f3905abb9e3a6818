package core

import (
	"cmp"

	"github.com/gasmirror/gasmirror/internal/engine/rules"
)

// qualifies tests a recipient against an action's filter and chance, as things stand when its turn comes.
// For one who fails, it runs the action's else.
func (w *World) qualifies(s *scope, e *Entity) bool {
	id := s.key.Action
	action := &w.Rules.Actions[id]
	reason := BadTarget
	if e == nil || s.relates(e, &action.Filter) {
		reason = w.satisfies(s, &action.Filter.Require, e, ForBranch)
	}
	if reason == OK {
		reason = w.tryChance(action.Chance, s, e, ForActionChance)
	}
	switch reason {
	case OK:
		return true
	case unsure:
		w.doubter(s.source, firm).actOn(id, e)
		return false
	}
	if tested := cmp.Or(e, s.source); w.Tracer != nil && tested != nil {
		w.Tracer.Note(w, Skipped{s.key.Entity, s.team, id, tested, reason})
	}
	w.reportFailure(reason, s, e)
	if action.Kind == rules.Dash {
		e = nil // the source only moves, and is nobody's target
	}
	w.branch(s, action.Else, e)
	return false
}

// tryChance gives the reason Chance if a chance does not come up. An empty one always does.
func (w *World) tryChance(p rules.Program, s *scope, e *Entity, salt Salt) Reason {
	if len(p) == 0 {
		return OK
	}
	chance, reason := w.eval(p, s, e, salt)
	switch {
	case reason != OK || chance >= one:
		return reason
	case w.mode != Authority:
		return unsure
	case !w.lucky(s.key, salt, chance):
		return Chance
	}
	return OK
}

// branch runs the actions of a group or an else, with the recipient as their target if there is one.
func (w *World) branch(s *scope, actions []rules.ActionID, e *Entity) {
	if len(actions) == 0 {
		return
	}
	next := *s
	next.key.Occurrence = s.key.nested(0)
	switch {
	case e == nil, s.target.Count == 1 && s.target.Entities[0] == e.ID:
	case e == s.source || e.book.bodiless:
		next.target = At(e.ID) // the aim stays, for a dash or a shape
	default:
		next.retarget(e)
	}
	w.runActions(&next, actions)
}

// branches are those of an action for e. The doubter does not follow the target of a dash, so that may be anyone.
func (d doubter) branches(id rules.ActionID, e *Entity) {
	action := &d.w.Rules.Actions[id]
	if len(action.Do)+len(action.Else) == 0 {
		return
	}
	e = cmp.Or(e, d.anchor())
	if !d.addFor(idOf(d.source), e, doubtBranch, int32(id)) {
		return
	}
	d.actions(action.Do, At(e.ID))
	d.actions(action.Else, At(e.ID))
	for i := 0; action.Kind == rules.Dash && i < len(d.w.Entities); i++ {
		d.actions(action.Else, At(d.w.Entities[i].ID))
	}
}
