package core

import (
	"slices"
)

// track tells the sources of e's effects that it carries them, and the targets of its abilities that it aims at them.
func (w *World) track(e *Entity) {
	w.observe(e)
	for i := range e.Effects {
		w.trackEffect(e, &e.Effects[i])
	}
	for i := range e.Parts {
		w.trackEffect(e, &e.Parts[i])
	}
	for i := range e.Running {
		w.trackAim(e, &e.Running[i])
	}
}

func (w *World) trackEffect(e *Entity, fx *Effect) {
	def := &w.Rules.Effects[fx.Def]
	if def.Far != 0 {
		w.observe(e)
	}
	if !fx.Tied && !def.Follows() {
		return
	}
	if source := w.sourceOf(e, fx); source != nil && source != e {
		source.book.carriers = withID(source.book.carriers, e.ID)
	}
}

// withID adds an id to a sorted set.
func withID(ids []EntityID, id EntityID) []EntityID {
	if i, found := slices.BinarySearch(ids, id); !found {
		return slices.Insert(ids, i, id)
	}
	return ids
}

// wakeFollowers touches the entities with a formula that may follow e,
// and forgets the carriers that no longer hold anything of e's.
func (w *World) wakeFollowers(e *Entity) {
	w.await(e)
	w.noteStanding(e)
	w.wakeObserversOf(e)
	if live, _ := w.carries(e, 0); live {
		w.touchLive(e)
	}
	e.book.carriers = sweep(e.book.carriers, func(id *EntityID) bool {
		carrier := w.byID[*id]
		if carrier == nil {
			return true
		}
		live, tied := w.carries(carrier, e.ID)
		if live {
			w.touchLive(carrier)
		}
		return !live && !tied
	})
}

func (w *World) touchLive(e *Entity) {
	w.touch(e)
	e.book.refresh, e.book.reask = true, w.Rules.HasConditions
}

// carries reports whether e holds an effect that follows changes from a source, or from anyone for 0, and if not, whether a tied one.
func (w *World) carries(e *Entity, source EntityID) (live, tied bool) {
	for _, i := range w.effectsIn(e, tracked) {
		if fx := &e.Effects[i]; !fx.Gone && (source == 0 || fx.Key.Entity == source) {
			if w.Rules.Effects[fx.Def].Follows() {
				return true, false
			}
			tied = tied || fx.Tied
		}
	}
	tiedPart := func(part *Effect) bool { return part.Tied && part.Key.Entity == source }
	return false, tied || Find(e.Parts, tiedPart) != nil
}

// refreshLive brings the live magnitudes that make up e's current values up to date.
func (w *World) refreshLive(e *Entity) {
	if !e.book.refresh {
		return
	}
	e.book.refresh = false
	for _, i := range w.effectsIn(e, following) {
		if fx := &e.Effects[i]; !fx.Gone && following.playedBy(&w.Rules.Effects[fx.Def], fx) {
			w.refreshEffect(e, fx, false)
		}
	}
}

// refreshPeriodic does so for the others, once a tick, for the clients that derive their executions.
func (w *World) refreshPeriodic(e *Entity) {
	for i := range e.Effects {
		fx := &e.Effects[i]
		if def := &w.Rules.Effects[fx.Def]; def.Live && def.Period > 0 {
			w.refreshEffect(e, fx, false)
		}
	}
}

// refreshEffect reads an instance's live magnitudes again, and keeps those that
// it cannot. Go calculations run only for an execution.
func (w *World) refreshEffect(e *Entity, fx *Effect, executing bool) {
	def := &w.Rules.Effects[fx.Def]
	s := w.scopeOf(e, fx)
	sourceLeft := s.source == nil && fx.Key.Entity != 0
	if sourceLeft && w.mode == Authority && w.Leaver(fx.Key.Entity) == nil {
		return // it was carried over from before its source left
	}
	w.capture(&s, fx)
	if fx.Executions > 0 {
		s.key.Occurrence = fx.Key.nested(uint64(fx.Executions)) // each execution rolls anew
	}
	for i := range def.Modifiers {
		m := &def.Modifiers[i]
		due := m.Live && (executing || !m.Magnitude.Polled())
		if !due || !w.Has(e, m.Attr) {
			continue
		}
		v, reason := w.evalModifier(def, i, &s, e)
		if reason == OK && v != fx.Magnitudes[i] {
			fx.Magnitudes[i] = v
			w.effectChanged(e, fx)
		}
		if executing || def.Period == 0 {
			w.reportFailure(reason, &s, e)
		}
	}
}

// capture keeps what a log of format 1 holds of the source, so that such a log still verifies.
func (w *World) capture(s *scope, fx *Effect) {
	if w.mode != Authority {
		return
	}
	s.live = true
	for i, attr := range w.Rules.Effects[fx.Def].Captures {
		fx.Captured[i], _ = w.readSource(s, attr)
	}
	s.live = false
}
