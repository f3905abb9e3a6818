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

// hit is what an effect did to an entity's life.
type hit struct {
	application
	target           core.EntityID
	change, absorbed core.Value
}

// tracer notes the hits of one tick.
type tracer struct {
	open  []application
	leave func()
	tick  core.Tick
	hits  []hit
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
	h := hit{application: t.open[len(t.open)-1]}
	switch fact := fact.(type) {
	case core.Rebased:
		// A base that only follows its lowered bound is no hit.
		if base := fact.Entity.Attrs[fact.Attr].Base; fact.Attr == w.Rules.Life && fact.Wanted != base {
			h.target = fact.Entity.ID
			h.change = fact.Bounds.Clamp(fact.Wanted).Sub(base)
		}
	case core.Absorbed:
		if w.Rules.Effects[fact.Effect.Def].Shield.Attr == w.Rules.Life {
			h.target, h.absorbed = fact.Carrier.ID, fact.Taken
		}
	}
	if h.change != 0 || h.absorbed != 0 {
		t.hits = append(t.of(w.Tick), h)
		t.tick = w.Tick
	}
}

func (t *tracer) of(tick core.Tick) []hit {
	if tick != t.tick {
		return t.hits[:0]
	}
	return t.hits
}
