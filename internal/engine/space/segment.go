package space

import "github.com/gasmirror/gasmirror/attributes"

// Sweep returns how far a point travels from from toward to before it first touches a sphere: 0 if it starts inside.
func Sweep(from, to, center Vec, radius attributes.Value) (dist attributes.Value, hit bool) {
	return newSegment(from, to).inSphere(center, radius).first()
}

// segment carries its length, so that it keeps the same scale of distances in every frame.
type segment struct {
	from, to Vec
	length   value
}

func newSegment(from, to Vec) segment { return segment{from: from, to: to, length: from.Dist(to)} }

// at returns the point at a distance from the start.
func (s segment) at(dist value) Vec { return Lerp(s.from, s.to, int64(dist), int64(s.length)) }

// span is the part of a segment that lies in a convex solid, as distances from its start. Intersecting spans, and
// never sampling points, is what keeps thin walls solid.
type span struct{ enter, exit value }

var nowhere = span{enter: attributes.MaxValue, exit: attributes.MinValue}

func (s span) and(t span) span { return span{enter: max(s.enter, t.enter), exit: min(s.exit, t.exit)} }

func (s span) empty() bool { return s.enter > s.exit }

func (s span) first() (dist value, hit bool) {
	if s.empty() {
		return 0, false
	}
	return s.enter, true
}

// earlier returns the span that is entered first.
func (s span) earlier(t span) span {
	if s.empty() || !t.empty() && t.enter < s.enter {
		return t
	}
	return s
}

// inSlab returns where one coordinate, which runs from a to b along the segment, is within low and high.
func (s segment) inSlab(a, b, low, high value) span {
	if max(a, b) < low || min(a, b) > high {
		return nowhere
	}
	if a > b {
		a, b, low, high = -a, -b, -high, -low
	}
	in := span{exit: s.length}
	if a < low {
		in.enter = MulDiv(low-a, s.length, b-a)
	}
	if b > high {
		in.exit = MulDiv(high-a, s.length, b-a)
	}
	return in
}

func (s segment) inBox(low, high Vec) span {
	return s.inSlab(s.from.X, s.to.X, low.X, high.X).
		and(s.inSlab(s.from.Y, s.to.Y, low.Y, high.Y)).
		and(s.inSlab(s.from.Z, s.to.Z, low.Z, high.Z))
}

func (s segment) inSphere(center Vec, radius value) span {
	in := nowhere
	offset, unit := center.Sub(s.from), s.to.Sub(s.from).fine()
	if gap := offset.across(unit); gap <= radius && s.length > 0 {
		middle := offset.along(unit)
		half := sqrt(uint64(radius-gap) * uint64(radius+gap))
		if chord := (span{enter: max(middle-half, 0), exit: min(middle+half, s.length)}); !chord.empty() {
			in = chord
		}
	}
	// The ends are tested directly, so that rounding in the chord cannot disagree with Dist.
	if offset.Len() <= radius {
		in = span{enter: 0, exit: max(in.exit, 0)}
	}
	if center.Dist(s.to) <= radius {
		in = span{enter: min(in.enter, s.length), exit: s.length}
	}
	return in
}

// inCylinder is for a cylinder about the y axis that runs from -halfHeight to halfHeight.
func (s segment) inCylinder(radius, halfHeight value) span {
	shadow := newSegment(s.from.Flat(), s.to.Flat())
	in := shadow.inSphere(Vec{}, radius)
	switch {
	case in.empty():
		return nowhere
	case shadow.length == 0:
		in.exit = s.length
	default:
		in = span{enter: MulDiv(in.enter, s.length, shadow.length), exit: MulDiv(in.exit, s.length, shadow.length)}
	}
	return in.and(s.inSlab(s.from.Y, s.to.Y, -halfHeight, halfHeight))
}
