package core

import "github.com/gasmirror/gasmirror/internal/engine/rules"

// An ability with a hold is in one of these states until its checks are repeated and it goes on to its next phase:
//
//	drawing    from the press until the hold's max; it then goes on by itself, or else is
//	kept       with no end
//	released   a release has come too soon, and it waits until Running.End
//
// The time held is the count of this world's ticks in the first and the last. A request can only make the world wait longer.

// StopKind says what a request to stop does to an ability that has a hold.
type StopKind uint8

const (
	// PlainStop releases a hold as it was last aimed. After the hold it is like any other stop.
	PlainStop StopKind = iota
	// Release releases it at the request's target.
	Release
	// Turn only aims it anew.
	Turn
	// CallOff cancels it.
	CallOff
)

// Released is a fact for a tracer. Request is nil if the hold has reached its max. Wait is how long it has yet to be held.
type Released struct {
	Request *Request
	Wait    Tick
}

// Aims reports whether the request has a target.
func (r *Request) Aims() bool { return !r.Stop || r.StopKind == Release || r.StopKind == Turn }

// Holding reports whether an activation can still be aimed and released.
func (w *World) Holding(run *Running) bool { return w.PhaseOf(run).Holds && !run.Released }

// heldRun returns e's activation of an ability if it is Holding, or else nil.
func (w *World) heldRun(e *Entity, ability rules.AbilityID) *Running {
	if i := e.RunningIndex(ability); i >= 0 && w.Holding(&e.Running[i]) {
		return &e.Running[i]
	}
	return nil
}

// forHold reports whether a stop is meant to release or turn a hold, which may not have begun or be over.
func (w *World) forHold(e *Entity, r *Request) bool {
	if !r.Stop || !w.Rules.Abilities[r.Ability].Holds() || r.StopKind == CallOff {
		return false
	}
	i := e.RunningIndex(r.Ability)
	return r.Aims() || i < 0 || w.PhaseOf(&e.Running[i]).Holds
}

// checkStop is check for a request to stop.
func (w *World) checkStop(e *Entity, r *Request) Reason {
	i, forHold := e.RunningIndex(r.Ability), w.forHold(e, r)
	switch {
	case r.Requested() && w.Rules.Abilities[r.Ability].Uncancellable && !forHold:
		return NotAllowed
	case i < 0, forHold && !w.Holding(&e.Running[i]):
		return NotActive
	case r.Requested() && w.PhaseOf(&e.Running[i]).Recovers:
		return NotActive
	}
	return OK
}

// followsBufferedPress reports whether r would release a hold whose press is still in the input buffer.
func (w *World) followsBufferedPress(e *Entity, r *Request) bool {
	p := &e.Private
	return p.BufferedUntil != 0 && p.Buffered.Ability == r.Ability && w.forHold(e, r)
}

// stop carries out a request to stop that has passed its checks.
func (w *World) stop(e *Entity, index int, r *Request) {
	run := &e.Running[index]
	switch phase := w.PhaseOf(run); {
	case w.forHold(e, r):
		w.release(e, index, r)
	case phase.Releasable:
		w.completePhase(e, index)
	case phase.Commits && len(w.Rules.Abilities[run.Ability].Recovery) > 0: // a channel, whose recovery is still owed
		s := w.runningScope(e, run)
		w.nextPhase(&s, index, nil)
	default:
		w.end(e, index, Cancelled)
	}
}

// release takes a request's aim for a hold and, unless that is all that it asks, ends the hold as soon as it may.
func (w *World) release(e *Entity, index int, r *Request) {
	run := &e.Running[index]
	w.mark(e)
	if r.Aims() {
		w.takeAim(e, run, r)
	}
	if r.StopKind == Turn {
		return
	}
	w.op.actor = Activation{e.ID, run.Seq}
	defer enterSpan(w, Continuing{w.op.actor})()
	run.Released = true
	due := w.Tick
	if drawing := run.Phase == 0 && run.End != 0; drawing {
		// If the press ran late, so does the release, and the hold is as long as its player saw it.
		asSeen := min(run.Start+r.After, w.Tick+w.maxLate())
		due = min(max(asSeen, run.Start+w.Rules.Abilities[run.Ability].Hold.Min, w.Tick), run.End)
	}
	if w.Tracer != nil {
		w.Tracer.Note(w, Released{new(*r), due - w.Tick})
	}
	if due > w.Tick {
		run.End = due
		return
	}
	w.completeHold(e, index, r)
}

// takeAim gives a hold the target of a request, and the inputs that it names.
func (w *World) takeAim(e *Entity, run *Running, r *Request) {
	s := w.castScope(e, r, run.Level)
	run.Target = s.target
	for _, in := range w.Rules.Abilities[run.Ability].Inputs {
		if _, named := r.Values.Get(in.Index); named {
			bounded, _ := s.values.Get(in.Index)
			run.Values.Put(bounded)
		}
	}
}

// completeHold ends a phase of a hold. r is the release if that runs in this tick, and then its targets are rewound.
func (w *World) completeHold(e *Entity, index int, r *Request) {
	run := &e.Running[index]
	def := &w.Rules.Abilities[run.Ability]
	if run.Phase == 0 {
		w.setHeld(&run.Values, w.Tick-run.Start)
	}
	if def.Hold.Waits && !run.Released {
		s := w.runningScope(e, run)
		w.nextPhase(&s, index, nil)
		return
	}
	if !run.Released {
		note(w, Released{})
	}
	run.Released = true
	if def.Hold.Waits {
		run.Phase = 1
	}
	w.mark(e)
	w.trackAim(e, run)
	s := w.placedScope(e, run, r)
	w.leavePhase(&s, index)
}

// setHeld gives the time held, in seconds, to the formulas that read it.
func (w *World) setHeld(values *Values, ticks Tick) {
	if w.Rules.Held != rules.None {
		values.Put(CallerValue{Name: w.Rules.Held, Value: (Value(ticks) * one).Div(Value(w.Rules.TickRate) * one)})
	}
}

// heldForInquiry returns how long e has held an ability, or else how long it could.
func (w *World) heldForInquiry(s *scope, ability rules.AbilityID) Tick {
	if run := w.heldRun(s.source, ability); run != nil && run.Phase == 0 {
		return w.Tick - run.Start
	}
	longest, _ := w.evalTicks(w.Rules.Abilities[ability].Hold.Max, s, w.firstTarget(s), ForDuration)
	return longest
}

// hold is a release that may or may not have been taken.
func (d doubter) hold(r *Request) {
	e, target := d.source, d.w.castScope(d.source, r, 1).target
	if i := e.RunningIndex(r.Ability); i >= 0 && !r.Aims() {
		target = e.Running[i].Target
	}
	d.phases(&d.w.Rules.Abilities[r.Ability], 0, target)
}

// FitToHold makes a client's request right for an ability that its view has held: a release says how long it has been held,
// and another press turns it, if that would change its aim and turns are not too frequent. turned is the tick of the last turn, or 0.
func (w *World) FitToHold(e *Entity, r *Request, turned Tick) {
	run := w.heldRun(e, r.Ability)
	switch {
	case run == nil:
	case !r.Stop:
		lastChance := run.End == w.Tick+1 && turned < w.Tick
		due := turned == 0 || w.Tick-turned >= Tick(w.Rules.TickRate+turnsPerSecond-1)/turnsPerSecond
		if (due || lastChance) && w.castScope(e, r, run.Level).target != run.Target {
			r.Stop, r.StopKind = true, Turn
		}
	case run.Phase == 0:
		r.After = w.Tick - run.Start
	}
}

const turnsPerSecond = 10

// TakesPlace reports whether a client's request carries where its entity stands.
func (w *World) TakesPlace(e *Entity, r *Request) bool {
	releases := w.forHold(e, r) && r.StopKind != Turn
	return w.Rules.Abilities[r.Ability].Spatial && (!r.Stop || releases)
}
