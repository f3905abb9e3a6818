package core

import "github.com/gasmirror/gasmirror/internal/engine/rules"

// signal delivers the gameplay event that ev describes.
func (w *World) signal(e *Entity, ev *Event) {
	w.Emit(*ev)
	w.trigger(e, rules.Trigger{On: rules.OnSignal, Tag: rules.TagID(ev.Def)}, ev.Other, ev.Value)
}

// trigger queues e's abilities that wait for what happened.
func (w *World) trigger(e *Entity, happened rules.Trigger, other EntityID, magnitude Value) {
	if len(w.Rules.Triggers) == 0 || !w.drives(e) {
		return
	}
	for id := w.NextAbility(e, rules.None); id != rules.None; id = w.NextAbility(e, id) {
		def := &w.Rules.Abilities[id]
		if def.Kind != rules.KindTriggered || def.Trigger.On != happened.On {
			continue
		}
		// A tag's ancestors are gained and lost on their own, but an event comes once.
		if happened.Tag == def.Trigger.Tag || happened.On == rules.OnSignal && w.Rules.Is(happened.Tag, def.Trigger.Tag) {
			w.later(deferred{kind: deferTrigger, entity: e, ability: id, other: other, magnitude: magnitude})
		}
	}
}

func (w *World) runTrigger(job *deferred) {
	e := job.entity
	r := Request{Activation: w.caused(e, int32(job.ability)), Ability: job.ability}
	r.Values.Put(rules.CallerMagnitude, job.magnitude)
	switch other := w.byID[job.other]; w.Rules.Abilities[job.ability].Target.Kind {
	case rules.TargetEntity, rules.TargetEntities:
		r.Target = At(job.other)
	case rules.TargetPoint:
		if r.Target.Vec = e.Position; other != nil {
			r.Target.Vec = other.Position
		}
	case rules.TargetDirection:
		if r.Target.Vec = e.Facing; other != nil && other.Position != e.Position {
			r.Target.Vec = other.Position.Sub(e.Position).Unit()
		}
	}
	w.op.instigator = e.ID
	if w.Tracer != nil {
		defer w.Tracer.Enter(w, w.deciding(e, &r, FromTrigger))()
	}
	w.decide(e, &r, w.check(e, &r))
}
