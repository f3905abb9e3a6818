package core

import (
	"cmp"

	"github.com/gasmirror/gasmirror/internal/engine/rules"
)

// signal delivers the gameplay event that ev describes.
func (w *World) signal(e *Entity, ev *Event) {
	w.Emit(*ev)
	happened := rules.Trigger{On: rules.OnSignal, Tag: rules.TagID(ev.Def)}
	w.queueTriggers(happened, deferred{entity: e, other: ev.Other, magnitude: ev.Value, secrecy: ev.Secrecy})
}

// trigger queues e's abilities that wait for something that has no magnitude.
func (w *World) trigger(e *Entity, happened rules.Trigger, other EntityID) {
	w.queueTriggers(happened, deferred{entity: e, other: other})
}

// queueTriggers queues a job like this one for each of its entity's abilities that wait for what happened.
func (w *World) queueTriggers(happened rules.Trigger, job deferred) {
	e := job.entity
	if w.mode == Derive || e.book.leaving {
		return
	}
	for _, id := range w.Rules.Triggers {
		if w.waitsFor(id, happened) {
			job.ability = id
			w.queueTrigger(job)
		}
	}
}

func (w *World) queueTrigger(job deferred) {
	e, id := job.entity, job.ability
	job.kind = deferTrigger
	job.level = max(w.Level(e, id), w.lapsedLevel(e, id))
	if job.level > 0 && w.drives(e) {
		w.later(job)
	} else if w.mode == Predict && (job.level > 0 || w.mayHave(e, id)) {
		w.doubter(e, firm).cast(id, At(job.other))
	}
}

func (w *World) waitsFor(ability rules.AbilityID, happened rules.Trigger) bool {
	awaited := &w.Rules.Abilities[ability].Trigger
	if awaited.On == rules.OnSignal && happened.On == rules.OnSignal {
		return w.Rules.Is(happened.Tag, awaited.Tag)
	}
	return awaited.On == happened.On && awaited.Tag == happened.Tag // a tag's ancestors are gained and lost on their own
}

// lapse is an ability whose lender is being ended. It still hears the events of what ends the lender:
// the hit that breaks a shield, a dispel, an expiry, and the loss of the lender's own tags.
type lapse struct {
	entity *Entity
	rules.Grant
}

func (w *World) noteLapse(e *Entity, fx *Effect) {
	if !fx.Active() {
		return
	}
	for _, lent := range w.Rules.Effects[fx.Def].Abilities {
		lent.Level = cmp.Or(lent.Level, fx.Level)
		w.op.lapsed = append(w.op.lapsed, lapse{e, lent})
	}
}

func (w *World) lapsedLevel(e *Entity, ability rules.AbilityID) (level int) {
	for _, l := range w.op.lapsed {
		if l.entity == e && l.Ability == ability {
			level = max(level, l.Level)
		}
	}
	return level
}

// noteOrphans marks the triggers that lost their ability to the change that queued them. One that
// loses it later does not run, so an ability that dispels its own lender still fires only once.
func (w *World) noteOrphans(jobs []deferred) {
	for i := range jobs {
		job := &jobs[i]
		job.orphaned = job.kind == deferTrigger && w.Level(job.entity, job.ability) == 0
	}
}

// levelFor returns the level at which a request would run, or 0.
func (w *World) levelFor(e *Entity, r *Request) int { return cmp.Or(w.Level(e, r.Ability), r.lent) }

func (w *World) runTrigger(job *deferred) {
	e := job.entity
	r := Request{Activation: w.caused(e, int32(job.ability)), Ability: job.ability, other: job.other}
	r.Values.Put(CallerValue{rules.CallerMagnitude, job.magnitude, job.secrecy})
	if job.orphaned {
		r.lent = job.level
	}
	switch other := w.byID[job.other]; w.Rules.Abilities[job.ability].Target.Kind {
	case rules.TargetEntity, rules.TargetEntities:
		r.Target = At(job.other)
	case rules.TargetPoint:
		r.Target.Vec = cmp.Or(other, e).Position
	case rules.TargetDirection:
		r.Target.Vec = e.Facing
		if other != nil && other.Position != e.Position {
			r.Target.Vec = other.Position.Sub(e.Position).Unit()
		}
	}
	w.op.instigator = e.ID
	defer enterSpan(w, w.deciding(e, &r, FromTrigger))()
	excess := w.excess(e, job.ability)
	w.decide(e, &r, w.check(e, &r))
	w.repeatTrigger(job, excess)
}
