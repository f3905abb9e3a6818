package core

import (
	"slices"

	"github.com/gasmirror/gasmirror/internal/engine/rules"
)

// This file has the conditions of lasting effects, and how a change reaches the formulas that follow it from afar.
// Those on an entity itself, or on those who carry its effects, are reached in live.go.

// admitConditions tests an effect's conditions at its application.
func (w *World) admitConditions(s *scope, def *rules.Effect, e *Entity) Reason {
	if reason := w.evalCondition(def.Application.When, s, e, ForCondition, TargetTags); reason != OK {
		return reason
	}
	if len(def.Ongoing.When)+len(def.Removal.When) == 0 {
		return OK
	}
	live := *s
	live.live = true
	if w.doubtsCondition(def.Ongoing.When, &live, e, faint) {
		return unsure
	}
	if len(def.Removal.When) == 0 {
		return OK
	}
	switch reason := w.satisfies(&live, &def.Removal, e, ForCondition); reason {
	case OK:
		return TargetTags
	case unsure:
		return unsure
	}
	return OK
}

// effectMeets tests one of an instance's requirements. It reports false for known if only the server can tell.
func (w *World) effectMeets(e *Entity, fx *Effect, q *rules.Requirement) (met, known bool) {
	if len(q.When) == 0 {
		return e.meets(q), true
	}
	s := w.scopeOf(e, fx)
	reason := w.satisfies(&s, q, e, ForCondition)
	w.reportFailure(reason, &s, e)
	if reason == unsure {
		w.doubter(s.source, firm).presence(fx.Def, e)
	}
	return reason == OK, reason != unsure
}

// retestEffect applies an instance's removal and ongoing rules, as far as this world can tell them.
func (w *World) retestEffect(e *Entity, fx *Effect) {
	def := &w.Rules.Effects[fx.Def]
	if !def.Removal.Empty() {
		if met, _ := w.effectMeets(e, fx, &def.Removal); met {
			w.removeEffect(e, fx)
			return
		}
	}
	if met, known := w.effectMeets(e, fx, &def.Ongoing); known && met == fx.Inhibited {
		w.inhibit(e, fx, !met)
	}
}

// retestConditions is retest for the effects that ask a formula. It comes once current values are up to date.
func (w *World) retestConditions(e *Entity) {
	if !e.book.reask {
		return
	}
	e.book.reask = false
	for _, i := range w.effectsIn(e, conditional) {
		if fx := &e.Effects[i]; !fx.Gone && w.Rules.Effects[fx.Def].Conditioned {
			w.retestEffect(e, fx)
		}
	}
}

// stacksChanged must follow the coming or going of an instance, and a change of its stacks.
func (w *World) stacksChanged(e *Entity, fx *Effect) {
	if w.Rules.Effects[fx.Def].Followed {
		w.wakeFollowers(e)
	}
}

// levelsChanged must follow a change to what abilities e has.
func (w *World) levelsChanged(e *Entity) {
	w.observe(e)
	w.await(e)
	if w.Rules.FollowsLevels {
		w.wakeFollowers(e)
	}
}

// observe notes that e may hold a formula that follows something far.
func (w *World) observe(e *Entity) {
	if w.Rules.Far != 0 && w.mode != Derive {
		w.observers = withID(w.observers, e.ID)
	}
}

// eachFar visits those of e's effects and triggers that follow something far, with their settings.
func (w *World) eachFar(e *Entity, visit func(rules.Far, *scope)) {
	for _, i := range w.effectsIn(e, tracked) {
		fx := &e.Effects[i]
		if far := w.Rules.Effects[fx.Def].Far; far != 0 && !fx.Gone {
			s := w.scopeOf(e, fx)
			visit(far, &s)
		}
	}
	for _, id := range w.Rules.Awaiting {
		if far := w.Rules.Abilities[id].Trigger.Far; far != 0 && w.mayAwait(e, id) {
			s := w.awaitScope(e, id)
			visit(far, &s)
		}
	}
}

// wakeObservers wakes those who follow what has changed, and forgets those who follow nothing far.
func (w *World) wakeObservers(changed func(rules.Far, *scope) bool) {
	w.observers = slices.DeleteFunc(w.observers, func(id EntityID) bool {
		e, observes := w.byID[id], false
		if e == nil {
			return true
		}
		w.eachFar(e, func(far rules.Far, s *scope) {
			observes = true
			if changed(far, s) {
				w.touchLive(e)
				w.await(e)
			}
		})
		return !observes
	})
}

// mayBeFar rules out, in most games, that any formula follows e from afar.
func (w *World) mayBeFar(e *Entity) bool {
	far := w.Rules.Far
	playersAreSides := far.Has(rules.TheSide) && w.Rules.Match != nil && len(w.Rules.Match.Teams) == 0
	return len(w.observers) > 0 && (e.book.bodiless || far.Has(rules.Summoner) || playersAreSides)
}

// wakeObserversOf follows a change of e's.
func (w *World) wakeObserversOf(e *Entity) {
	if !w.mayBeFar(e) {
		return
	}
	w.wakeObservers(func(far rules.Far, s *scope) bool {
		for who := rules.Aim + 1; int(who) < len(rules.Subjects); who++ {
			if subject, _ := w.subject(who, s, nil); far.Has(who) && subject == e {
				return true
			}
		}
		return false
	})
}

// wakeCounters follows the coming or going of an entity, its death or return, and a change of its team.
func (w *World) wakeCounters(e *Entity) {
	if e.hasAny(w.Rules.CountedTags) {
		w.wakeObservers(followsCounts)
	}
}

func followsCounts(far rules.Far, _ *scope) bool { return far&rules.FarCounts != 0 }

// tagChanged tells the counts that e has gained or lost a tag.
func (w *World) tagChanged(e *Entity, tag rules.TagID) {
	w.recount(e)
	if slices.Contains(w.Rules.CountedTags, tag) {
		w.wakeObservers(followsCounts)
	} else if tag == rules.TagDead {
		w.wakeCounters(e)
	}
}

// followers are the formulas that follow something of e's: what an opcode reads, of the entries that match.
func (d doubter) followers(e *Entity, op rules.Opcode, matches func(read int64) bool) {
	w := d.w
	reads := func(formula []rules.Instr, s *scope, carrier *Entity) bool {
		return slices.ContainsFunc(formula, func(in rules.Instr) bool {
			if in.Op == rules.OpHidden {
				return e == carrier || e == s.source || e.book.bodiless
			}
			subject, _ := w.subject(in.Of, s, carrier)
			return in.Op == op && subject == e && matches(in.Arg)
		})
	}
	follow := func(carrier *Entity) {
		for _, i := range w.effectsIn(carrier, tracked) {
			fx := &carrier.Effects[i]
			if formula := w.Rules.Effects[fx.Def].Reads; !fx.Gone && len(formula) > 0 {
				if s := w.scopeOf(carrier, fx); reads(formula, &s, carrier) {
					d.presence(fx.Def, carrier)
				}
			}
		}
		for _, id := range w.Rules.Awaiting {
			if s := w.awaitScope(carrier, id); reads(w.Rules.Abilities[id].Trigger.When, &s, carrier) {
				d.triggered(carrier, id, idOf(d.source))
			}
		}
	}
	follow(e)
	w.visit(e.book.carriers, follow)
	if w.mayBeFar(e) {
		w.visit(w.observers, follow)
	}
}

// level is an ability that e may have gained, lost or changed its level in.
func (d doubter) level(e *Entity, ability rules.AbilityID) {
	if !d.add(e, doubtGrant, int32(ability)) {
		return
	}
	if d.w.Rules.Abilities[ability].Trigger.On == rules.OnCondition {
		d.triggered(e, ability, idOf(d.source))
	}
	if d.w.Rules.FollowsLevels {
		d.followers(e, rules.OpAbilityLevel, func(read int64) bool { return read == int64(ability) })
	}
}

// barrierHolds tests the condition of e's wall, which every client can, on the state as it stands.
func (w *World) barrierHolds(e *Entity, b *rules.Barrier) bool {
	if len(b.Require.When) == 0 {
		return true
	}
	defer w.inquire()()
	s := scope{source: e, level: 1}
	return w.evalCondition(b.Require.When, &s, e, ForCondition, TargetTags) == OK
}
