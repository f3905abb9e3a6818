package stats

import (
	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
)

// hit is what an effect did to an entity's life.
type hit struct {
	activation       core.Activation
	effect           rules.EffectID
	target           core.EntityID
	change, absorbed core.Value
}

// tracer notes hits. A world's events would not do: they report only an effect's first modifier, and no lifesteal or shield.
type tracer struct {
	span any // the innermost
	hits []hit
}

func (t *tracer) Enter(_ *core.World, span any) func() {
	outer := t.span
	t.span = span
	return func() { t.span = outer }
}

func (t *tracer) Note(w *core.World, fact any) {
	var h hit
	switch span := t.span.(type) {
	case core.Applying:
		h.activation, h.effect = span.Key.Activation, span.Def
	case core.Executing:
		h.activation, h.effect = span.Effect.Key.Activation, span.Effect.Def
	default:
		return
	}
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
		t.hits = append(t.hits, h)
	}
}
