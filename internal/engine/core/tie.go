package core

import (
	"slices"

	"github.com/gasmirror/gasmirror/internal/engine/rules"
)

// untie removes, from whoever carries them, those effects tied to one of e's abilities that go.
func (w *World) untie(e *Entity, seq uint64, goes func(*Effect) bool) {
	tied := func(fx *Effect) bool { return fx.Tied && fx.Key.Activation == Activation{e.ID, seq} && goes(fx) }
	w.withdraw(e, tied)
	// A copy, since taking an effect away can prune the list.
	w.carriers = append(w.carriers[:0], e.book.carriers...)
	w.visit(w.carriers, func(carrier *Entity) { w.withdraw(carrier, tied) })
}

// An aura is a tied effect that a passive or toggle gives to those in a shape.
func isAura(action *rules.Action) bool { return action.Tied && action.To == rules.ToShape }

// rests reports whether an ability stays through its owner's death, but does nothing meanwhile.
func rests(def *rules.Ability) bool { return def.Persistent && !def.WhileDead }

// dropAuras takes back the auras of one who has died.
func (w *World) dropAuras(e *Entity) {
	for i := range e.Running {
		if run := &e.Running[i]; !run.Gone && rests(&w.Rules.Abilities[run.Ability]) {
			w.untie(e, run.Seq, func(fx *Effect) bool {
				// A what-if run can hold the key of an action that its rules lack.
				return int(fx.Key.Action) < len(w.Rules.Actions) && isAura(&w.Rules.Actions[fx.Key.Action])
			})
		}
	}
}

// resumeAuras gives again those that no pulse would, for one who has come back to life.
func (w *World) resumeAuras(e *Entity) {
	for i := 0; i < len(e.Running) && !e.Dead; i++ {
		run := &e.Running[i]
		def := &w.Rules.Abilities[run.Ability]
		if run.Gone || !rests(def) {
			continue
		}
		s := w.runningScope(e, run)
		s.key.Occurrence = s.key.nested(w.op.cause) // these are other applications than the first
		for _, id := range def.OnCommit {
			action := &w.Rules.Actions[id]
			stands := func(o *Object) bool { return !o.Gone && o.Key.Activation == s.key.Activation && o.Key.Action == id }
			if isAura(action) || tiesArea(action) && !slices.ContainsFunc(w.Objects, stands) {
				w.runAction(&s, id)
			}
		}
	}
}

func tiesArea(action *rules.Action) bool { return action.Tied && action.Kind == rules.CreateObject }

// isTied reports whether an area goes with the ability that placed it.
func (w *World) isTied(o *Object) bool {
	// A what-if run can hold the key of an action that its rules lack.
	return int(o.Key.Action) < len(w.Rules.Actions) && tiesArea(&w.Rules.Actions[o.Key.Action])
}

// isUntied reports whether the ability that an area is tied to has ended, or rests. A client knows that of its own.
func (w *World) isUntied(o *Object, source *Entity) bool {
	if !w.isTied(o) || !w.drives(source) || o.astray {
		return false
	}
	if source == nil {
		return true
	}
	run := source.RunningSeq(o.Key.Seq)
	return run == nil || source.Dead && rests(&w.Rules.Abilities[run.Ability])
}

// tiedAreas are those that go with one of the source's running abilities.
func (d doubter) tiedAreas(seq uint64) {
	tied := func(o *Object) bool {
		return !o.Gone && o.Key.Activation == Activation{d.source.ID, seq} && d.w.isTied(o)
	}
	if slices.ContainsFunc(d.w.Objects, tied) {
		d.add(d.source, doubtObjects, 0)
	}
}

// confineAura takes an aura that would never expire from those whom its latest pulse did not reach.
func (w *World) confineAura(s *scope, id rules.ActionID, reached []candidate) {
	action := &w.Rules.Actions[id]
	if !isAura(action) || w.Rules.Effects[action.Effect].Lifetime != rules.Infinite {
		return
	}
	run := s.running()
	if run == nil || !w.Rules.Abilities[run.Ability].HasAuras {
		return
	}
	w.untie(s.source, run.Seq, func(fx *Effect) bool {
		return fx.Key.Action == id && !slices.ContainsFunc(reached, func(c candidate) bool { return c.entity.ID == fx.Key.Target })
	})
	w.settle()
}

// trackAim tells the targets of a lasting ability that e aims at them.
func (w *World) trackAim(e *Entity, run *Running) {
	def := &w.Rules.Abilities[run.Ability]
	if !def.Lasting || def.Target.Kind == rules.TargetSelf {
		return
	}
	w.visit(run.Target.IDs(), func(target *Entity) {
		aimers := slices.DeleteFunc(target.book.aimers, func(aimer EntityID) bool { return w.byID[aimer] == nil })
		target.book.aimers = withID(aimers, e.ID)
	})
}

// eachAim visits the running abilities that are aimed at an entity.
func (w *World) eachAim(target *Entity, visit func(aimer *Entity, index int)) {
	for _, id := range target.book.aimers {
		aimer := w.byID[id]
		for i := 0; aimer != nil && i < len(aimer.Running); i++ {
			run := &aimer.Running[i]
			if !run.Gone && w.needsTarget(run) && slices.Contains(run.Target.IDs(), target.ID) {
				visit(aimer, i)
			}
		}
	}
}

// endAimers ends the casts, channels and toggles whose target has died or is leaving.
func (w *World) endAimers(target *Entity) {
	w.eachAim(target, func(aimer *Entity, index int) {
		wanted := &w.Rules.Abilities[aimer.Running[index].Ability].Target.Filter
		if target.book.leaving || !alive(target, wanted) {
			w.end(aimer, index, BadTarget)
		}
	})
}
