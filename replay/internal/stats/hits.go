package stats

import (
	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
)

// newTracer listens to a world. Its events would not do: they report only an
// effect's first modifier, and no lifesteal or shield.
func newTracer() *tracer {
	t := &tracer{}
	t.leave = func() { t.open = t.open[:len(t.open)-1] }
	return t
}

// application is an effect at work. Other work has a zero one.
type application struct {
	valid      bool
	activation core.Activation
	effect     rules.EffectID
}

// blow is what an effect did to an entity's life.
type blow struct {
	application
	target           core.EntityID
	change, absorbed core.Value
}

// tracer notes the blows of one tick.
type tracer struct {
	open  []application
	leave func()
	tick  core.Tick
	blows []blow
}

func (t *tracer) Enter(_ *core.World, span any) func() {
	var a application
	switch span := span.(type) {
	case core.Applying:
		a = application{true, span.Key.Activation, span.Def}
	case core.Executing:
		a = application{true, span.Effect.Key.Activation, span.Effect.Def}
	}
	t.open = append(t.open, a)
	return t.leave
}

func (t *tracer) Note(w *core.World, fact any) {
	if len(t.open) == 0 || !t.open[len(t.open)-1].valid {
		return
	}
	b := blow{application: t.open[len(t.open)-1]}
	switch fact := fact.(type) {
	case core.Rebased:
		// A base that only follows its lowered bound is no blow.
		if base := fact.Entity.Attrs[fact.Attr].Base; fact.Attr == w.Rules.Life && fact.Wanted != base {
			b.target, b.change = fact.Entity.ID, fact.Bounds.Clamp(fact.Wanted).Sub(base)
		}
	case core.Absorbed:
		if w.Rules.Effects[fact.Effect.Def].Shield.Attr == w.Rules.Life {
			b.target, b.absorbed = fact.Carrier.ID, fact.Taken
		}
	}
	if b.change != 0 || b.absorbed != 0 {
		t.blows, t.tick = append(t.of(w.Tick), b), w.Tick
	}
}

func (t *tracer) of(tick core.Tick) []blow {
	if tick != t.tick {
		return t.blows[:0]
	}
	return t.blows
}
