package core

import "github.com/gasmirror/gasmirror/internal/engine/rules"

// A side is told of one target of its objective, and about where that is, so that its players can head for what they do not see.

// targetSlack is how far a target moves before clients are told.
const targetSlack = 2 * one

// followTarget keeps to a side's target for as long as it is one, but leaves an ally for an enemy.
func (w *World) followTarget(side *Entity, tag rules.TagID) {
	if tag == rules.None {
		return
	}
	target := w.byID[EntityID(w.Field(side, rules.FieldTarget))]
	if target == nil || !w.isTarget(side, tag, target) {
		w.setTarget(side, w.findTarget(side, tag))
		return
	}
	tagged := w.censusOf(tag)
	enemyHasTag := len(tagged.teams) > tagged.byTeam[side.Team]
	if enemyHasTag && sidesWith(side, target) {
		if best := w.findTarget(side, tag); best != nil && !sidesWith(side, best) {
			w.setTarget(side, best)
			return
		}
	}
	if target.Position.Dist(w.TargetPlace(side)) > targetSlack {
		w.setTarget(side, target)
	}
}

func sidesWith(side, e *Entity) bool { return Relation(side.ID, side.Team, e) == rules.Ally }

func (w *World) isTarget(side *Entity, tag rules.TagID, e *Entity) bool {
	return e.HasTag(tag) && !e.Dead && e.ID != w.BodyID(side) && !w.Hidden(e)
}

// findTarget prefers enemies, and then the one that is nearest to the side's first player.
func (w *World) findTarget(side *Entity, tag rules.TagID) (best *Entity) {
	if len(w.censusOf(tag).teams) == 0 {
		return nil
	}
	var from Vec
	for body := range w.bodiesOf(side) {
		from = body.Position
		break
	}
	better := func(e *Entity) bool {
		if sidesWith(side, e) != sidesWith(side, best) {
			return sidesWith(side, best)
		}
		return from.Dist(e.Position) < from.Dist(best.Position)
	}
	for _, e := range w.Entities {
		if w.isTarget(side, tag, e) && (best == nil || better(e)) {
			best = e
		}
	}
	return best
}

func (w *World) setTarget(side, target *Entity) {
	var place Vec
	if target != nil {
		place = target.Position
	}
	w.setField(side, rules.FieldTarget, int64(idOf(target)))
	w.setFieldValue(side, rules.FieldX, place.X)
	w.setFieldValue(side, rules.FieldY, place.Y)
	w.setFieldValue(side, rules.FieldZ, place.Z)
}

// reaches reports whether an objective is a side's present one, and one of its living players is near enough to a target.
func (w *World) reaches(side *Entity, objective int) bool {
	if w.Field(side, rules.FieldObjective) != int64(objective) {
		return false
	}
	tag, reach := w.Rules.Match.Objectives[objective].Target, w.Rules.Match.Terms.Goals[objective].Reach
	for body := range w.bodiesOf(side) {
		if body.Dead || tag == rules.None {
			continue
		}
		// Not World.nearby, whose work would count toward the tick's.
		w.near = w.grid.Near(w.near[:0], body.Position, reach)
		for _, e := range w.near {
			if e != body && w.isTarget(side, tag, e) && e.Position.Dist(body.Position) <= reach {
				return true
			}
		}
	}
	return false
}
