package space

import "github.com/gasmirror/gasmirror/attributes"

// A body is a sphere about its position, which is also where its feet are. So a wall that is underfoot (a floor, a
// kerb, a slope) stops only the position itself, and any other wall stops the whole sphere. A mesh has rules of its own: see facet.
const (
	// Step is how far above a body's feet a wall may rise and still be underfoot. It is Unity's default step offset.
	Step = attributes.One * 3 / 10
	// slopeCos is the cosine of the steepest slope that is underfoot: 60 degrees.
	slopeCos = fineOne / 2
	// graze is how much closer than it started a body may come to a wall, so that rounding cannot stop it along one.
	graze = attributes.One / 500
	// overlapSlack is how deep a body may be in a wall and count as touching it.
	overlapSlack = attributes.One / 200
	// maxRounds is twice what the longest grazing approach takes. Only sizes past the Limit could need more.
	maxRounds = 64
)

// Overlaps reports whether a body is in a wall. One that touches a wall or stands on one is not.
func (w *Walls) Overlaps(at Vec, radius attributes.Value) bool {
	return w.overlapped(at, radius) != nil
}

func (w *Walls) overlapped(at Vec, radius value) (first collider) {
	for c := range w.colliders(newSegment(at, at), radius) {
		if (first == nil || precedes(c, first)) && c.overlaps(at, radius) {
			first = c
		}
	}
	return first
}

// Travel returns how far a body gets on the straight way from from to to. One that starts in a wall goes no deeper.
func (w *Walls) Travel(from, to Vec, radius attributes.Value) Vec {
	end, _ := w.travel(from, to, radius)
	return end
}

// Stop says what ended a body's way. The zero value is nothing.
type Stop struct {
	Blocked bool
	// By tells one wall from another: it is a solid's centre. All meshes count as one wall, with no centre.
	By Vec
}

// Collide is Travel, and also says what was in the way.
func (w *Walls) Collide(from, to Vec, radius attributes.Value) (Vec, Stop) {
	end, obstacle := w.travel(from, to, radius)
	stop := Stop{Blocked: end != to}
	if s, isSolid := obstacle.(*solid); isSolid {
		stop.By = s.center
	}
	return end, stop
}

// travel also returns the wall that was in the way, or nil.
func (w *Walls) travel(from, to Vec, radius value) (end Vec, obstacle collider) {
	path := newSegment(from, to)
	dist := path.length
	for c := range w.colliders(path, radius) {
		stop, hit := c.stops(path, radius)
		if hit && (stop < dist || stop == dist && precedes(c, obstacle)) {
			dist, obstacle = stop, c
		}
	}
	// Rounding can leave the end in a wall, and so can leaving a slope by its side.
	startsFree := !w.Overlaps(from, radius)
	for retreat := value(1); dist > 0; retreat = retreat.Add(retreat) {
		end = path.at(dist)
		if !startsFree || !w.Overlaps(end, radius) {
			return end, obstacle
		}
		dist -= retreat
	}
	return from, obstacle
}

// away returns the way to a point from the nearest one of the solid's core, in the solid's frame. The core is the
// box, or the axis of the capsule.
func (s *solid) away(point Vec) Vec {
	local := s.frame.local(point.Sub(s.center))
	return local.Sub(local.AtLeast(Vec{}.Sub(s.half)).AtMost(s.half))
}

// gap returns the distance from the solid to a point. It is not positive for a point inside.
func (s *solid) gap(point Vec) value { return s.away(point).Len() - s.radius }

// normal returns the fine direction from the solid to a point, or zero for a point in its core.
func (s *solid) normal(point Vec) Vec { return s.frame.world(s.away(point).fine()) }

func (s *solid) underfoot(at Vec) bool { return s.top <= at.Y+Step || s.normal(at).Y >= slopeCos }

func (s *solid) overlaps(at Vec, radius value) bool {
	gap := s.gap(at)
	return gap <= 0 || gap < radius-overlapSlack && !s.underfoot(at)
}

func (s *solid) stops(path segment, radius value) (dist value, hit bool) {
	radius = max(radius, graze) // even a point stays off the surface
	clearance := min(radius, s.gap(path.from))
	surface, meets := s.cast(path).first()
	// What a body stands on must not let it down through a crack.
	passesUnder := !meets && path.to.Y < s.bottom && path.from.Y >= s.bottom
	if passesUnder {
		clearance = radius
	}
	if _, near := s.approach(path, max(clearance-graze, 0)); near {
		dist, _ = s.approach(path, radius)
		if passesUnder || !s.underfoot(path.at(dist)) {
			return dist, true
		}
	}
	return max(surface-graze, 0), meets
}

// approach returns how far a point gets along a path before it is within clearance of the solid.
//
// The solid lies wholly behind the plane through its nearest point, so each round can go straight to that plane.
func (s *solid) approach(path segment, clearance value) (dist value, hit bool) {
	heading := s.frame.local(path.to.Sub(path.from).fine())
	for range maxRounds {
		away := s.away(path.at(dist))
		gap := away.Len() - s.radius - clearance
		if gap <= 0 {
			return dist, true
		}
		closing := -heading.along(away.fine())
		if closing <= 0 {
			return path.length, false
		}
		dist = dist.Add(MulDiv(gap, fineOne, closing))
		if dist > path.length {
			return path.length, false
		}
	}
	return dist, true
}
