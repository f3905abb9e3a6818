package brain

import (
	"slices"

	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/engine/space"
)

// Bodies do not collide, so those who stop at one distance from one target would stand in each other. The later one
// steps round the target, at that distance, to the nearest free place.

// maxSidesteps bounds the places that it tries to each side.
const maxSidesteps = 6

// body is one that stands somewhere, or is about to.
type body struct {
	at     Vec
	radius Value
}

// standBy stops it, in a place of its own and facing a target, which may be nil.
func (m *Mind) standBy(target *core.Entity) {
	if m.isMakingRoom() {
		return
	}
	m.halt()
	if target == nil || target == m.body {
		return
	}
	if !m.hasRoom && m.set.world.HasMotor(m.body) && m.set.world.Speed(m.body) > 0 && !m.isMoving(target) {
		m.hasRoom = true
		if place, found := m.findRoom(target); found {
			m.walk(goal{roomGoal, target}, place)
			return
		}
	}
	if !m.body.Walk.Going() {
		m.face(target.Position, looseAim)
	}
}

func (m *Mind) isMakingRoom() bool {
	stage := m.body.Private.Trip.Stage
	return m.walking && m.goal.rule == roomGoal && stage != core.NoTrip && stage != core.CutOff
}

// findRoom finds nothing if it has room already.
func (m *Mind) findRoom(target *core.Entity) (place Vec, found bool) {
	w, at := m.set.world, m.body.Position
	radius, spoke := w.Radius(m.body), at.Sub(target.Position).Flat()
	spacing, length := radius*21/10, spoke.Len()
	m.findBodies(target, maxSidesteps*spacing)
	if length <= radius || m.isFree(at) {
		return place, false
	}
	const radian = one * 573 / 10
	angle, gap := spacing.Mul(radian).Div(length), m.gap(target)
	spoke = spoke.WithLen(length - length/50)
	for step := Value(1); step <= maxSidesteps && step*angle <= 180*one; step++ {
		for _, side := range [...]Value{1, -1} {
			place = target.Position.Add(space.Rotate(spoke, side*step*angle)).Clamp()
			if !m.isFree(place) {
				continue
			}
			if place, open := m.set.nav.MapFor(m.body).Straight(at, place); open && m.leavesInReach(place, target, gap) {
				return place, true
			}
		}
	}
	return place, false
}

// findBodies lists the others, but for the target, who stand within a distance.
func (m *Mind) findBodies(target *core.Entity, distance Value) {
	s, w := m.set, m.set.world
	s.taken = s.taken[:0]
	s.near = w.Nearby(s.near[:0], m.body.Position, distance)
	for _, e := range s.near {
		if e == m.body || e == target || e.Dead || !within(e.Position, m.body.Position, distance+w.Radius(e)) {
			continue
		}
		switch other := s.minds[e.ID]; {
		case other == nil:
		case !other.walking:
			s.taken = append(s.taken, body{e.Position, w.Radius(e)})
		case other.goal.rule == roomGoal:
			s.taken = append(s.taken, body{other.destination, w.Radius(e)})
		}
	}
}

// isFree lets bodies overlap a little.
func (m *Mind) isFree(at Vec) bool {
	radius := m.set.world.Radius(m.body)
	return !slices.ContainsFunc(m.set.taken, func(b body) bool { return within(at.Flat(), b.at.Flat(), (radius+b.radius)*3/4) })
}
