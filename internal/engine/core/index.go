package core

import (
	"slices"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
)

// role is a reason to look at an effect that is not itself being run.
type role uint8

const (
	contributing role = iota // to current values
	shielding
	immunizing
	lending
	conditional // on tags or a formula
	following   // live, into current values
	stacking
	taunting
	veiling // or revealing
	tracked // by its source
	roles
)

func (r role) playedBy(def *rules.Effect, fx *Effect) bool {
	switch r {
	case contributing:
		return def.Contributes() && len(def.Modifiers) > 0
	case shielding:
		return len(def.Shield.Amount) > 0
	case immunizing:
		return len(def.ImmuneTo)+len(def.ImmuneSources) > 0
	case lending:
		return len(def.Abilities) > 0
	case conditional:
		return !def.Ongoing.Empty() || !def.Removal.Empty()
	case following:
		return def.Live && def.Contributes()
	case taunting:
		return def.Taunt
	case veiling:
		return def.Stealth || def.Reveal
	case stacking:
		return def.Stacking.Group != rules.NoStacking
	}
	return def.Follows() || fx.Tied || stacking.playedBy(def, fx) // a stack may come to be tied
}

// effectIndex sorts a long list of effects by role, so that running each does not mean reading all the others.
type effectIndex struct {
	byRole  [roles][]int32
	covered int // effects
	sums    []attributes.Aggregator
	summed  int // contributing effects
}

// shortList is every place in a list that gets no index, which would make a typical entity nearly a third larger.
var shortList = [...]int32{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15}

// effectsIn returns, in order, the places of e's effects that play a role, and perhaps of others.
func (w *World) effectsIn(e *Entity, r role) []int32 {
	if len(e.Effects) <= len(shortList) {
		return shortList[:len(e.Effects)]
	}
	if e.book.index == nil {
		e.book.index = &effectIndex{}
	}
	x := e.book.index
	for ; x.covered < len(e.Effects); x.covered++ {
		fx := &e.Effects[x.covered]
		for r := range roles {
			if r.playedBy(&w.Rules.Effects[fx.Def], fx) {
				x.byRole[r] = append(x.byRole[r], int32(x.covered))
			}
		}
	}
	return x.byRole[r]
}

// reset must follow any change to the list but an append.
func (x *effectIndex) reset() {
	if x == nil {
		return
	}
	x.covered, x.summed = 0, 0
	for r := range x.byRole {
		x.byRole[r] = x.byRole[r][:0]
	}
}

// effectChanged must follow a change to whether an instance is active, or to its stacks or magnitudes.
func (w *World) effectChanged(e *Entity, fx *Effect) {
	if x := e.book.index; x != nil && contributing.playedBy(&w.Rules.Effects[fx.Def], fx) {
		x.summed = 0
	}
}

// aggregate returns e's modifiers by attribute. They are valid until the next call.
func (w *World) aggregate(e *Entity) []attributes.Aggregator {
	places := w.effectsIn(e, contributing)
	sums, summed := w.sums, 0
	if x := e.book.index; len(e.Effects) > len(shortList) {
		x.sums = slices.Grow(x.sums[:0], len(sums))[:len(sums)]
		sums, summed = x.sums, x.summed
		x.summed = len(places)
	}
	if summed == 0 {
		clear(sums)
	}
	for _, i := range places[summed:] {
		fx := &e.Effects[i]
		def := &w.Rules.Effects[fx.Def]
		if !fx.Active() || !def.Contributes() {
			continue
		}
		for j := range def.Modifiers {
			m := &def.Modifiers[j]
			sums[m.Attr].Include(m.Op, m.Op.Stack(fx.Magnitudes[j], fx.Stacks))
		}
	}
	return sums
}
