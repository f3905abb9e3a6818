package core

import (
	"slices"

	"github.com/gasmirror/gasmirror/internal/engine/rules"
)

// A trigger that is a condition alone is tested once the operation that may have changed it has done its part.
// Private.Met lists those that were true when last tested, so that each fires only as it becomes true.

// met is where this world lists them for e. A view works its own out, which is no part of its state.
func (w *World) met(e *Entity) *[]rules.AbilityID {
	if w.mode == Authority {
		return &e.Private.Met
	}
	return &e.book.met
}

// await notes that e's triggers are to be tested.
func (w *World) await(e *Entity) {
	if len(w.Rules.Awaiting) > 0 && w.mode != Derive && !e.book.awaited {
		e.book.awaited = true
		w.op.awaited = append(w.op.awaited, e)
	}
}

func (w *World) mayAwait(e *Entity, id rules.AbilityID) bool {
	return w.Level(e, id) > 0 || w.mode == Predict && w.mayHave(e, id)
}

func (w *World) awaitScope(e *Entity, id rules.AbilityID) scope {
	return scope{key: Key{Activation: Activation{Entity: e.ID}}, source: e, team: e.Team, level: max(w.Level(e, id), 1)}
}

// askTrigger gives NotGranted if e lacks the ability, and SourceTags if its condition is false.
func (w *World) askTrigger(e *Entity, id rules.AbilityID) Reason {
	if !w.mayAwait(e, id) {
		return NotGranted
	}
	s := w.awaitScope(e, id)
	when := w.Rules.Abilities[id].Trigger.When
	if !w.KnowsAbilities(e) && (when.Uses(rules.OpLevel) || when.Uses(rules.OpTable)) {
		return unsure
	}
	return w.evalCondition(when, &s, e, ForTrigger, SourceTags)
}

// testAwaited queues the triggers whose conditions have become true.
func (w *World) testAwaited() {
	for _, e := range w.op.awaited {
		e.book.awaited = false
		if e.book.spawning || e.book.leaving || !e.book.held {
			continue
		}
		for _, id := range w.Rules.Awaiting {
			w.testTrigger(e, id)
		}
	}
	w.op.awaited = w.op.awaited[:0]
}

func (w *World) testTrigger(e *Entity, id rules.AbilityID) {
	reason := w.askTrigger(e, id)
	met := w.met(e)
	i, was := slices.BinarySearch(*met, id)
	switch {
	case reason == unsure:
		w.doubter(e, firm).cast(id, At(w.op.instigator))
	case reason == OK && e.Dead && !w.Rules.Abilities[id].WhileDead: // it would be refused, so it waits for e's return
	case reason == OK && !was:
		*met = slices.Insert(*met, i, id)
		w.Noted = append(w.Noted, e)
		w.queueTrigger(deferred{entity: e, ability: id, other: w.op.instigator})
	case reason != OK && was:
		*met = slices.Delete(*met, i, i+1)
		w.Noted = append(w.Noted, e)
	}
	w.reportFailure(reason, &scope{key: Key{Activation: Activation{Entity: e.ID}}}, e)
}

// recallMet works out in a view what only the server keeps.
func (w *World) recallMet() {
	if w.mode != Predict {
		return
	}
	for _, id := range w.Rules.Awaiting {
		for _, e := range w.Entities {
			if w.askTrigger(e, id) == OK {
				e.book.met = append(e.book.met, id)
			}
		}
	}
}

// excess returns by how much e is past the threshold of a trigger, or 0 if that has none.
func (w *World) excess(e *Entity, id rules.AbilityID) Value {
	p := w.Rules.Abilities[id].Trigger.Excess
	if len(p) == 0 {
		return 0
	}
	s := w.awaitScope(e, id)
	v, _ := w.eval(p, &s, e, ForTrigger)
	return v
}

// repeatTrigger queues a trigger again if its run has moved its threshold nearer, and that is still passed.
func (w *World) repeatTrigger(job *deferred, excessBefore Value) {
	e, id := job.entity, job.ability
	if len(w.Rules.Abilities[id].Trigger.Excess) == 0 {
		return
	}
	w.settle()
	if w.excess(e, id) < excessBefore && w.askTrigger(e, id) == OK {
		w.op.depth-- // it is no deeper than the first run
		w.queueTrigger(*job)
		w.op.depth++
	}
}

// revival is e's return to life, and the triggers that have waited for it.
func (d doubter) revival(e *Entity) {
	d.signal(e, rules.TagRespawn, e.ID)
	for _, id := range d.w.Rules.Awaiting {
		if !d.w.Rules.Abilities[id].WhileDead {
			d.triggered(e, id, idOf(d.source))
		}
	}
}
