package core

import (
	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
)

const one = attributes.One

// execute runs an effect's modifiers on base values, and returns the change to
// the first one's attribute.
func (w *World) execute(s *scope, fx *Effect, e *Entity) Value {
	def := &w.Rules.Effects[fx.Def]
	if len(def.Modifiers) == 0 {
		return 0
	}
	first := &e.Attrs[def.Modifiers[0].Attr]
	before := first.Base
	for _, i := range def.Order {
		m := &def.Modifiers[i]
		life := m.Attr == w.Rules.Life
		if w.blindTo(e, m.Attr) {
			w.doubter(s.source, faint).change(e, m.Attr)
		}
		staysDead := life && e.Dead && !revives(def)
		if !w.Has(e, m.Attr) || staysDead {
			continue
		}
		amount := m.Op.Stack(fx.Magnitudes[i], fx.Stacks)
		note(w, Modifying{i, fx.Stacks, fx.Magnitudes[i], amount})
		if m.Op == attributes.Add && amount < 0 {
			amount = w.absorb(e, m.Attr, def, amount.Neg()).Neg()
		}
		if c := e.cutOf(m.Attr); c != nil && m.Op == attributes.Override {
			c.amount = 0
		}
		base := e.Attrs[m.Attr].Base
		w.setBase(e, m.Attr, m.Op.Execute(base, amount))
		if life && e.Attrs[m.Attr].Base < base && w.mode == Authority {
			e.book.hurtBy = s.key
			w.op.mortal = append(w.op.mortal, e) // so that reap forgets the blow, even if it left no mark
		}
	}
	mayRevive := e.Dead && w.mode == Authority && revives(def)
	if mayRevive && e.Attrs[w.Rules.Life].Base > 0 {
		w.revive(e)
	}
	return first.Base.Sub(before)
}

// absorb spends e's shields, oldest first, and returns the loss that gets through.
func (w *World) absorb(e *Entity, attr rules.AttrID, incoming *rules.Effect, loss Value) Value {
	for _, i := range w.effectsIn(e, shielding) {
		if loss == 0 {
			break
		}
		fx := &e.Effects[i]
		shield := &w.Rules.Effects[fx.Def].Shield
		stops := len(shield.Only) == 0 || w.Rules.AnyIs(incoming.Tags, shield.Only)
		if !fx.Active() || len(shield.Amount) == 0 || shield.Attr != attr || !stops {
			continue
		}
		taken := min(fx.Shield, loss)
		note(w, Absorbed{Instance{e, fx}, taken})
		loss -= taken
		fx.Shield -= taken
		if fx.Shield == 0 {
			w.noteLapse(e, fx)
			w.removeEffect(e, fx)
		}
	}
	return loss
}

// executePeriodic counts an execution even if it cannot run, so that later ones keep their numbers.
func (w *World) executePeriodic(e *Entity, fx *Effect) {
	def := &w.Rules.Effects[fx.Def]
	fx.Executions++
	defer enterSpan(w, Executing{e, fx})()
	takenForDead := w.mode != Authority && w.doomed(e)
	if e.Dead || takenForDead || w.exhausted(e) {
		return
	}
	opaque := w.mode != Authority && def.Opaque
	if opaque || w.doubts(e, doubtEffect, int32(fx.Def), firm) || w.doubtsModifiers(e, def) {
		w.doubter(w.sourceOf(e, fx), faint).execution(def, e)
		return
	}
	if def.Live {
		w.refreshEffect(e, fx, true)
	}
	s := w.scopeOf(e, fx)
	ev := w.EffectEvent(EffectExecuted, e, fx)
	ev.ID = Mix(ev.ID, uint64(fx.Origin), uint64(fx.Executions))
	ev.Value = w.execute(&s, fx, e)
	ev.Measure(def)
	w.Emit(ev)
	w.sideEffects(&s, def, e, &ev)
}

// sideEffects does what follows an execution or application, which ev describes.
func (w *World) sideEffects(s *scope, def *rules.Effect, e *Entity, ev *Event) {
	for i := range def.Cooldowns {
		w.shortenCooldowns(s, e, &def.Cooldowns[i], ForCooldown+Salt(2*i))
	}
	if !def.Contributes() {
		w.steal(s, &def.Lifesteal, e, ev)
	}
	for _, signal := range def.Signals {
		switch {
		case !signal.ToSource:
			w.announce(e, signal.Tag, s.key.Entity, ev)
		case s.source != nil:
			w.announce(s.source, signal.Tag, e.ID, ev)
		}
	}
}

// steal gives the source its share of the loss that ev describes.
func (w *World) steal(s *scope, steal *rules.Lifesteal, victim *Entity, ev *Event) {
	thief := s.source
	canGain := thief != nil && thief != victim && !thief.Dead
	if len(steal.Share) == 0 || !canGain || !w.Has(thief, steal.Attr) {
		return
	}
	blind := w.blindTo(victim, ev.Attr)
	if ev.Value >= 0 && !blind {
		return
	}
	share, reason := w.eval(steal.Share, s, victim, ForLifesteal)
	switch {
	case reason == unsure || blind || !w.drives(thief) || w.DoubtsValue(thief, steal.Attr):
		w.doubter(thief, faint).value(thief, steal.Attr, doubtValue)
	case reason == OK:
		w.setBase(thief, steal.Attr, thief.Attrs[steal.Attr].Base.Add(ev.Value.Neg().Mul(share)))
	default:
		w.reportFailure(reason, s, victim)
	}
}

// announce sends a gameplay event with the key and magnitude of what cause describes.
func (w *World) announce(e *Entity, tag rules.TagID, other EntityID, cause *Event) {
	if w.mode == Derive {
		return
	}
	ev := *cause
	ev.Secrecy = w.changeSecrecy(cause, e.ID)
	ev.Kind, ev.Def = Signal, int32(tag)
	ev.Entity, ev.Other = e.ID, other
	ev.Value, ev.Position = cause.Value.Abs(), e.Position
	w.signal(e, &ev)
}
