package core

import (
	"cmp"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
)

// Has reports whether e has the attribute and this world may know it.
func (w *World) Has(e *Entity, attr rules.AttrID) bool {
	return w.Rules.Units[e.Unit].Has[attr] && w.knows(e, attr)
}

func (w *World) knows(e *Entity, attr rules.AttrID) bool {
	return w.mode == Authority || Sees(w.Rules, attr, e.Owned)
}

// blindTo reports whether e has an attribute that this world may not know.
func (w *World) blindTo(e *Entity, attr rules.AttrID) bool {
	return w.Rules.Units[e.Unit].Has[attr] && !w.knows(e, attr)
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

// baseBounds returns what holds for a base value that is headed for wanted.
// Under a bonus it may pass the minimum, or a loss could never reach the bonus.
func (w *World) baseBounds(e *Entity, attr rules.AttrID, wanted Value) attributes.Bounds {
	if e.book.spawning {
		return attributes.Bounds{Min: attributes.MinValue, Max: attributes.MaxValue}
	}
	b := w.bounds(e, attr)
	if wanted < b.Min && b.Min <= b.Max {
		b.Min = w.aggregate(e)[attr].LowestBase(b.Min)
	}
	return b
}

func (w *World) setBase(e *Entity, attr rules.AttrID, v Value) {
	bounds := w.baseBounds(e, attr, v)
	note(w, Rebased{e, attr, v, bounds})
	e.Attrs[attr].Base = bounds.Clamp(v)
	if c := e.cutOf(attr); c != nil && c.amount > 0 && v < bounds.Min {
		c.amount = max(c.amount.Sub(bounds.Min.Sub(v)), 0) // the rest of the loss
	}
	w.touch(e)
	if w.Rules.Attributes[attr].IsBound && w.recompute(e) {
		w.wakeFollowers(e)
	}
}

// cut is what a bound has taken from a base value in this tick. It comes back if the bound does.
type cut struct {
	attr   rules.AttrID
	amount Value             // negative if a minimum added it
	bounds attributes.Bounds // when the amount last changed
}

func (e *Entity) cutOf(attr rules.AttrID) *cut {
	return Find(e.book.cuts, func(c *cut) bool { return c.attr == attr })
}

func (e *Entity) forgetCuts() { e.book.cuts = e.book.cuts[:0] }

// rebound holds a base value to its bounds as they are now.
func (w *World) rebound(e *Entity, attr rules.AttrID) {
	a, earlier := &e.Attrs[attr], e.cutOf(attr)
	c := cmp.Or(earlier, &cut{attr: attr})
	bounds := w.baseBounds(e, attr, min(a.Base, a.Base.Add(c.amount)))
	eased := attributes.Bounds{Min: min(bounds.Min.Sub(c.bounds.Min), 0), Max: max(bounds.Max.Sub(c.bounds.Max), 0)}
	wanted := a.Base.Add(eased.Clamp(c.amount))
	base := bounds.Clamp(wanted)
	if base == a.Base {
		return
	}
	note(w, Rebased{e, attr, wanted, bounds})
	c.amount, c.bounds = c.amount.Add(a.Base.Sub(base)), bounds
	if earlier == nil {
		e.book.cuts = append(e.book.cuts, *c)
	}
	a.Base = base
}

// recompute sets e's current values, and reports whether one changed that a live magnitude may read.
func (w *World) recompute(e *Entity) (followed bool) {
	sums := w.aggregate(e)
	for _, id := range w.Rules.AttrOrder {
		if !w.Has(e, id) {
			continue
		}
		a, bounds := &e.Attrs[id], w.bounds(e, id)
		if bounds.Clamp(a.Base) != a.Base || len(e.book.cuts) > 0 {
			w.rebound(e, id)
		}
		old := a.Current
		a.Current = bounds.Clamp(sums[id].Result(a.Base))
		if a.Current == old {
			continue
		}
		followed = followed || w.Rules.Attributes[id].Followed
		w.Emit(Event{Kind: AttributeChanged, Entity: e.ID, Def: int32(id), Key: Key{Activation: w.op.actor}, Value: a.Current, Old: old})
		if id == w.Rules.Life && w.mode != Derive {
			w.op.mortal = append(w.op.mortal, e)
		}
		if id == w.Rules.Speed && w.mode == Authority {
			w.changeSpeed(e, old)
		}
	}
	return followed
}
