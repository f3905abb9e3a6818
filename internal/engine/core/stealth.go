package core

import (
	"slices"

	"github.com/gasmirror/gasmirror/internal/engine/rules"
	"github.com/gasmirror/gasmirror/internal/engine/space"
)

// Stealth and taunts both limit whom an entity can single out. Neither stops what merely touches a body.

// Hidden reports whether e is in stealth, and nothing reveals it.
func (w *World) Hidden(e *Entity) bool {
	if !w.Rules.HasStealth {
		return false
	}
	hidden := false
	for _, i := range w.effectsIn(e, veiling) {
		fx := &e.Effects[i]
		def := &w.Rules.Effects[fx.Def]
		if fx.Active() && def.Reveal {
			return false
		}
		hidden = hidden || fx.Active() && def.Stealth
	}
	return hidden
}

// HiddenFrom reports whether e is hidden from a source of the given team.
func (w *World) HiddenFrom(source EntityID, team rules.TeamID, e *Entity) bool {
	return w.Hidden(e) && Relation(source, team, e) == rules.Enemy
}

// Taunter returns the enemy whose taunt e got last, of those who are alive and not hidden, or nil.
func (w *World) Taunter(e *Entity) (taunter *Entity) {
	if !w.Rules.HasTaunts {
		return nil
	}
	for _, i := range w.effectsIn(e, taunting) {
		fx := &e.Effects[i]
		if !fx.Active() || !w.Rules.Effects[fx.Def].Taunt {
			continue
		}
		source := w.byID[fx.Key.Entity]
		if source != nil && !source.Dead && !w.Hidden(source) && Relation(e.ID, e.Team, source) == rules.Enemy {
			taunter = source
		}
	}
	return taunter
}

// MayChoose reports whether stealth and taunts let e name a target in a request.
func (w *World) MayChoose(e, target *Entity) bool {
	if Relation(e.ID, e.Team, target) != rules.Enemy {
		return true
	}
	taunter := w.Taunter(e)
	return !w.Hidden(target) && (taunter == nil || taunter == target)
}

// Seeks reports whether a search singles out the nearest, as a turret does.
func (q *Query) Seeks() bool { return q.Limit > 0 && q.Shape.Kind == space.Sphere }

// dropHidden takes those whom the source cannot see from the candidates from an index on.
func (w *World) dropHidden(s *scope, from int) {
	seen := slices.DeleteFunc(w.found[from:], func(c candidate) bool { return w.HiddenFrom(s.key.Entity, s.team, c.entity) })
	w.found = w.found[:from+len(seen)]
}

func (w *World) doubtsStealth(e *Entity, least grade) bool {
	return w.Rules.HasStealth && w.doubtsAny(e, doubtEffect, least, func(id int32) bool {
		def := &w.Rules.Effects[id]
		return def.Stealth || def.Reveal
	})
}

// doubtsChoice reports whether it is in doubt that e may name a target.
func (w *World) doubtsChoice(e, target *Entity, least grade) bool {
	if Relation(e.ID, e.Team, target) != rules.Enemy {
		return false
	}
	return w.doubtsStealth(target, least) || w.Rules.HasTaunts && w.doubtsTaunter(e, least)
}

func (w *World) doubtsTaunter(e *Entity, least grade) bool {
	for _, i := range w.effectsIn(e, taunting) {
		fx := &e.Effects[i]
		if !fx.Active() || !w.Rules.Effects[fx.Def].Taunt {
			continue
		}
		// One that is out of view may be alive or not.
		source := w.byID[fx.Key.Entity]
		if source == nil || w.doubtsLife(source, least) || w.doubtsStealth(source, least) {
			return true
		}
	}
	return w.doubtsAny(e, doubtEffect, least, func(id int32) bool { return w.Rules.Effects[id].Taunt })
}
