package core

import (
	"cmp"
	"slices"

	"github.com/gasmirror/gasmirror/internal/engine/rules"
)

// Level returns the highest level at which e has an ability, by grant or from an effect, or 0.
func (w *World) Level(e *Entity, ability rules.AbilityID) int {
	level := 0
	if i, ok := grantIndex(e, ability); ok {
		level = e.Grants[i].Level
	}
	for _, i := range w.effectsIn(e, lending) {
		fx := &e.Effects[i]
		for _, lent := range w.Rules.Effects[fx.Def].Abilities {
			if lent.Ability == ability && fx.Active() {
				level = max(level, cmp.Or(lent.Level, fx.Level))
			}
		}
	}
	return level
}

// NextAbility returns the lowest ability above after that e has, or None. Start from None.
func (w *World) NextAbility(e *Entity, after rules.AbilityID) rules.AbilityID {
	next := rules.AbilityID(rules.None)
	if i, _ := grantIndex(e, after+1); i < len(e.Grants) {
		next = e.Grants[i].Ability
	}
	for _, i := range w.effectsIn(e, lending) {
		fx := &e.Effects[i]
		for _, lent := range w.Rules.Effects[fx.Def].Abilities {
			lower := next == rules.None || lent.Ability < next
			if lent.Ability > after && lower && fx.Active() {
				next = lent.Ability
			}
		}
	}
	return next
}

func grantIndex(e *Entity, ability rules.AbilityID) (int, bool) {
	return slices.BinarySearchFunc(e.Grants, ability, func(g rules.Grant, id rules.AbilityID) int { return cmp.Compare(g.Ability, id) })
}

func (w *World) grant(e *Entity, g rules.Grant) {
	g.Level = max(g.Level, 1)
	w.reportGrant(e, g.Ability, AbilityGranted)
	if i, ok := grantIndex(e, g.Ability); ok {
		e.Grants[i] = g
	} else {
		e.Grants = slices.Insert(e.Grants, i, g)
	}
	w.grantsChanged(e)
}

func (w *World) revoke(e *Entity, ability rules.AbilityID) {
	if i, ok := grantIndex(e, ability); ok {
		e.Grants = slices.Delete(e.Grants, i, i+1)
		w.reportGrant(e, ability, AbilityRevoked)
		w.grantsChanged(e)
	}
}

// reportGrant is called while e is without the grant in question: before it comes, or after it has gone.
func (w *World) reportGrant(e *Entity, ability rules.AbilityID, kind EventKind) {
	if w.Level(e, ability) == 0 {
		w.Emit(Event{Kind: kind, Entity: e.ID, Def: int32(ability)})
	}
}

func (w *World) reportLent(e *Entity, def *rules.Effect, kind EventKind) {
	for _, lent := range def.Abilities {
		w.reportGrant(e, lent.Ability, kind)
	}
	if len(def.Abilities) > 0 {
		w.grantsChanged(e)
	}
}

func (w *World) grantsChanged(e *Entity) {
	w.levelsChanged(e)
	w.mark(e)
	if w.drives(e) && !e.book.regrant {
		queued := len(w.op.deferred)
		w.later(deferred{kind: deferGrants, entity: e})
		e.book.regrant = len(w.op.deferred) > queued
	}
}

// syncGrants ends what e no longer has, and starts its passives at their present levels.
func (w *World) syncGrants(e *Entity) {
	e.book.regrant = false
	for i := range e.Running {
		run := &e.Running[i]
		level := w.Level(e, run.Ability)
		restarts := w.Rules.Abilities[run.Ability].StartedBy == rules.ByGrant && level != run.Level
		if level == 0 || restarts {
			w.end(e, i, NotGranted)
		}
	}
	w.settle()
	for id := w.NextAbility(e, rules.None); id != rules.None; id = w.NextAbility(e, id) {
		if w.Rules.Abilities[id].StartedBy == rules.ByGrant && e.RunningIndex(id) < 0 {
			r := Request{Activation: w.caused(e, int32(id)), Ability: id}
			w.verdict(&r, OK)
			w.start(e, &r)
		}
	}
}

// KnowsAbilities reports whether this world has e's grants and cooldowns.
func (w *World) KnowsAbilities(e *Entity) bool { return w.mode == Authority || e.Owned }
