package move

import (
	"github.com/gasmirror/gasmirror/internal/engine/level"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
	"github.com/gasmirror/gasmirror/internal/engine/space"
)

const (
	// lookAhead bounds one advance of a dash, so that its height keeps to the ground's.
	lookAhead = one
	// halvings find where a dash touches an obstacle, to within the slack.
	halvings = 10
	// A search for a free place tries so many bearings on each of so many rings.
	bearings, maxRings = 16, 64
)

// Travel returns where a dash ends: on the straight way along the ground, at the first edge or obstacle.
func Travel(from, to Vec, radius Value, t *rules.Terrain) Vec {
	s := newSurface(t, radius)
	if s.terrain.Mesh == nil {
		to = s.onFlatGround(to)
	} else {
		to, _ = s.terrain.Mesh.Trace(from, to)
	}
	return s.march(from, to, s.along)
}

// Along returns where a body is that a dash takes from one point toward another. Travel has found the way clear.
func Along(from, to Vec, t *rules.Terrain) Vec {
	s := newSurface(t, 0)
	return s.along(from, to)
}

func (s *surface) along(from, to Vec) Vec {
	end, _ := s.glide(from, to)
	return end
}

// isOpen reports whether no obstacle stands across a link.
func (s *surface) isOpen(from, to Vec) bool {
	throughAir := func(_, to Vec) Vec { return to }
	return s.march(from, to, throughAir) == to
}

// march returns how far a body gets on a straight way before an obstacle stops it. next says where each advance takes it.
func (s *surface) march(from, to Vec, next func(from, to Vec) Vec) Vec {
	length := from.Dist(to)
	at, gap := from, s.nearest(from, lookAhead).gap
	deepest := min(gap, -slack)
	point := func(distance Value) Vec { return next(at, space.Lerp(from, to, int64(distance), int64(length))) }
	for done := Value(0); done < length; {
		ahead := min(done+max(gap, s.stride()), length)
		reached := point(ahead)
		if gap = s.nearest(reached, lookAhead).gap; gap >= deepest {
			at, done = reached, ahead
			continue
		}
		for range halvings {
			if middle := (done + ahead) / 2; s.nearest(point(middle), 0).gap >= deepest {
				done = middle
			} else {
				ahead = middle
			}
		}
		return point(done)
	}
	return to
}

// Fits reports whether a body is in no obstacle.
func Fits(at Vec, radius Value, t *rules.Terrain) bool {
	s := newSurface(t, radius)
	return s.isFree(at)
}

// Place returns a place near at that is on the ground and in no obstacle: at itself, if it can.
func Place(at Vec, radius Value, t *rules.Terrain) Vec {
	s := newSurface(t, radius)
	at = s.land(at)
	if eased, ok := s.ease(at); ok {
		return eased
	}
	distance := s.stride()
	for range maxRings {
		for bearing := range Value(bearings) {
			tried := s.land(at.Add(space.Heading(bearing * 360 * one / bearings).WithLen(distance)).Clamp())
			if s.isFree(tried) {
				return tried
			}
		}
		distance += max(s.stride(), distance/8)
	}
	return at
}

// land returns the nearest point on the ground.
func (s *surface) land(at Vec) Vec {
	if s.terrain.Mesh == nil {
		return s.onFlatGround(at)
	}
	on, _ := s.terrain.Mesh.Nearest(at, level.MaxReach)
	return on
}

// ease pushes a body out of obstacles by their nearest sides.
func (s *surface) ease(at Vec) (Vec, bool) {
	for range maxPushes {
		c := s.nearest(at, 0)
		if c.gap >= -slack {
			return at, true
		}
		at = s.along(at, at.Add(c.out.WithLen(-c.gap)).Clamp())
	}
	return at, false
}
