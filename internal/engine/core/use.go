package core

import "github.com/gasmirror/gasmirror/internal/engine/rules"

// UseOf returns what e does for one who uses it, or nil.
func (w *World) UseOf(e *Entity) *rules.Use { return w.Rules.Units[e.Unit].Use }

// CanUse reports whether a thing lets one use it now, from wherever that is. What a client cannot know counts as yes.
func (w *World) CanUse(user, thing *Entity) bool {
	s := w.outsideScope(Activation{Entity: user.ID}, user)
	s.retarget(thing)
	return w.offersUse(&s, thing) && w.checkUse(&s, thing) == OK
}

// fitsTarget tests whether e is of the side, and as alive or dead, as an ability wants.
func (w *World) fitsTarget(s *scope, want *rules.Targeting, e *Entity) bool {
	if e.book.bodiless || !s.relates(e, &want.Filter) {
		return false
	}
	if want.Usable {
		return w.offersUse(s, e)
	}
	return alive(e, &want.Filter)
}

func (w *World) offersUse(s *scope, e *Entity) bool {
	use := w.UseOf(e)
	return use != nil && s.relates(e, &use.Filter) && alive(e, &use.Filter)
}

// checkUse tests the requirement of a thing that offers a use.
func (w *World) checkUse(s *scope, e *Entity) Reason {
	q := &w.UseOf(e).Filter.Require
	if !e.meets(q) {
		return TargetTags
	}
	return w.checkCondition(q.When, s, e, TargetTags)
}

func (w *World) use(s *scope, e *Entity) {
	if use := w.UseOf(e); use != nil {
		w.branch(s, use.Actions, e)
	}
}

func (w *World) doubtsUse(s *scope, e *Entity, least grade) bool {
	use := w.UseOf(e)
	if use == nil {
		return false
	}
	q := &use.Filter.Require
	return w.doubtsRequirement(e, q, least) || w.doubtsCondition(q.When, s, e, least)
}
