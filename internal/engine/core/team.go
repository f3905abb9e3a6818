package core

import (
	"slices"

	"github.com/gasmirror/gasmirror/internal/engine/rules"
)

// ChangingTeam is a span for a tracer.
type ChangingTeam struct{}

// changeTeam also ends what rests on e's old relations. What it has launched stays on the side that launched it.
func (w *World) changeTeam(e *Entity, team rules.TeamID) {
	if e.Team == team {
		return
	}
	defer enterSpan(w, ChangingTeam{})()
	former := e.Team
	e.Team = team
	w.recount(e)
	w.wakeCounters(e)
	if w.Rules.Far != 0 {
		w.wakeFollowers(e) // what they call their team is another
	}
	w.mark(e)
	w.takeSummonsAlong(e, former)
	w.judgeAuras(e)
	for _, id := range slices.Clone(e.book.carriers) { // taking an effect away can prune the list
		if carrier := w.byID[id]; carrier != nil {
			w.judgeAuras(carrier)
		}
	}
	for i := range e.Running {
		w.judgeAim(e, i)
	}
	w.eachAim(e, w.judgeAim)
}

// judgeAuras takes from e the auras that are not meant for its side.
func (w *World) judgeAuras(e *Entity) {
	w.withdraw(e, func(fx *Effect) bool {
		source := w.byID[fx.Key.Entity]
		// A what-if run can hold the key of an action that its rules lack.
		if source == nil || !fx.Tied || int(fx.Key.Action) >= len(w.Rules.Actions) {
			return false
		}
		action := &w.Rules.Actions[fx.Key.Action]
		return isAura(action) && action.Filter.Relations&Relation(source.ID, source.Team, e) == 0
	})
}

// judgeAim ends a running ability that has a target on a side which it cannot aim at.
func (w *World) judgeAim(e *Entity, index int) {
	run := &e.Running[index]
	def := &w.Rules.Abilities[run.Ability]
	if run.Gone || !w.needsTarget(run) {
		return
	}
	wrongSide := func(id EntityID) bool {
		target := w.byID[id]
		return target != nil && def.Target.Filter.Relations&Relation(e.ID, e.Team, target) == 0
	}
	if slices.ContainsFunc(run.Target.IDs(), wrongSide) {
		w.end(e, index, BadTarget)
	}
}
