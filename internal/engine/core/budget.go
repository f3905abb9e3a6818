package core

import "math"

// Work is counted in actions and events, and in bodies that a search looks at. A legal game can
// multiply it without end, so past these bounds actions, triggers and periodic executions are dropped.
const (
	MaxOperationWork = 1 << 15
	MaxTickWork      = 1 << 16
	// AssuredWork is what an input, a request or the end of a cast may do even in a tick
	// that is used up, so that one player's loop does not swallow the others' casts.
	AssuredWork = 1 << 9

	// maxPredictedWork is a prediction's bound on a tick, which it may run again in every frame.
	maxPredictedWork = 1 << 12

	bodiesPerWork = 32

	MaxEffects      = 1 << 11 // on an entity
	MaxWorldEffects = 1 << 17
)

func (w *World) spend() {
	w.work++
	if w.Budget > 0 {
		w.Budget--
		if w.Budget == 0 {
			panic("it takes more work than any room could do in a tick")
		}
	}
}

func (w *World) tickBudget() int {
	switch w.mode {
	case Predict:
		return maxPredictedWork
	case Derive:
		// A client derives all its entities together and the server each alone, and the two must agree.
		return math.MaxInt
	}
	return MaxTickWork
}

// assure lets the operation that has just begun do some work, whatever the tick has left.
// The casts of what the rules have spawned get no such room, since a loop can make thousands of those.
func (w *World) assure() {
	actor := w.op.actor
	if w.mode == Authority && actor.Entity.Spawned() && !actor.Requested() {
		return
	}
	w.op.limit = max(w.op.limit, w.work+AssuredWork)
}

// exhausted reports, with an Overrun on e, that the operation may start nothing more.
func (w *World) exhausted(e *Entity) bool {
	if w.work < w.op.limit {
		return false
	}
	w.overrun(e)
	return true
}

// overrun reports that a limit cut the operation short: once, and once in all for the rest of a tick that is used up.
func (w *World) overrun(e *Entity) {
	if w.op.overrun || w.overworked {
		return
	}
	w.op.overrun = true
	w.overworked = w.work >= w.tickBudget()
	w.Emit(Event{Kind: Overrun, Entity: idOf(e), Key: Key{Activation: w.op.actor}})
	for i := 0; w.mode == Predict && i < len(w.Entities); i++ {
		w.doubter(nil, firm).add(w.Entities[i], doubtAll, 0) // the server goes on from here
	}
}

// hasRoom reports, with an Overrun if not, whether e can take another effect or part of a stack.
func (w *World) hasRoom(e *Entity) bool {
	room := len(e.Effects)-e.book.ended+len(e.Parts) < MaxEffects && w.effects < MaxWorldEffects
	if !room {
		w.overrun(e)
	}
	return room
}

// countEffects brings the world's count up to date with e's list.
func (w *World) countEffects(e *Entity) {
	count := 0
	if e.book.held {
		count = len(e.Effects) - e.book.ended
	}
	w.effects += count - e.book.counted
	e.book.counted = count
}
