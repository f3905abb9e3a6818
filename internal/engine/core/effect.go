package core

import (
	"cmp"

	"github.com/gasmirror/gasmirror/internal/engine/rules"
)

// EffectIdentity names an instance for as long as it lasts, whoever stacks onto it.
func (w *World) EffectIdentity(fx *Effect) uint64 {
	id := Mix(uint64(fx.Def), uint64(fx.Key.Target))
	switch w.Rules.Effects[fx.Def].Stacking.Group {
	case rules.ByTarget:
		return id
	case rules.BySource:
		return Mix(id, uint64(fx.Key.Entity))
	}
	return Mix(id, fx.Key.Hash())
}

// OriginOf returns the Origin of a new instance. Only the executions of a stack need one.
func (w *World) OriginOf(fx *Effect) uint32 {
	if def := &w.Rules.Effects[fx.Def]; def.Period == 0 || def.Stacking.Group == rules.NoStacking {
		return 0
	}
	return uint32(fx.Key.Hash())
}

func (w *World) EffectEvent(kind EventKind, e *Entity, fx *Effect) Event {
	return Event{
		Kind: kind, Entity: e.ID, Other: fx.Key.Entity, Def: int32(fx.Def), Key: fx.Key,
		ID: w.EffectIdentity(fx), Position: e.Position,
	}
}

// addEffect returns the new instance, which is valid until the next is added.
func (w *World) addEffect(e *Entity, fx *Effect) *Effect {
	e.Effects = append(e.Effects, *fx)
	added := &e.Effects[len(e.Effects)-1]
	added.Inhibited, added.Origin = true, w.OriginOf(added)
	w.Emit(w.EffectEvent(EffectAdded, e, added))
	if met, _ := w.effectMeets(e, added, &w.Rules.Effects[fx.Def].Ongoing); met {
		w.setActive(e, added, true)
	}
	w.trackEffect(e, added)
	w.stacksChanged(e, added)
	w.countEffects(e)
	w.touch(e)
	e.book.refresh = e.book.refresh || w.Rules.Effects[fx.Def].Live
	return added
}

func (w *World) removeEffect(e *Entity, fx *Effect) {
	if !fx.Inhibited {
		w.setActive(e, fx, false)
	}
	fx.Gone = true
	e.book.ended++
	w.countEffects(e)
	w.dropParts(e, fx)
	w.stacksChanged(e, fx)
	w.Emit(w.EffectEvent(EffectRemoved, e, fx))
	w.touch(e)
}

// setActive gives or takes the tags and abilities of an instance.
func (w *World) setActive(e *Entity, fx *Effect, active bool) {
	def := &w.Rules.Effects[fx.Def]
	if active {
		w.reportLent(e, def, AbilityGranted)
		fx.Inhibited = false
		w.count(e, 1, def.Grants...)
	} else {
		earlier := len(w.op.lapsed)
		w.noteLapse(e, fx)
		fx.Inhibited = true
		w.effectChanged(e, fx)
		w.reportLent(e, def, AbilityRevoked)
		w.count(e, -1, def.Grants...)
		w.op.lapsed = w.op.lapsed[:earlier]
	}
	w.touch(e)
}

func (w *World) inhibit(e *Entity, fx *Effect, inhibited bool) {
	w.setActive(e, fx, !inhibited)
	w.effectChanged(e, fx)
	note(w, Inhibited{e, fx})
	def := &w.Rules.Effects[fx.Def]
	if inhibited || def.Period == 0 || def.Resume == rules.KeepPhase {
		return
	}
	fx.Next, fx.Lag = def.Period.After(w.Tick, 0)
	if def.Resume == rules.ExecuteAndReset {
		w.executePeriodic(e, fx)
	}
}

// scopeOf is the setting for an instance's later formulas and actions.
func (w *World) scopeOf(e *Entity, fx *Effect) scope {
	s := scope{key: fx.Key, source: w.sourceOf(e, fx), team: fx.Team, level: fx.Level, values: fx.Values, effect: fx}
	s.standAtSource(e)
	return s
}

// standAtSource takes the source's team and pose. With no source, it takes the pose of the effect's carrier.
func (s *scope) standAtSource(carrier *Entity) {
	s.standAt(cmp.Or(s.source, carrier))
	if s.source != nil {
		s.team = s.source.Team
	}
}

func (w *World) sourceOf(e *Entity, fx *Effect) *Entity {
	switch {
	case fx.Key.Entity == e.ID:
		return e
	case w.mode == Derive:
		return nil
	}
	return w.byID[fx.Key.Entity]
}

// runPeriod runs the executions that are due, each as an operation.
func (w *World) runPeriod(e *Entity, index int) {
	for fx := &e.Effects[index]; !fx.Gone && w.reached(fx.Next); fx = &e.Effects[index] {
		fx.Next, fx.Lag = w.Rules.Effects[fx.Def].Period.After(w.Tick, fx.Lag)
		if fx.Inhibited {
			continue
		}
		w.begin(Mix(causeExecution, fx.Key.Hash(), uint64(fx.Executions)), Activation{})
		w.op.instigator = fx.Key.Entity
		w.executePeriodic(e, fx)
		w.finish()
	}
}

func (w *World) runExpiry(e *Entity, index int) {
	fx := &e.Effects[index]
	if fx.Gone || !w.reached(fx.End) {
		return
	}
	def := &w.Rules.Effects[fx.Def]
	cause := Mix(causeExpiry, fx.Key.Hash(), uint64(fx.Stacks))
	if def.Stacking.Expiry == rules.RestartOnly {
		cause = Mix(cause, uint64(fx.End)) // nothing else tells its restarts apart
	}
	w.begin(cause, Activation{})
	defer enterSpan(w, Expiring{e, fx})()
	w.op.instigator = fx.Key.Entity
	switch policy := def.Stacking.Expiry; {
	case policy == rules.RestartOnly:
		w.renew(e, fx, fx.Stacks)
	case policy == rules.DropOne && fx.Stacks > 1:
		w.renew(e, fx, fx.Stacks-1)
	default:
		w.expire(e, fx)
	}
	w.finish()
}

func (w *World) expire(e *Entity, fx *Effect) {
	w.noteLapse(e, fx)
	w.removeEffect(e, fx)
	w.expired = *fx // the actions may move the list
	s := w.scopeOf(e, &w.expired)
	actions := w.Rules.Effects[fx.Def].OnExpire
	switch {
	case len(actions) == 0:
	case w.drives(s.source) && !w.doubts(e, doubtEffect, int32(fx.Def), faint):
		w.settle()
		w.follow(&s, actions, e)
	default:
		w.doubter(s.source, firm).actions(actions, At(e.ID))
	}
}
