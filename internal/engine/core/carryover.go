package core

import (
	"slices"

	"github.com/gasmirror/gasmirror/internal/engine/rules"
)

// A carryover is what an entity that left passes to the one in which its player returns, so that
// leaving undoes nothing. It is an entity as of tick 0: each of its ticks is a time that remains.

// Carryover returns e's place, death, base values, shares, learned abilities, cooldowns, charges and timed effects.
func (w *World) Carryover(e *Entity) *Entity {
	e.book.carriesOver = true
	c := w.Blank(e.ID, e.Unit, false)
	c.Pose, c.Dead, c.RespawnAt = e.Pose, e.Dead, e.RespawnAt
	if e.Motion.End != 0 {
		c.Position = e.Motion.To
	}
	for id := range e.Attrs {
		c.Attrs[id].Base = e.Attrs[id].Base
	}
	c.Private.Shares = w.shares(e)
	c.Places = slices.Clone(e.Places)
	c.Grants = w.learned(e)
	c.Cooldowns = slices.Clone(e.Cooldowns)
	c.Charges = slices.Clone(e.Charges)
	for _, fx := range e.Effects {
		if !fx.Gone && fx.End != 0 && fx.holder() == (Activation{}) {
			fx.Start, fx.End = 0, fx.End-w.Tick
			fx.Next = max(fx.Next-w.Tick, 0)
			c.Effects = append(c.Effects, fx)
		}
	}
	Age(c, w.Tick)
	return c
}

// Age lets a carryover's cooldowns, charges and respawn run on. Its effects stand still, or leaving would dodge a poison.
func Age(c *Entity, ticks Tick) {
	if c.RespawnAt != 0 {
		c.RespawnAt = max(c.RespawnAt-ticks, 1)
	}
	c.Cooldowns = sweep(c.Cooldowns, func(cd *Cooldown) bool {
		cd.End -= ticks
		return cd.End <= 0
	})
	c.Charges = sweep(c.Charges, func(charges *Charges) bool {
		charges.Refill(ticks)
		charges.Next -= ticks
		return charges.Spent == 0
	})
}

// carryOver gives a new entity, whose own effects are on, what an earlier one left.
func (w *World) carryOver(e, c *Entity) {
	e.Places = slices.Clone(c.Places)
	for _, cd := range c.Cooldowns {
		if i, running := e.CooldownIndex(cd.Tag); !running {
			cd.End += w.Tick
			e.Cooldowns = slices.Insert(e.Cooldowns, i, cd)
			w.countQuietly(e, 1, cd.Tag)
		}
	}
	for _, charges := range c.Charges {
		if i, spent := e.ChargesIndex(charges.Ability); !spent {
			charges.Next += w.Tick
			e.Charges = slices.Insert(e.Charges, i, charges)
		}
	}
	if c.Dead {
		e.Dead = true
		w.countQuietly(e, 1, rules.TagDead) // its triggers fired when it died
		w.dropAuras(e)
		if c.RespawnAt != 0 {
			e.RespawnAt = w.Tick + c.RespawnAt
		}
	}
	for i, fx := range c.Effects {
		w.carryEffect(e, fx, c.ID, uint64(i))
	}
	w.touchLive(e)
	e.book.retest = true
	w.settle()
	w.carryPools(e, c)
}

func (w *World) carryEffect(e *Entity, fx Effect, formerID EntityID, index uint64) {
	fx.Key.Target = e.ID
	if fx.Key.Entity == formerID {
		fx.Key.Activation = Activation{Entity: e.ID, Seq: ServerSeq | causedSeq | index}
	}
	fx.Start, fx.End = w.Tick, w.Tick+fx.End
	if fx.Next != 0 {
		fx.Next += w.Tick
	}
	if w.StackOf(e, &fx) == nil && w.hasRoom(e) {
		w.addEffect(e, &fx)
	}
}
