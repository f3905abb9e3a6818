package core

import (
	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
)

type aggregate = attributes.Aggregator

// Has reports whether e has the attribute and this world may know it.
func (w *World) Has(e *Entity, attr rules.AttrID) bool {
	return w.Rules.Units[e.Unit].Has[attr] && w.knows(e, attr)
}

func (w *World) knows(e *Entity, attr rules.AttrID) bool {
	return w.mode == Authority || Sees(w.Rules, attr, e.Owned)
}

// bounds ignores bounding attributes that e does not have.
func (w *World) bounds(e *Entity, attr rules.AttrID) attributes.Bounds {
	def := &w.Rules.Attributes[attr]
	b := def.Bounds
	for _, id := range def.MinOf {
		if w.Has(e, id) {
			b.Min = max(b.Min, e.Attrs[id].Current)
		}
	}
	for _, id := range def.MaxOf {
		if w.Has(e, id) {
			b.Max = min(b.Max, e.Attrs[id].Current)
		}
	}
	return b
}

func (w *World) setBase(e *Entity, attr rules.AttrID, v Value) {
	bounds := w.bounds(e, attr)
	if w.Tracer != nil {
		w.Tracer.Note(w, Rebased{e, attr, v, bounds})
	}
	e.Attrs[attr].Base = bounds.Clamp(v)
	w.touch(e)
	if w.Rules.Attributes[attr].IsBound && w.recompute(e) {
		w.wakeFollowers(e)
	}
}

// aggregate gathers e's live modifiers in w.sums.
func (w *World) aggregate(e *Entity) {
	clear(w.sums)
	for i := range e.Effects {
		fx := &e.Effects[i]
		def := &w.Rules.Effects[fx.Def]
		if !fx.Active() || !def.Contributes() {
			continue
		}
		for j := range def.Modifiers {
			m := &def.Modifiers[j]
			w.sums[m.Attr].Include(m.Op, m.Op.Stack(fx.Magnitudes[j], fx.Stacks))
		}
	}
}

// recompute sets e's current values and reports whether one changed.
func (w *World) recompute(e *Entity) (changed bool) {
	w.aggregate(e)
	for _, id := range w.Rules.AttrOrder {
		if !w.Has(e, id) {
			continue
		}
		a, bounds := &e.Attrs[id], w.bounds(e, id)
		if w.Tracer != nil && bounds.Clamp(a.Base) != a.Base {
			w.Tracer.Note(w, Rebased{e, id, a.Base, bounds})
		}
		a.Base = bounds.Clamp(a.Base)
		old := a.Current
		if a.Current = bounds.Clamp(w.sums[id].Result(a.Base)); a.Current == old {
			continue
		}
		changed = true
		w.Emit(Event{Kind: AttributeChanged, Entity: e.ID, Def: int32(id), Key: Key{Activation: w.op.actor}, Value: a.Current, Old: old})
		if id == w.Rules.Life && w.mode == Authority {
			w.op.mortal = append(w.op.mortal, e)
		}
		if id == w.Rules.Speed && w.mode == Authority {
			w.changeSpeed(e, old)
		}
	}
	return changed
}
