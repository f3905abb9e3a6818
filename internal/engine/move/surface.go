package move

import (
	"cmp"

	"github.com/gasmirror/gasmirror/internal/engine/rules"
	"github.com/gasmirror/gasmirror/internal/engine/space"
)

const (
	// MinRadius is the least that a body is taken to have, which bounds the strides in a step.
	MinRadius = one / 10
	// slack is how deep a body may be in an obstacle and count as touching it.
	slack = one / 500
	// maxPushes bounds the tries at easing a body out of a corner.
	maxPushes = 6
)

// surface is a terrain as one body walks it.
type surface struct {
	terrain *rules.Terrain
	radius  Value
	// metObstacle says that one has had a say in a result.
	metObstacle bool
}

func newSurface(t *rules.Terrain, radius Value) surface {
	return surface{terrain: t, radius: max(radius, MinRadius)}
}

// stride is the longest move that cannot take a body halfway through an obstacle.
func (s *surface) stride() Value { return s.radius / 2 }

// contact is how a body stands to an obstacle.
type contact struct {
	gap Value // negative when they overlap
	out Vec
}

// before orders contacts fully, so that the order in which they are found decides nothing.
func (c contact) before(other contact) bool {
	return cmp.Or(cmp.Compare(c.gap, other.gap), cmp.Compare(c.out.X, other.out.X), cmp.Compare(c.out.Z, other.out.Z)) < 0
}

// nearest returns the contact with the nearest obstacle, or a gap of reach if none is nearer.
func (s *surface) nearest(at Vec, reach Value) contact {
	if s.terrain.Mesh == nil {
		at.Y = s.terrain.Ground // kerbs are no stairs
	}
	best := contact{gap: reach}
	for o := range s.terrain.Obstacles.Obstacles(at, s.radius+reach) {
		if !o.Stops(at.Y) {
			continue
		}
		gap, out := o.Gap(at)
		if c := (contact{gap - s.radius, out}); c.gap < reach && c.before(best) {
			best, s.metObstacle = c, true
		}
	}
	return best
}

func (s *surface) isFree(at Vec) bool { return s.nearest(at, 0).gap >= -slack }

// glide moves along the ground and its edges, through any obstacle.
func (s *surface) glide(from, to Vec) (end Vec, atEdge bool) {
	if mesh := s.terrain.Mesh; mesh != nil {
		return mesh.Slide(from, to)
	}
	return s.onFlatGround(to), false
}

// onFlatGround puts a point on the ground, or on a wall that is low enough to step onto.
func (s *surface) onFlatGround(at Vec) Vec {
	ground := s.terrain.Ground
	at.Y = ground
	for o := range s.terrain.Obstacles.Obstacles(at, space.Step) {
		if o.Top <= at.Y || o.Top > ground+space.Step {
			continue
		}
		if gap, _ := o.Gap(at); gap <= 0 {
			at.Y, s.metObstacle = o.Top, true
		}
	}
	return at.Clamp()
}

// slide moves along the ground, its edges and obstacles.
func (s *surface) slide(from, to Vec) (end Vec, atEdge bool) {
	way := to.Sub(from).Flat()
	length := way.Len()
	if clearAllRound := s.nearest(from, length).gap >= length; clearAllRound {
		// On a slope, an obstacle that was overhead at the start may be in the way at the end.
		if end, atEdge = s.glide(from, to); end.Y == from.Y || s.isFree(end) {
			return end, atEdge
		}
	}
	end = from
	strides := int64(length/s.stride()) + 1
	var done Vec
	for i := range strides {
		part := space.Lerp(Vec{}, way, i+1, strides)
		end, atEdge = s.strideBy(end, part.Sub(done))
		done = part
	}
	return end, atEdge
}

// strideBy makes a short move, and eases the body out of what that takes it into. If it cannot, it stays.
func (s *surface) strideBy(from, offset Vec) (end Vec, atEdge bool) {
	end, atEdge = s.glide(from, from.Add(offset))
	length := offset.Len()
	for range maxPushes {
		c := s.nearest(end, 0)
		if c.gap >= -slack {
			return end, atEdge
		}
		depth := -c.gap
		if cameFromBelow := depth > length+slack && s.isFree(from); cameFromBelow {
			// A slope has led it up into what was overhead. It goes back only as far as it came, or it would bounce.
			back, out := from.Sub(end), c.out.Unit()
			depth = max(back.X.Mul(out.X)+back.Z.Mul(out.Z), 0)
		}
		way := end.Add(c.out.WithLen(depth)).Sub(from).Flat()
		if way.Len() > length {
			way = way.WithLen(length) // or corners would speed it up
		}
		end, _ = s.glide(from, from.Add(way))
	}
	// One that a wall has risen on may work its way out.
	if start := s.nearest(from, 0); start.gap < -slack && s.nearest(end, 0).gap > start.gap {
		return end, atEdge
	}
	return from, atEdge
}
