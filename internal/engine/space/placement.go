package space

import "github.com/gasmirror/gasmirror/attributes"

// Only the server uses this file. Clients foresee straight moves alone.

const (
	// maxSlides bounds the walls and corners that one step can go round.
	maxSlides = 8
	// maxNudges bounds the tries at easing a body out of a corner.
	maxNudges = 4
	// climbCost makes a way out by a wall's side win over a somewhat shorter one by its top.
	climbCost = 4
)

var up = Vec{Y: fineOne}

// Slide returns how near a body gets to to, going along the walls that it meets, and how much longer than the
// straight line that way is, seen from above.
func (w *Walls) Slide(from, to Vec, radius attributes.Value) (end Vec, detour attributes.Value) {
	end = from
	var walked value
	for range maxSlides {
		start := end
		contact, obstacle := w.travel(start, to, radius)
		end = contact
		if obstacle != nil {
			rest, normal := to.Sub(contact), obstacle.resists(contact, to, radius)
			end = w.Travel(contact, to.Sub(normal.ratio(rest.along(normal), fineOne)).Clamp(), radius)
		}
		walked += contact.Sub(start).Flat().Len() + end.Sub(contact).Flat().Len()
		if obstacle == nil || end == start {
			break
		}
	}
	return end, max(walked-end.Sub(from).Flat().Len(), 0)
}

func (s *solid) resists(at, to Vec, _ value) Vec {
	normal := s.normal(at)
	level := normal.Flat().fine()
	underfoot := s.underfoot(at)
	switch {
	case underfoot && to.Y < s.bottom:
		return up
	case underfoot && to.Y != at.Y, level.IsZero():
		return normal
	}
	return level // so that a level walk stays level
}

// Free returns a place near at where a body is in no wall: at itself, if it can. It never goes down.
func (w *Walls) Free(at Vec, radius attributes.Value) Vec {
	first := w.overlapped(at, radius)
	if first == nil {
		return at
	}
	if nudged, ok := w.nudge(at, radius); ok {
		return nudged
	}
	best := w.leave(at, up, radius)
	cost := climbCost * at.Dist(best)
	for _, axis := range first.axes() {
		level := axis.Flat().fine()
		if level.IsZero() {
			continue
		}
		for _, dir := range [...]Vec{Vec{}.Sub(level), level} {
			if out := w.leave(at, dir, radius); out.Valid() && at.Dist(out) < cost {
				best, cost = out, at.Dist(out)
			}
		}
	}
	return best.Clamp()
}

// nudge eases a body out of the walls that it leans into.
func (w *Walls) nudge(at Vec, radius value) (Vec, bool) {
	for range maxNudges {
		s := w.overlapped(at, radius)
		if s == nil {
			return at, at.Valid()
		}
		dir := s.outward(at, radius)
		if dir.IsZero() {
			break
		}
		at = s.exit(at, dir, radius)
	}
	return at, false
}

func (s *solid) outward(at Vec, _ value) Vec {
	if s.underfoot(at) {
		return Vec{}
	}
	return s.normal(at).Flat().fine()
}

func (s *solid) axes() [3]Vec { return [3]Vec{s.frame.forward, s.frame.right, s.frame.up} }

// leave moves a body in a fine direction until it is in no wall. Walls are convex, so it meets none twice.
func (w *Walls) leave(at, dir Vec, radius value) Vec {
	for range w.size() {
		s := w.overlapped(at, radius)
		if s == nil || !at.Valid() {
			break
		}
		at = s.exit(at, dir, radius)
	}
	return at
}

func (s *solid) exit(at, dir Vec, radius value) Vec {
	span := 2 * (s.half.Len() + s.radius + radius + skin)
	back := newSegment(at.Add(dir.WithLen(span)), at)
	if dist, hit := s.approach(back, skin); hit && !s.overlaps(back.at(dist), radius) {
		return back.at(dist) // it stands on the solid
	}
	// Each exit makes headway, whatever the rounding.
	dist, _ := s.approach(back, max(radius, graze))
	return back.at(min(dist, back.length-graze))
}

// Floor returns the height of what carries a body: the highest wall that would be underfoot if it fell, or else the
// ground.
func (w *Walls) Floor(at Vec, radius, ground attributes.Value) attributes.Value {
	floor := ground
	fall := newSegment(at, Vec{X: at.X, Y: min(at.Y, ground), Z: at.Z})
	for c := range w.colliders(fall, radius) {
		if height, ok := c.carries(fall, radius); ok {
			floor = max(floor, height)
		}
	}
	return floor
}

func (s *solid) carries(fall segment, radius value) (height value, ok bool) {
	if dist, hit := s.cast(fall).first(); hit {
		feet := fall.at(dist).Add(Vec{Y: skin})
		return feet.Y, s.underfoot(feet)
	}
	dist, hit := s.approach(fall, max(radius-skin, 0))
	center := fall.at(dist)
	edge := center.Y - MulDiv(s.normal(center).Y, s.gap(center), fineOne)
	return min(edge+skin, fall.from.Y), hit && s.underfoot(center)
}

// gravity is a little weaker than Unity's 9.81 units a second squared.
const gravity = 9

// FallTime returns the seconds that a fall from rest takes.
func FallTime(height attributes.Value) attributes.Value {
	return sqrt(uint64(2 * max(height, 0) * attributes.One / gravity))
}
