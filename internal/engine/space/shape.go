package space

import "github.com/gasmirror/gasmirror/attributes"

type ShapeKind uint8

const (
	// Sphere holds everything within Radius of the origin.
	Sphere ShapeKind = iota
	// Cone is the part of that sphere within Angle/2 degrees of the direction. Angle goes up to 360, and its
	// half is rounded up to 0.0001 degrees.
	Cone
	// Box runs Length forward from the origin. Its Width and Height are centred on the origin.
	Box
	// Ray holds everything within Radius, which may be 0, of a line that runs Length forward from the origin.
	Ray
)

// Shape is an area of effect, placed by an origin and a direction. Its sizes are not negative.
type Shape struct {
	Kind                                 ShapeKind
	Radius, Angle, Length, Width, Height attributes.Value
}

// Touches reports whether the shape meets a spherical body. dir may have any length; zero means Forward.
func (s Shape) Touches(origin, dir, center Vec, radius attributes.Value) bool {
	offset, dir := center.Sub(origin), facing(dir)
	switch s.Kind {
	case Sphere:
		return offset.Len() <= s.Radius.Add(radius)
	case Cone:
		return offset.Len() <= s.Radius.Add(radius) && s.withinAngle(offset, dir.fine(), radius)
	case Box:
		local, half := lookFrame(dir).local(offset), s.corner()
		nearest := local.AtLeast(Vec{X: -half.X, Y: -half.Y}).AtMost(half)
		return local.Dist(nearest) <= radius
	case Ray:
		unit := dir.fine()
		return gapToLine(offset.along(unit), offset.across(unit), s.Length) <= s.Radius.Add(radius)
	}
	return false
}

// Reach returns the radius of a sphere about the origin that holds the shape.
func (s Shape) Reach() attributes.Value {
	switch s.Kind {
	case Box:
		corner := s.corner()
		reach := corner.Len()
		if uint64(reach*reach) < corner.squares() {
			return reach.Add(1)
		}
		return reach
	case Ray:
		return s.Length.Add(s.Radius)
	}
	return s.Radius
}

// corner returns the far top right corner of a box, in its own frame.
func (s Shape) corner() Vec {
	corner := Vec{X: s.Width, Y: s.Height}.half()
	corner.Z = s.Length
	return corner
}

// withinAngle reports whether a body is inside the cone's angle or touches its side. It works in the plane through
// the axis and the body, turned so that the side of the cone lies along the first axis.
func (s Shape) withinAngle(offset, unit Vec, radius value) bool {
	if s.Angle >= fullTurn-1 {
		return true
	}
	sin, cos := sinCos(MulDiv(max(s.Angle, 0), 1, 2))
	along, across := offset.along(unit), offset.across(unit)
	outside := across*cos - along*sin
	return outside < 0 || gapToLine(unfine(along*cos+across*sin), unfine(outside), s.Radius) <= radius
}

// gapToLine returns the distance from a point of a plane to the part of the first axis from 0 to length.
func gapToLine(along, across, length value) value {
	return Vec{X: along - max(min(along, length), 0), Y: across}.Len()
}
