package worth

import (
	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
)

func (j *Judge) isMortal(e *core.Entity) bool {
	return j.w.Rules.Life != rules.None && j.w.Rules.Units[e.Unit].Has[j.w.Rules.Life]
}

// IsThing reports whether e takes no part in a fight, as a door or loot does.
func (j *Judge) IsThing(e *core.Entity) bool {
	if j.w.Rules.Life == rules.None {
		return j.w.UseOf(e) != nil || j.w.Fixed(e)
	}
	return !j.isMortal(e) && e != j.self
}

// stake is 1 for one whose good is the player's, -1 for an enemy and 0 for a thing.
func (j *Judge) stake(e *core.Entity) Points {
	switch {
	case j.IsThing(e):
		return 0
	case core.Relation(j.self.ID, j.self.Team, e) == rules.Enemy:
		return -1
	}
	return 1
}

// IsEnemy reports whether e is a living enemy.
func (j *Judge) IsEnemy(e *core.Entity) bool { return !e.Dead && j.stake(e) < 0 }

func (j *Judge) isEngaged(e *core.Entity) bool {
	for _, o := range j.Near() {
		if j.IsEnemy(o) && (o.ID == j.Foe || o.Position.Dist(e.Position) <= engagement) && j.w.InSight(e, e.Position, o, o.Position) {
			return true
		}
	}
	return false
}

// Threat returns the enemy nearest to a place, of those that can walk, or nil.
func (j *Judge) Threat(at vec) *core.Entity {
	return j.nearest(at, Far, func(e *core.Entity) bool { return j.IsEnemy(e) && j.w.Speed(e) > 0 })
}

// Clearance returns how far a place is from that.
func (j *Judge) Clearance(at vec) attributes.Value {
	if threat := j.Threat(at); threat != nil {
		return at.Dist(threat.Position)
	}
	return Far
}

func (j *Judge) nearest(to vec, within value, fits func(*core.Entity) bool) (nearest *core.Entity) {
	for _, e := range j.Near() {
		if distance := to.Dist(e.Position); distance < within && fits(e) {
			nearest, within = e, distance
		}
	}
	return nearest
}

// LifeShare returns how much of its life e has left, from 0 to 1. It is 1 if the client cannot tell.
func (j *Judge) LifeShare(e *core.Entity) float64 {
	life := j.w.Rules.Life
	if !j.isMortal(e) || !j.w.Has(e, life) {
		return 1
	}
	return float64(min(max(share(e.Attrs[life].Current, max(j.ceiling(e, life), one)), 0), 1))
}

// ceiling returns the most that an attribute can be. A life with no maximum counts as full at what it started with.
func (j *Judge) ceiling(e *core.Entity, attr rules.AttrID) value {
	def := &j.w.Rules.Attributes[attr]
	most := def.Bounds.Max
	for _, bound := range def.MaxOf {
		if j.w.Has(e, bound) {
			most = min(most, e.Attrs[bound].Current)
		}
	}
	if most != attributes.MaxValue || attr != j.w.Rules.Life {
		return most
	}
	for _, start := range j.w.Rules.Units[e.Unit].Attributes {
		if start.Attr == attr {
			return start.Value
		}
	}
	return most
}
