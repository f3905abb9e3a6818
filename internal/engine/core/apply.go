package core

import (
	"cmp"
	"slices"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
)

// apply applies an effect under s.key. A refusal changes nothing.
func (w *World) apply(s *scope, id rules.EffectID, tied bool, e *Entity) Reason {
	defer enterSpan(w, Applying{s.key, id, s.level, e})()
	def := &w.Rules.Effects[id]
	fx := Effect{Def: id, Key: s.key, Level: s.level, Stacks: 1, Start: w.Tick, Tied: tied, Stay: w.tiedStay(s), Team: s.team}
	ev := Event{Kind: EffectApplied, Entity: e.ID, Other: s.key.Entity, Def: int32(id), Key: s.key, Position: e.Position}

	reason := w.admit(s, id, e)
	if reason == OK {
		ev.Critical, reason = w.resolve(s, &fx, e)
	}
	held := w.StackOf(e, &fx)
	full := reason == OK && held != nil && held.Stacks >= def.Stacking.Limit
	if full && def.Stacking.RefuseAtLimit {
		reason = StackLimit
	}
	if reason == OK && w.takesRoom(e, &fx, held) && !w.hasRoom(e) {
		reason = StackLimit
	}
	w.op.instigator = s.key.Entity

	switch reason {
	case OK:
		earlier := len(w.op.lapsed)
		w.land(s, &fx, held, e, &ev)
		w.follow(s, def.OnApply, e)
		if !w.doomed(e) { // or else its death is part of what ended the lenders
			w.op.lapsed = w.op.lapsed[:earlier]
		}
	case unsure:
		w.doubter(s.source, firm).application(id, e)
	default:
		ev.Kind, ev.Reason = EffectRefused, reason
		w.Emit(ev)
	}
	if full {
		w.follow(s, def.OnOverflow, e)
	}
	return reason
}

func (w *World) admit(s *scope, id rules.EffectID, e *Entity) Reason {
	def := &w.Rules.Effects[id]
	switch {
	case w.doubtsApplication(s.source, id, e):
		return unsure
	case e.Dead && s.source != e && !revives(def):
		return BadTarget
	case w.immune(e, def, s):
		return Immune
	case !e.meets(&def.Application), e.removes(def):
		return TargetTags
	case s.failure != OK:
		return s.failure
	}
	if reason := w.admitConditions(s, def, e); reason != OK {
		return reason
	}
	return w.tryChance(def.Chance, s, e, ForChance)
}

// revives reports whether an effect is meant for the dead.
func revives(def *rules.Effect) bool { return slices.Contains(def.Application.All, rules.TagDead) }

func (w *World) immune(e *Entity, incoming *rules.Effect, s *scope) bool {
	for _, i := range w.effectsIn(e, immunizing) {
		def := &w.Rules.Effects[e.Effects[i].Def]
		if e.Effects[i].Active() && (w.matches(incoming, def.ImmuneTo) || w.sourceHasAny(s, def.ImmuneSources)) {
			return true
		}
	}
	return false
}

func (w *World) matches(def *rules.Effect, queries []rules.TagID) bool {
	return w.Rules.AnyIs(def.Tags, queries) || w.Rules.AnyIs(def.Grants, queries)
}

// resolve works out every number of an application.
func (w *World) resolve(s *scope, fx *Effect, e *Entity) (critical bool, reason Reason) {
	def := &w.Rules.Effects[fx.Def]
	critical, multiplier, reason := w.rollCritical(s, &def.Critical, e)
	if reason != OK {
		return false, reason
	}
	for i := range def.Modifiers {
		m := &def.Modifiers[i]
		if !w.Has(e, m.Attr) {
			continue
		}
		s.live = m.Live
		fx.Magnitudes[i], reason = w.evalModifier(def, i, s, e)
		s.live = false
		if reason != OK {
			return false, reason
		}
		// A lasting effect would lose the multiplier when it next reads a live magnitude.
		readAgain := m.Live && def.Lifetime != rules.Instant
		if critical && m.Op == attributes.Add && !readAgain {
			fx.Magnitudes[i] = fx.Magnitudes[i].Mul(multiplier)
		}
	}
	if def.Lifetime == rules.Timed {
		fx.Length, reason = w.evalTicks(def.Duration, s, e, ForDuration)
		if reason != OK {
			return false, reason
		}
		fx.Length = max(fx.Length, 1)
		fx.End = w.Tick + fx.Length
	}
	if def.Period > 0 {
		fx.Next, fx.Lag = def.Period.After(w.Tick, 0)
	}
	if def.KeepsValues() {
		fx.Values = s.values
	}
	if reason := w.probeSideEffects(def, s, e); reason != OK {
		return false, reason
	}
	w.capture(s, fx)
	fx.Shield, reason = w.eval(def.Shield.Amount, s, e, ForShield)
	fx.Shield = max(fx.Shield, 0)
	if def.Stacking.Group != rules.NoStacking {
		fx.StackShield = fx.Shield
	}
	return critical, reason
}

func (w *World) evalModifier(def *rules.Effect, index int, s *scope, e *Entity) (Value, Reason) {
	m := &def.Modifiers[index]
	v, reason := w.eval(m.Magnitude, s, e, ForModifier+Salt(index))
	if reason == OK && m.Op == attributes.Divide && v == 0 {
		return 0, DividedByZero
	}
	return v, reason
}

// probeSideEffects finds a formula that would fail when it is too late to refuse the effect.
func (w *World) probeSideEffects(def *rules.Effect, s *scope, e *Entity) Reason {
	reason := w.probe(def.Lifesteal.Share, s, e, ForLifesteal)
	for i := 0; i < len(def.Cooldowns) && reason == OK; i++ {
		change, salt := &def.Cooldowns[i], ForCooldown+Salt(2*i)
		reason = cmp.Or(w.probe(change.Ticks, s, e, salt), w.probe(change.Share, s, e, salt+1))
	}
	return reason
}

func (w *World) rollCritical(s *scope, c *rules.Critical, e *Entity) (hit bool, multiplier Value, reason Reason) {
	chance, reason := w.eval(c.Chance, s, e, ForCritical)
	switch {
	case reason != OK || chance <= 0:
		return false, 0, reason
	case chance >= attributes.One:
	case w.mode != Authority:
		return false, 0, unsure
	case !w.lucky(s.key, ForCritical, chance):
		return false, 0, OK
	}
	multiplier, reason = w.eval(c.Multiplier, s, e, ForCritical+1)
	return true, multiplier, reason
}

// land carries out an accepted application.
func (w *World) land(s *scope, fx, held *Effect, e *Entity, ev *Event) {
	def := &w.Rules.Effects[fx.Def]
	ev.Value = fx.Magnitudes[0]
	ev.Measure(def)
	fresh := true // the period starts over
	switch {
	case def.Lifetime == rules.Instant:
		ev.Value = w.execute(s, fx, e)
	case held != nil:
		w.restack(held, fx, e)
		fresh = !def.Stacking.KeepPeriod
	default:
		held = w.addEffect(e, fx)
	}
	w.Emit(*ev)
	for i := 0; len(def.Dispels) > 0 && i < len(e.Effects); i++ {
		if other := &e.Effects[i]; other != held && !other.Gone && w.matches(&w.Rules.Effects[other.Def], def.Dispels) {
			w.noteLapse(e, other)
			w.removeEffect(e, other)
		}
	}
	switch {
	case def.Lifetime == rules.Instant:
		for _, tag := range def.Grants {
			w.announce(e, tag, s.key.Entity, ev)
		}
		w.sideEffects(s, def, e, ev)
	case def.Period == 0:
		w.sideEffects(s, def, e, ev)
	case def.ExecuteOnApply && fresh && held.Active():
		w.executePeriodic(e, held)
	}
	w.settle()
}

// follow runs an effect's own actions, with its carrier as the target.
func (w *World) follow(s *scope, actions []rules.ActionID, e *Entity) {
	if len(actions) == 0 {
		return
	}
	next := *s
	next.failure = OK
	next.key.Occurrence = s.key.nested(0)
	next.retarget(e)
	next.aimed = e != s.source
	w.runActions(&next, actions)
}
