package core

import "github.com/gasmirror/gasmirror/internal/engine/rules"

// recoveryWait returns how long until e's recoveries no longer keep an ability from starting.
func (w *World) recoveryWait(e *Entity, ability rules.AbilityID) (wait Tick) {
	def := &w.Rules.Abilities[ability]
	for i := range e.Running {
		run := &e.Running[i]
		if run.Gone || !w.PhaseOf(run).Recovers {
			continue
		}
		other := &w.Rules.Abilities[run.Ability]
		if run.Ability == ability || w.Rules.AnyIs(def.Tags, other.Blocks) || w.Rules.AnyIs(other.Owned, def.Require.Not) {
			wait = max(wait, run.End-w.Tick)
		}
	}
	return wait
}

// readyIn returns how long a request would wait in the input buffer: for cooldowns, charges and recoveries.
func (w *World) readyIn(e *Entity, ability rules.AbilityID) Tick {
	wait, _ := w.wait(e, ability)
	return max(wait, w.recoveryWait(e, ability))
}

// doubtsRecovery reports whether a recovery of e's may have begun or ended, although the view does not show it.
func (w *World) doubtsRecovery(e *Entity) bool {
	return w.doubtsAny(e, doubtRun, faint, func(id int32) bool { return len(w.Rules.Abilities[id].Recovery) > 0 })
}

// needsTarget reports whether an activation ends with its target. A hold has yet to be aimed, and a recovery is past it.
func (w *World) needsTarget(run *Running) bool {
	phase := w.PhaseOf(run)
	return w.Rules.Abilities[run.Ability].Target.Kind != rules.TargetSelf && !phase.Holds && !phase.Recovers
}
