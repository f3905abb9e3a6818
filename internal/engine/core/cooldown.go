package core

import (
	"cmp"
	"slices"

	"github.com/gasmirror/gasmirror/cooldowns"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
)

func (e *Entity) CooldownIndex(tag rules.TagID) (int, bool) {
	return slices.BinarySearchFunc(e.Cooldowns, tag, func(cd Cooldown, tag rules.TagID) int { return cmp.Compare(cd.Tag, tag) })
}

func (e *Entity) ChargesIndex(ability rules.AbilityID) (int, bool) {
	return slices.BinarySearchFunc(e.Charges, ability, func(c Charges, id rules.AbilityID) int { return cmp.Compare(c.Ability, id) })
}

// CooldownOf returns the zero value when the tag is not cooling down.
func (e *Entity) CooldownOf(tag rules.TagID) cooldowns.Cooldown {
	if i, ok := e.CooldownIndex(tag); ok {
		return e.Cooldowns[i].Cooldown
	}
	return cooldowns.Cooldown{}
}

// ChargesOf returns the zero value when none is spent.
func (e *Entity) ChargesOf(ability rules.AbilityID) cooldowns.Charges {
	if i, ok := e.ChargesIndex(ability); ok {
		return e.Charges[i].Charges
	}
	return cooldowns.Charges{}
}

// wait returns how long until cooldowns and charges let an ability run, and which holds it first.
func (w *World) wait(e *Entity, ability rules.AbilityID) (Tick, Reason) {
	def := &w.Rules.Abilities[ability]
	var cooling, refilling Tick
	for i := range def.Cooldowns {
		cooling = max(cooling, e.CooldownOf(def.Cooldowns[i].Tag).Wait(w.Tick, def.Tolerance))
	}
	if def.Charges > 0 {
		refilling = w.refillWait(e, ability)
	}
	switch {
	case cooling > 0:
		return max(cooling, refilling), OnCooldown
	case refilling > 0:
		return refilling, NoCharges
	}
	return 0, OK
}

// startCooldowns leaves out those whose length it cannot work out.
func (w *World) startCooldowns(s *scope, ability rules.AbilityID) {
	e, def := s.source, &w.Rules.Abilities[ability]
	w.mark(e)
	for n, cd := range def.Cooldowns {
		length, reason := w.evalTicks(cd.Duration, s, w.firstTarget(s), ForCooldown+Salt(n))
		if reason != OK || length <= 0 {
			w.skipCooldown(s, cd.Tag, reason)
			continue
		}
		i, running := e.CooldownIndex(cd.Tag)
		if !running {
			e.Cooldowns = slices.Insert(e.Cooldowns, i, Cooldown{Tag: cd.Tag})
			w.count(e, 1, cd.Tag)
		}
		e.Cooldowns[i].Start(w.Tick, length)
	}
	if def.Charges == 0 {
		return
	}
	length, reason := w.evalTicks(def.Refill, s, w.firstTarget(s), forRefill)
	if reason != OK {
		w.skipCooldown(s, def.ChargeTag, reason)
		return
	}
	i, spent := e.ChargesIndex(ability)
	if !spent {
		e.Charges = slices.Insert(e.Charges, i, Charges{Ability: ability})
	}
	e.Charges[i].Spend(w.Tick, length)
}

const forRefill = ForCooldown + rules.MaxCosts

func (w *World) skipCooldown(s *scope, tag rules.TagID, reason Reason) {
	if reason == unsure {
		w.doubter(s.source, firm).cooldown(tag)
	}
	w.reportFailure(reason, s, s.source)
}

// probeCooldowns finds a cooldown or refill that would have no length.
func (w *World) probeCooldowns(s *scope, def *rules.Ability) Reason {
	for n := range def.Cooldowns {
		if reason := w.probe(def.Cooldowns[n].Duration, s, w.firstTarget(s), ForCooldown+Salt(n)); reason != OK {
			return reason
		}
	}
	return w.probe(def.Refill, s, w.firstTarget(s), forRefill)
}

func (w *World) shortenCooldowns(s *scope, e *Entity, change *rules.CooldownChange, salt Salt) {
	defer enterSpan(w, Shortening{e, change.Tag})()
	ticks, reason := w.evalTicks(change.Ticks, s, e, salt)
	share, shareReason := w.eval(change.Share, s, e, salt+1)
	reason = cmp.Or(reason, shareReason)
	if reason == unsure {
		w.doubter(s.source, firm).add(e, doubtReduction, int32(change.Tag))
	}
	if reason != OK {
		w.reportFailure(reason, s, e)
		return
	}
	by := func(end Tick) Tick {
		part := Tick(Value(end - w.Tick).Mul(share))
		return max(ticks+min(max(part, -rules.MaxTicks), rules.MaxTicks), end-w.Tick-rules.MaxTicks)
	}
	for i := range e.Cooldowns {
		if cd := &e.Cooldowns[i]; w.Rules.Is(cd.Tag, change.Tag) {
			cd.Shorten(w.Tick, by(cd.End))
		}
	}
	for i := range e.Charges {
		if c := &e.Charges[i]; w.Rules.Is(w.Rules.Abilities[c.Ability].ChargeTag, change.Tag) {
			c.Shorten(w.Tick, by(c.Next))
		}
	}
	w.mark(e)
	w.expireCooldowns(e)
}

func (w *World) expireCooldowns(e *Entity) {
	e.Cooldowns = sweep(e.Cooldowns, func(cd *Cooldown) bool {
		if cd.End > w.Tick {
			return false
		}
		w.count(e, -1, cd.Tag)
		return true
	})
	e.Charges = sweep(e.Charges, func(c *Charges) bool {
		c.Refill(w.Tick)
		return c.Spent == 0
	})
}
