package space

import "github.com/gasmirror/gasmirror/attributes"

type WallKind uint8

const (
	// BoxWall has a full Size and a Rotation.
	BoxWall WallKind = iota
	// SphereWall has a Radius.
	SphereWall
	// CapsuleWall has a Radius, a Rotation and a total Height along its own y axis, of at least twice the radius.
	CapsuleWall
)

// Wall is a static solid, described as Unity describes a collider. Rotation is in Euler degrees. The signs of sizes
// are ignored.
type Wall struct {
	Kind                   WallKind
	Center, Size, Rotation Vec
	Radius, Height         attributes.Value
}

// solid is a wall prepared for casting: a box, or else a capsule whose straight part may have no length.
type solid struct {
	isBox  bool
	center Vec
	frame  frame
	half   Vec // of the box, or of the capsule's axis
	radius value

	bottom, top value // its lowest and highest points
	number      int   // of a placed wall, its place in its list plus one
}

// skin is how much lower than described every wall stands. What lies on a wall's top, give or take the rounding of a
// NetworkTransform, is thus clear of it: feet, a line of sight, a shot.
const skin = attributes.One / 50

func newSolid(w Wall) solid {
	s := solid{isBox: w.Kind == BoxWall, center: w.Center.Sub(Vec{Y: skin}), frame: eulerFrame(w.Rotation)}
	if s.isBox {
		s.half = w.Size.half()
	} else {
		s.radius = w.Radius.Abs()
	}
	if w.Kind == CapsuleWall {
		s.half.Y = max(MulDiv(w.Height.Abs(), 1, 2)-s.radius, 0)
	}
	low, high := s.bounds()
	s.bottom, s.top = low.Y+boundsSlack, high.Y-boundsSlack
	return s
}

// boundsSlack is far more than a cast can be off by, so the index never changes a result.
const boundsSlack = attributes.One / 100

// bounds returns the corners of an axis-aligned box around the solid.
func (s *solid) bounds() (low, high Vec) {
	extent := splat(s.radius.Add(boundsSlack)).
		Add(s.frame.right.abs().ratio(s.half.X, fineOne)).
		Add(s.frame.up.abs().ratio(s.half.Y, fineOne)).
		Add(s.frame.forward.abs().ratio(s.half.Z, fineOne))
	return s.center.Sub(extent), s.center.Add(extent)
}

// cast returns a span that starts where the path first touches the solid.
func (s *solid) cast(path segment) span {
	if !s.isBox && s.half.Y == 0 {
		return path.inSphere(s.center, s.radius)
	}
	path.from = s.frame.local(path.from.Sub(s.center))
	path.to = s.frame.local(path.to.Sub(s.center))
	opposite := Vec{}.Sub(s.half)
	if s.isBox {
		return path.inBox(opposite, s.half)
	}
	return path.inCylinder(s.radius, s.half.Y).
		earlier(path.inSphere(s.half, s.radius)).
		earlier(path.inSphere(opposite, s.radius))
}
