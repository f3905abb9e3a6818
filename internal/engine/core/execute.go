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
		if !w.Has(e, m.Attr) || life && e.Dead && !revives(def) {
			continue
		}
		amount := m.Op.Stack(fx.Magnitudes[i], fx.Stacks)
		if w.Tracer != nil {
			w.Tracer.Note(w, Modifying{i, fx.Stacks, fx.Magnitudes[i], amount})
		}
		if m.Op == attributes.Add && amount < 0 {
			amount = w.absorb(e, m.Attr, def, amount.Neg()).Neg()
		}
		base := e.Attrs[m.Attr].Base
		w.setBase(e, m.Attr, m.Op.Execute(base, amount))
		if life && e.Attrs[m.Attr].Base < base && w.mode == Authority {
			e.book.hurtBy = s.key
			w.op.mortal = append(w.op.mortal, e) // so that reap forgets the blow, even if it left no mark
		}
	}
	if e.Dead && w.mode == Authority && revives(def) && e.Attrs[w.Rules.Life].Base > 0 {
		w.revive(e)
	}
	return first.Base.Sub(before)
}

// absorb spends e's shields, oldest first, and returns the loss that gets through.
func (w *World) absorb(e *Entity, attr rules.AttrID, incoming *rules.Effect, loss Value) Value {
	for i := 0; i < len(e.Effects) && loss > 0; i++ {
		fx := &e.Effects[i]
		shield := &w.Rules.Effects[fx.Def].Shield
		if !fx.Active() || len(shield.Amount) == 0 || shield.Attr != attr {
			continue
		}
		if len(shield.Only) > 0 && !w.Rules.AnyIs(incoming.Tags, shield.Only) {
			continue
		}
		taken := min(fx.Shield, loss)
		if w.Tracer != nil {
			w.Tracer.Note(w, Absorbed{Instance{e, fx}, taken})
		}
		loss -= taken
		if fx.Shield -= taken; fx.Shield == 0 {
			w.removeEffect(e, fx)
		}
	}
	return loss
}

// executePeriodic counts an execution even if it cannot run, so that later ones keep their numbers.
func (w *World) executePeriodic(e *Entity, fx *Effect) {
	def := &w.Rules.Effects[fx.Def]
	fx.Executions++
	if w.Tracer != nil {
		defer w.Tracer.Enter(w, Executing{e, fx})()
	}
	if e.Dead || w.mode != Authority && (def.Opaque || w.doomed(e)) {
		return
	}
	if def.Opaque {
		w.refreshEffect(e, fx, true)
	}
	s := w.scopeOf(e, fx)
	ev := w.EffectEvent(EffectExecuted, e, fx)
	ev.ID = Mix(ev.ID, uint64(fx.Origin), uint64(fx.Executions))
	if ev.Value = w.execute(&s, fx, e); len(def.Modifiers) > 0 {
		ev.Attr, ev.Measured = def.Modifiers[0].Attr, true
	}
	w.Emit(ev)
	w.sideEffects(&s, def, e, &ev)
}

// sideEffects does what follows an execution or application, which ev describes.
func (w *World) sideEffects(s *scope, def *rules.Effect, e *Entity, ev *Event) {
	for i := range def.Cooldowns {
		w.shortenCooldowns(s, e, &def.Cooldowns[i], saltCooldown+salt(2*i))
	}
	if !def.Contributes() && ev.Value < 0 {
		w.steal(s, &def.Lifesteal, e, ev.Value.Neg())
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

func (w *World) steal(s *scope, steal *rules.Lifesteal, victim *Entity, taken Value) {
	thief := s.source
	if len(steal.Share) == 0 || thief == nil || thief == victim || thief.Dead || !w.drives(thief) || !w.Has(thief, steal.Attr) {
		return
	}
	share, reason := w.eval(steal.Share, s, victim, saltLifesteal)
	if reason == unsure {
		thief.Attrs[steal.Attr].unsure = true
	}
	if reason == OK {
		w.setBase(thief, steal.Attr, thief.Attrs[steal.Attr].Base.Add(taken.Mul(share)))
	}
}

// announce sends a gameplay event with the key and magnitude of what cause describes.
func (w *World) announce(e *Entity, tag rules.TagID, other EntityID, cause *Event) {
	if w.mode == Derive {
		return
	}
	ev := *cause
	ev.Kind, ev.Entity, ev.Other, ev.Def = Signal, e.ID, other, int32(tag)
	ev.Value, ev.Position = cause.Value.Abs(), e.Position
	w.signal(e, &ev)
}
