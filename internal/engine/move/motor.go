// Package move is the motor: one pure function that takes a body a step along the ground.
// The server, its clients and the readers of its logs all run it, and must agree bit for bit.
//
// On a mesh a body is a point, since its radius is baked in. Against obstacles it is a circle.
// It slides along both, and never meets another body. Distances are measured from above.
package move

import (
	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/internal/engine/level"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
	"github.com/gasmirror/gasmirror/internal/engine/space"
)

const (
	one = attributes.One

	// MaxStep bounds the distance of one step.
	MaxStep = 8 * one
	// maxLegs bounds the waypoints that one step passes.
	maxLegs = 8
	// A waypoint is reached within arrivalRadius, unless it is on another floor.
	arrivalRadius = one / 50
	arrivalHeight = space.Headroom
	// linkReach is how near the start of a link a body must be to take it unasked. A ladder, which has no direction, is nearer.
	linkReach, ladderReach = one * 3 / 2, one * 3 / 4
	// linkCos is the cosine of the widest angle between a body's direction and a link that it takes: 45 degrees.
	linkCos = one * 707 / 1000
)

// Body is what the motor moves.
type Body struct {
	Position, Facing Vec
	Radius           Value
}

// Step takes a body as far as a distance along its walk. It reports whether an obstacle was near enough to matter.
func Step(b *Body, walk *Walk, distance Value, t *rules.Terrain) (metObstacle bool) {
	m := motor{surface: newSurface(t, b.Radius), body: b, walk: walk}
	switch distance = min(distance, MaxStep); {
	case distance <= 0:
	case len(walk.Path) > 0:
		m.followPath(distance)
	case !walk.Direction.IsZero():
		m.followDirection(distance)
	}
	m.face(walk.Look.vec())
	return m.metObstacle
}

// IsAt reports whether a body that stands there is exactly at a destination, whose height only chooses the floor.
func IsAt(stands, destination Vec, t *rules.Terrain) bool {
	onItsFloor := t.Mesh == nil || (stands.Y-destination.Y).Abs() <= arrivalHeight
	return onItsFloor && stands.Flat() == destination.Flat()
}

type motor struct {
	surface
	body *Body
	walk *Walk
}

func (m *motor) face(way Vec) {
	if way = way.Flat(); !way.IsZero() {
		m.body.Facing = way.Unit()
	}
}

func (m *motor) followDirection(distance Value) {
	b, direction := m.body, m.walk.Direction
	m.face(direction.vec())
	var atEdge bool
	b.Position, atEdge = m.slide(b.Position, b.Position.Add(direction.offset(distance)).Clamp())
	if atEdge {
		m.takeLink(direction.Unit())
	}
}

// takeLink starts across the nearest link that leads on from an edge in about a direction.
func (m *motor) takeLink(direction Vec) {
	at, nearest := m.body.Position, attributes.MaxValue
	var to Vec
	for link := range m.terrain.Mesh.Links(at, linkReach) {
		if distance := at.Dist(link.From); distance < nearest && leadsOn(link, distance, direction) && m.isOpen(at, link.To) {
			nearest, to = distance, link.To
		}
	}
	if nearest != attributes.MaxValue {
		m.walk.Follow(Waypoint{At: to, Link: true})
		m.walk.Crossing = true
	}
}

func leadsOn(link level.Link, distance Value, direction Vec) bool {
	way := link.To.Sub(link.From).Flat()
	if isLadder := way.Len() < ladderReach/2; isLadder {
		return distance <= ladderReach
	}
	way = way.Unit()
	return way.X.Mul(direction.X)+way.Z.Mul(direction.Z) >= linkCos
}

func (m *motor) followPath(distance Value) {
	for range maxLegs {
		next := m.walk.Path[0]
		m.face(next.At.Sub(m.body.Position))
		advance := m.approach
		if next.Link {
			advance = m.cross
		}
		used, arrived := advance(next.At, distance)
		if !arrived {
			return
		}
		m.walk.dropWaypoint()
		distance -= used
		if distance <= 0 || len(m.walk.Path) == 0 {
			return
		}
	}
}

// approach walks toward a waypoint.
func (m *motor) approach(to Vec, distance Value) (used Value, arrived bool) {
	b := m.body
	way := to.Sub(b.Position).Flat()
	length := way.Len()
	if m.walk.Secret && m.followBearing(way, distance) {
		return distance, false
	}
	if length > distance {
		b.Position, _ = m.slide(b.Position, b.Position.Add(way.WithLen(distance)))
		return distance, false
	}
	b.Position, _ = m.slide(b.Position, to)
	left := to.Sub(b.Position)
	onItsFloor := m.terrain.Mesh == nil || left.Y.Abs() <= arrivalHeight
	return length, onItsFloor && left.Flat().Len() <= arrivalRadius
}

// followBearing takes a step that a direction would take too, and reports whether there is one. It keeps to a bearing
// for as long as that leads near enough to the end of the way.
func (m *motor) followBearing(way Vec, distance Value) bool {
	b, bearing := m.body, m.walk.Bearing
	m.walk.Bearing = Direction{}
	length := way.Len()
	if length <= distance {
		return false
	}
	if miss := way.Dist(bearing.vec().WithLen(length)); miss > max(length/Full, arrivalRadius) {
		bearing = DirectionOf(way.Unit())
	}
	to := b.Position.Add(bearing.offset(distance)).Clamp()
	end, atEdge := m.slide(b.Position, to)
	if atEdge || end.Flat() != to.Flat() {
		return false
	}
	b.Position, m.walk.Bearing = end, bearing
	m.face(bearing.vec())
	return true
}

// cross goes straight along a link. Once begun, nothing stops that.
func (m *motor) cross(to Vec, distance Value) (used Value, arrived bool) {
	b := m.body
	if !m.walk.Crossing && !m.isOpen(b.Position, to) {
		return 0, false
	}
	m.walk.Crossing = true
	length := b.Position.Dist(to)
	b.Position = space.Lerp(b.Position, to, int64(distance), int64(length))
	return length, length <= distance
}
