package core

import (
	"math/big"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
)

// Share is how full a pool is. A player who changes its unit keeps that, and not the amount.
type Share struct {
	Attr   rules.AttrID `state:"key"`
	Amount Value        `fact:""`
	Of     Value        `fact:"out of"` // above 0
}

// scaled returns the same share of another capacity. It rounds down, so that changing back and forth gains nothing,
// but not to 0, which may be death.
func (s Share) scaled(capacity Value) Value {
	amount := big.NewInt(int64(s.Amount))
	amount.Mul(amount, big.NewInt(int64(capacity)))
	amount.Quo(amount, big.NewInt(int64(s.Of)))
	switch {
	case !amount.IsInt64():
		return s.Amount
	case s.Amount > 0:
		return max(Value(amount.Int64()), 1)
	}
	return Value(amount.Int64())
}

// capacity returns e's maximum of an attribute, or with none its starting value. It is not above 0 if e has no use for it.
func (w *World) capacity(e *Entity, attr rules.AttrID) Value {
	start := Find(w.Rules.Units[e.Unit].Attributes, func(s *rules.Start) bool { return s.Attr == attr })
	if start == nil {
		return 0
	}
	if most := w.bounds(e, attr).Max; most != attributes.MaxValue {
		return most
	}
	return start.Value
}

// shares returns those of e's pools, and those that it keeps for earlier units. Every bound comes before what it bounds.
func (w *World) shares(e *Entity) (shares []Share) {
	for _, attr := range w.Rules.AttrOrder {
		kept := Find(e.Private.Shares, func(s *Share) bool { return s.Attr == attr })
		switch capacity := w.capacity(e, attr); {
		case capacity > 0 && w.isPool(attr) && !w.describesUnit(attr):
			shares = append(shares, Share{Attr: attr, Amount: e.Attrs[attr].Base, Of: capacity})
		case kept != nil:
			shares = append(shares, *kept)
		}
	}
	return shares
}

// carryPools fills a new entity's pools as a carryover says.
func (w *World) carryPools(e, c *Entity) {
	sameUnit := e.Unit == c.Unit
	for _, attr := range w.Rules.AttrOrder {
		if sameUnit && w.Has(e, attr) && w.lasts(attr) {
			w.setBase(e, attr, c.Attrs[attr].Base)
		}
	}
	for _, share := range c.Private.Shares {
		switch capacity := w.capacity(e, share.Attr); {
		case capacity <= 0:
			// Otherwise a turn as a unit with no mana would refill it.
			e.Private.Shares = append(e.Private.Shares, share)
		case !sameUnit:
			w.setBase(e, share.Attr, share.scaled(capacity))
		}
	}
}

// lasts reports whether play itself changes an attribute. The others start afresh, since Go code may add to them each
// time that a player joins.
func (w *World) lasts(attr rules.AttrID) bool {
	return w.isPool(attr) || w.Rules.IsSpent(attr) || w.Rules.IsEarned(attr)
}

// isPool reports whether an attribute is used up in play, as Health and Mana are.
func (w *World) isPool(attr rules.AttrID) bool {
	def := &w.Rules.Attributes[attr]
	return w.restores(attr) || len(def.MaxOf) > 0 || def.Bounds.Max != attributes.MaxValue
}

// describesUnit reports whether an attribute's maximum is only a cap on a number in which units differ, as Armor's may
// be. Another unit then has its own.
func (w *World) describesUnit(attr rules.AttrID) bool {
	r := w.Rules
	hasOwnMaximum := len(r.Attributes[attr].MaxOf) > 0
	usedUp := w.restores(attr) || r.IsSpent(attr) || hasOwnMaximum && r.IsExecutedOn(attr)
	return !usedUp && len(r.StartingValues(attr)) > 1
}
