package core

import (
	"github.com/gasmirror/gasmirror/internal/engine/rules"
	"github.com/gasmirror/gasmirror/internal/engine/space"
)

// This file answers those who decide between steps what an entity should do. It changes nothing.

// Present reports whether e is still in its world.
func (e *Entity) Present() bool { return e.book.held }

// CheckAsPlayer returns the verdict that a client would get now for a request of e's.
func (w *World) CheckAsPlayer(e *Entity, r Request) Reason {
	r.Activation = Activation{Entity: e.ID, Seq: 1}
	return w.checkQuietly(e, &r)
}

// Wait returns how long until cooldowns and charges let e's ability run, and which holds it first.
func (w *World) Wait(e *Entity, ability rules.AbilityID) (Tick, Reason) { return w.wait(e, ability) }

// Suits reports whether a target meets what e's ability requires of one, wherever it stands.
func (w *World) Suits(e *Entity, ability rules.AbilityID, target *Entity) bool {
	defer w.inquire()()
	s := w.inquiryScope(e, ability, target)
	def := &w.Rules.Abilities[ability]
	reason := w.satisfies(&s, &def.Target.Filter.Require, target, ForCondition)
	return (reason == OK || reason == unsure) && w.checkOwnCondition(&s, def, TargetTags, true) == OK
}

// ReachOf returns how far from e the actions of its ability can touch a target's body, whatever its range. That is
// space.Limit if they go wherever it is aimed, or do nothing to such a target.
func (w *World) ReachOf(e *Entity, ability rules.AbilityID, target *Entity) Value {
	def := &w.Rules.Abilities[ability]
	atAim := space.Limit
	switch def.Target.Kind {
	case rules.TargetSelf:
		atAim = 0
	case rules.TargetDirection:
		atAim = w.RangeOf(e, ability, target)
	}
	m := reachMeter{w: w, caster: e, target: target, ability: ability, atAim: atAim}
	for _, actions := range [...][]rules.ActionID{def.OnCommit, def.OnPulse, def.OnFinish} {
		m.actions(actions)
	}
	if m.reach == 0 {
		return space.Limit
	}
	return min(m.reach, space.Limit)
}

// reachMeter follows an ability's actions.
type reachMeter struct {
	w              *World
	caster, target *Entity
	ability        rules.AbilityID
	// atAim is the reach of what happens where it is aimed, and dashed how far its dashes have taken the caster.
	atAim, dashed, reach Value
}

func (m *reachMeter) actions(ids []rules.ActionID) {
	for _, id := range ids {
		a := &m.w.Rules.Actions[id]
		if a.Kind == rules.RunGroup && a.To != rules.ToShape {
			m.actions(a.Do)
		} else {
			m.reach = max(m.reach, m.action(a))
		}
		m.actions(a.Else)
	}
}

func (m *reachMeter) action(a *rules.Action) Value {
	w := m.w
	relation := Relation(m.caster.ID, m.caster.Team, m.target)
	plain := a.To != rules.ToShape && a.Kind != rules.Dash && a.Kind != rules.CreateObject
	switch {
	case plain && a.To == rules.ToTarget:
		return m.atAim
	case plain, a.To == rules.ToShape && a.Filter.Relations&relation == 0:
		return 0
	}
	own, object := w.ExtentOf(m.caster, m.ability, a, m.target)
	switch {
	case a.Kind == rules.Dash && a.Yaw.Abs() >= 90*one:
		return 0
	case a.Kind == rules.Dash:
		m.dashed += own.Distance
		return m.dashed
	case a.To == rules.ToShape && a.AtAim:
		return m.atAim + ahead(own.Shape)
	case a.To == rules.ToShape:
		return m.dashed + ahead(own.Shape)
	case w.Rules.Objects[a.Object].Area && a.To == rules.ToTarget:
		return m.atAim + ahead(object.Shape)
	case w.Rules.Objects[a.Object].Area:
		return m.dashed + ahead(object.Shape)
	case object.Range > 0:
		return m.dashed + object.Range
	}
	return m.dashed + object.Speed.Mul(Value(object.Lifetime)*one/Value(w.Rules.TickRate))
}

// ahead returns how far a shape goes in its direction.
func ahead(s space.Shape) Value {
	if s.Kind == space.Box {
		return s.Length
	}
	return s.Reach()
}

// turn is the only move that leaves a path alone.
func (w *World) turn(e *Entity, facing Vec) {
	if !e.Dead {
		e.face(facing)
		w.place(e, e.Position)
	}
}
