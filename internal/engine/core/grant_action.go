package core

import "github.com/gasmirror/gasmirror/internal/engine/rules"

// Regranted is a fact for a tracer: an action has changed, or left, the level of a grant. 0 is none.
type Regranted struct {
	Key      Key
	Entity   *Entity
	Ability  rules.AbilityID
	From, To int
}

// changeGrant runs an action that grants, raises or revokes an ability.
func (w *World) changeGrant(s *scope, change *rules.GrantChange, levels int, e *Entity) {
	if !w.KnowsAbilities(e) || w.doubts(e, doubtGrant, int32(change.Ability), faint) {
		w.doubter(s.source, firm).grant(e, change.Ability)
		return
	}
	if e.book.leaving {
		return // a passive would start on it
	}
	old := 0
	if i, granted := grantIndex(e, change.Ability); granted {
		old = e.Grants[i].Level
	}
	level := change.Op.Apply(old, levels)
	note(w, Regranted{s.key, e, change.Ability, old, level})
	switch level {
	case old:
	case 0:
		w.revoke(e, change.Ability)
	default:
		w.grant(e, rules.Grant{Ability: change.Ability, Level: level})
	}
}

// grant is an ability that e may have gained, lost or come to have at another level.
func (d doubter) grant(e *Entity, ability rules.AbilityID) {
	d.level(e, ability)
	if i := e.RunningIndex(ability); i >= 0 {
		d.by(e).ending(&e.Running[i])
	}
	if d.w.Rules.Abilities[ability].StartedBy == rules.ByGrant {
		d.by(e).cast(ability, Target{})
	}
}
