package core

import (
	"slices"

	"github.com/gasmirror/gasmirror/internal/engine/rules"
)

// track tells the sources of e's effects that it carries them.
func (w *World) track(e *Entity) {
	for i := range e.Effects {
		w.trackEffect(e, &e.Effects[i])
	}
}

func (w *World) trackEffect(e *Entity, fx *Effect) {
	if !fx.Tied && !w.Rules.Effects[fx.Def].Live {
		return
	}
	source := w.sourceOf(e, fx)
	if source == nil || source == e {
		return
	}
	if i, found := slices.BinarySearch(source.book.carriers, e.ID); !found {
		source.book.carriers = slices.Insert(source.book.carriers, i, e.ID)
	}
}

// wakeFollowers touches the entities with a live magnitude that may read e,
// and forgets the carriers that no longer hold anything of e's.
func (w *World) wakeFollowers(e *Entity) {
	if live, _ := w.carries(e, 0); live {
		w.touch(e)
	}
	e.book.carriers = sweep(e.book.carriers, func(id *EntityID) bool {
		carrier := w.byID[*id]
		if carrier == nil {
			return true
		}
		live, tied := w.carries(carrier, e.ID)
		if live {
			w.touch(carrier)
		}
		return !live && !tied
	})
}

// carries reports what e holds from a source, or from anyone for 0.
func (w *World) carries(e *Entity, source EntityID) (live, tied bool) {
	for i := range e.Effects {
		if fx := &e.Effects[i]; !fx.Gone && (source == 0 || fx.Key.Entity == source) {
			live = live || w.Rules.Effects[fx.Def].Live
			tied = tied || fx.Tied
		}
	}
	return live, tied
}

func (w *World) refreshLive(e *Entity) {
	for i := range e.Effects {
		if fx := &e.Effects[i]; !fx.Gone && w.Rules.Effects[fx.Def].Live {
			w.refreshEffect(e, fx, false)
		}
	}
}

// refreshEffect reads an instance's live magnitudes again, and keeps those that
// it cannot. Go calculations run only for an execution.
func (w *World) refreshEffect(e *Entity, fx *Effect, executing bool) {
	def := &w.Rules.Effects[fx.Def]
	s := w.scopeOf(e, fx)
	w.capture(&s, fx)
	if fx.Executions > 0 {
		s.key.Occurrence = fx.Key.nested(uint64(fx.Executions)) // each execution rolls anew
	}
	for i := range def.Modifiers {
		m := &def.Modifiers[i]
		if !m.Live || !w.Has(e, m.Attr) || !executing && m.Magnitude.Uses(rules.OpCalc) {
			continue
		}
		if s.source == nil && m.Magnitude.Uses(rules.OpSourceTag) {
			continue // tags are not captured, so the whole magnitude stays as last read
		}
		if v, reason := w.eval(m.Magnitude, &s, e, saltModifier+salt(i)); reason == OK {
			fx.Magnitudes[i] = v
		}
	}
}

// capture notes the source's values for when it is gone.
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
