package core

import "github.com/gasmirror/gasmirror/internal/engine/rules"

// An activation walks the phases of its ability's plan. Each is timed and begun. One that takes no time gives way to
// the next at once; any other waits until its time is up or a request releases it, and is then completed.
// Abilities start only between the steps of an operation, so Entity.Running does not grow during any of this.

// Advanced is a fact for a tracer: an activation has been timed for its next phase.
type Advanced struct {
	Entity *Entity
	Run    *Running
}

func (w *World) PhaseOf(run *Running) *rules.Phase {
	return &w.Rules.Abilities[run.Ability].Phases[run.Phase]
}

// timePhase sets the end and the first pulse of the phase that run is about to begin.
func (w *World) timePhase(s *scope, run *Running) Reason {
	phase := w.PhaseOf(run)
	length, reason := w.evalTicks(phase.Length, s, w.firstTarget(s), ForDuration+Salt(run.Phase))
	length = max(length, phase.MinLength)
	run.End, run.Next, run.Pulses = 0, 0, 0
	if reason == unsure {
		return reason
	}
	if length > 0 && !phase.Open {
		run.End = w.Tick + length
	}
	if phase.Pulses {
		run.Next = run.Start + w.Rules.Abilities[run.Ability].Period.NextAge(w.Tick-run.Start)
	}
	return reason
}

// beginPhase does what a phase starts with. cost is what a commit pays if it comes before the next wait.
func (w *World) beginPhase(s *scope, index int, cost *bill) {
	run := &s.source.Running[index]
	phase := w.PhaseOf(run)
	if phase.Commits {
		w.commit(s, run.Ability, cost)
	}
	if phase.Pulses && w.Rules.Abilities[run.Ability].PulseOnStart {
		w.pulse(s.source, index)
	}
	if run.End == 0 && !phase.Open {
		w.nextPhase(s, index, cost)
	}
}

// nextPhase moves an activation on, or ends it after its last phase.
func (w *World) nextPhase(s *scope, index int, cost *bill) {
	e := s.source
	run := &e.Running[index]
	if run.Gone || run.Phase == len(w.Rules.Abilities[run.Ability].Phases)-1 {
		w.end(e, index, OK)
		return
	}
	if left := w.PhaseOf(run); left.Commits && left.Waits() { // a channel or toggle, whose effects do not last into its recovery
		w.untie(e, run.Seq, func(*Effect) bool { return true })
		w.settle()
	}
	run.Phase++
	run.Start = w.Tick
	w.mark(e)
	reason := w.timePhase(s, run)
	if reason == unsure {
		w.awaitServer(s, run, run.Phase)
		return
	}
	w.reportFailure(reason, s, e)
	note(w, Advanced{e, run})
	w.beginPhase(s, index, cost)
}

// completePhase ends a phase's wait.
func (w *World) completePhase(e *Entity, index int) {
	run := &e.Running[index]
	if w.PhaseOf(run).Holds {
		w.completeHold(e, index, nil)
		return
	}
	s := w.runningScope(e, run)
	w.leavePhase(&s, index)
}

// leavePhase does what a phase ends with, and moves on.
func (w *World) leavePhase(s *scope, index int) {
	e := s.source
	run := &e.Running[index]
	phase := w.PhaseOf(run)
	if phase.Finishes {
		w.runFinish(s, run.Ability)
	}
	var cost bill
	if phase.Rechecks {
		switch reason := w.recheck(s, run.Ability); reason {
		case OK:
			cost, _ = w.price(s, w.Rules.Abilities[run.Ability].Cost)
		case unsure:
			w.awaitServer(s, run, run.Phase+1)
			return
		default:
			w.end(e, index, reason)
			return
		}
	}
	w.nextPhase(s, index, &cost)
}

// recheck repeats the checks of a commit that has waited.
func (w *World) recheck(s *scope, ability rules.AbilityID) Reason {
	def := &w.Rules.Abilities[ability]
	// Its own tags must not fail its own requirement.
	w.countQuietly(s.source, -1, def.Owned...)
	reason := w.weighRun(s, ability, def.Cost, SourceTags, w.checkCommit(s, ability, true))
	note(w, Rechecked{reason})
	w.countQuietly(s.source, 1, def.Owned...)
	return reason
}

func (w *World) runFinish(s *scope, ability rules.AbilityID) {
	def := &w.Rules.Abilities[ability]
	reason := w.weighRun(s, ability, nil, BadTarget, w.checkTarget(s, &def.Target))
	note(w, Rechecked{reason})
	switch reason {
	case OK:
		w.runActions(s, def.OnFinish)
	case unsure:
		w.doubter(s.source, firm).actions(def.OnFinish, s.target)
	}
}

// awaitServer leaves the phases from first on unpredicted. The ability shows as running until the server says how it ended.
func (w *World) awaitServer(s *scope, run *Running, first int) {
	run.End = 0
	d := w.doubter(s.source, firm)
	d.ending(run)
	d.phases(&w.Rules.Abilities[run.Ability], first, s.target)
}
