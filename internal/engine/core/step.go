package core

import (
	"cmp"
	"slices"

	"github.com/gasmirror/gasmirror/internal/engine/rules"
)

func (w *World) Step() {
	w.forgetStep()
	w.Tick++
	w.longestSweep = 0
	w.runSteering(false)
	w.runWalkers()
	w.settleBarriers()
	w.due = w.due[:0]
	for len(w.schedule) > 0 && w.schedule[0].book.wake <= w.Tick {
		w.due = append(w.due, w.schedule[0])
		w.schedule.set(w.schedule[0], 0)
	}
	slices.SortFunc(w.due, byID)
	w.runTimers()
	w.findGuards()
	// Objects made in this tick first act in the next.
	for i := 0; i < len(w.Objects) && w.Objects[i].Born < w.Tick; i++ {
		w.runObject(w.Objects[i])
	}
	for i := range w.Inputs {
		w.runInput(&w.Inputs[i], i)
	}
	w.leaving = w.leaving[:0]
	for _, e := range w.due {
		w.ask(e)
	}
	w.runRequests(true)
	w.closeTick()
	w.judgeMatch()
	w.runSteering(true)
	w.Inputs = w.Inputs[:0]
	w.tidy()
}

// Submit adds a request to the tick that has just run. Requests come last in a
// tick, so this equals having queued it before the Step. Events are appended.
func (w *World) Submit(r *Request) {
	w.receive(r)
	w.runRequests(false) // the input buffer has had its turn
	w.tidy()
}

// Deriver advances lone copies of entities exactly as a client's confirmed state does.
type Deriver struct{ *World }

func NewDeriver(sealed *rules.Sealed) Deriver {
	w := New(sealed, Derive, 0, Extensions{})
	w.quiet = true
	return Deriver{w}
}

// Advance takes e from one tick to a later one.
func (d Deriver) Advance(e *Entity, from, to Tick) {
	w := d.World
	w.Tick = from
	for wake := w.nextWake(e); wake != 0 && wake <= to; wake = w.nextWake(e) {
		d.walkUntil(e, wake)
		w.due = append(w.due[:0], e)
		w.runTimers()
		w.tidy()
		w.forgetStep()
	}
	d.walkUntil(e, to)
}

// walkUntil takes e's steps up to a tick, which it makes the world's.
func (d Deriver) walkUntil(e *Entity, tick Tick) {
	for d.Tick < tick && d.walks(e) {
		d.Tick++
		d.stride(e)
	}
	d.Tick = tick
}

func byID(a, b *Entity) int { return cmp.Compare(a.ID, b.ID) }

func (w *World) forgetStep() {
	for _, e := range w.Changed {
		e.book.changed = false
		e.forgetCuts()
	}
	for _, e := range w.Moved {
		e.book.moved = false
	}
	w.Events, w.Changed, w.Moved = w.Events[:0], w.Changed[:0], w.Moved[:0]
	w.Touches, w.Departed, w.Noted = w.Touches[:0], w.Departed[:0], w.Noted[:0]
	w.Carryovers, w.Toggled = nil, w.Toggled[:0]
	w.Crossings = w.Crossings[:0]
	w.work, w.overworked = 0, false
	clear(w.newcomers)
	w.newcomers = w.newcomers[:0]
}

// mark notes that e's state or timers changed.
func (w *World) mark(e *Entity) {
	if !e.book.changed {
		// Starting each tick from doubt keeps these flags out of the state.
		e.book.changed, e.book.retest, e.book.refresh = true, true, true
		w.Changed = append(w.Changed, e)
	}
	touch := Touch{By: w.op.actor.Entity, Entity: e.ID}
	byAnother := touch.By != 0 && touch.By != e.ID
	repeated := len(w.Touches) > 0 && w.Touches[len(w.Touches)-1] == touch
	if w.mode == Authority && byAnother && !repeated {
		w.Touches = append(w.Touches, touch)
	}
}

// tidy drops what ended in this tick and sets the next timers.
func (w *World) tidy() {
	w.settleBarriers()
	for _, e := range w.Changed {
		if e.book.ended > 0 {
			e.Effects = sweep(e.Effects, func(fx *Effect) bool { return fx.Gone })
			e.book.ended = 0
			e.book.index.reset()
		}
		w.refreshPeriodic(e)
		e.Running = sweep(e.Running, func(run *Running) bool { return run.Gone })
		if e.book.held {
			w.Reschedule(e)
		}
	}
	w.Objects = sweep(w.Objects, func(o **Object) bool {
		if (*o).Gone {
			w.spareObjects = append(w.spareObjects, *o)
		}
		return (*o).Gone
	})
	if len(w.Departed) > 0 {
		w.forgetLeavers()
	}
}

// timerKind orders the timers of one tick.
type timerKind uint8

const (
	timerCourse timerKind = iota // the contacts and end of a motion
	timerExecute
	timerExpire
	timerRecover // cooldowns, charges and respawns
	timerAbility // pulses and the ends of phases
)

type timer struct {
	kind   timerKind
	start  Tick
	entity *Entity
	index  int
}

// runTimers runs what is due on the entities in w.due, which are sorted by id.
func (w *World) runTimers() {
	w.timers = w.timers[:0]
	for _, e := range w.due {
		w.mark(e)
		w.runMotion(e)
		w.collectTimers(e)
	}
	w.settleBarriers()
	// Stable, so that ties go to the lower entity id and then the older entry.
	slices.SortStableFunc(w.timers, func(a, b timer) int {
		return cmp.Or(cmp.Compare(a.kind, b.kind), cmp.Compare(a.start, b.start))
	})
	for _, t := range w.timers {
		switch t.kind {
		case timerCourse:
			w.runCourse(t.entity)
		case timerExecute:
			w.runPeriod(t.entity, t.index)
		case timerExpire:
			w.runExpiry(t.entity, t.index)
		case timerRecover:
			w.runRecovery(t.entity)
		case timerAbility:
			w.runAbility(t.entity, t.index)
		}
	}
}

func (w *World) collectTimers(e *Entity) {
	if len(e.Course) > 0 {
		w.timers = append(w.timers, timer{timerCourse, 0, e, 0})
	}
	for i := range e.Effects {
		fx := &e.Effects[i]
		if w.reached(fx.Next) {
			w.timers = append(w.timers, timer{timerExecute, fx.Start, e, i})
		}
		if w.reached(fx.End) {
			w.timers = append(w.timers, timer{timerExpire, fx.Start, e, i})
		}
	}
	w.timers = append(w.timers, timer{timerRecover, 0, e, 0})
	for i := range e.Running {
		switch run := &e.Running[i]; {
		case w.drives(e) && (w.reached(run.Next) || w.reached(run.End)):
			w.timers = append(w.timers, timer{timerAbility, run.Start, e, i})
		case w.reached(run.End): // another player's cast or channel
			w.doubter(e, faint).ending(run)
		}
	}
}

// reached reports whether an optional tick is set and has come.
func (w *World) reached(t Tick) bool { return t != 0 && t <= w.Tick }

func (w *World) runRecovery(e *Entity) {
	w.begin(Mix(causeRecovery, uint64(e.ID), uint64(w.Tick)), Activation{})
	if e.Dead {
		w.assure()
	}
	w.expireCooldowns(e)
	w.runStay(e)
	if w.mode == Authority && w.reached(e.RespawnAt) {
		w.respawn(e)
	}
	if w.mode == Predict && w.reached(e.RespawnAt) {
		w.doubter(e, firm).respawn(e)
	}
	if w.reached(w.dropsAt(e)) {
		w.runDrop(e)
	}
	w.finish()
}
