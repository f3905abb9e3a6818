package space

import "slices"

// facet is a triangle of a mesh, in half the room. It has no inside, and two faces.
//
// A body meets one as a character controller does. No facet is crossed by its feet, or lies between them and the centre
// of its trunk. The trunk is a sphere that starts a Step above the feet, and keeps clear of facets too steep to walk on.
type facet [3]point

// point is a Vec within the Limit.
type point [3]int32

func pointOf(v Vec) point { return point{int32(v.X), int32(v.Y), int32(v.Z)} }

func (p point) vec() Vec { return Vec{X: value(p[0]), Y: value(p[1]), Z: value(p[2])} }

func (f *facet) triangle() Triangle { return Triangle{f[0].vec(), f[1].vec(), f[2].vec()} }

func (f *facet) bounds() (b box) {
	for axis := range 3 {
		b.low[axis] = min(f[0][axis], f[1][axis], f[2][axis])
		b.high[axis] = max(f[0][axis], f[1][axis], f[2][axis])
	}
	return b
}

// precedes settles a tie between two facets, which the order of an index must not.
func precedes(a, b collider) bool {
	first, isFacet := a.(*facet)
	second, bothAre := b.(*facet)
	return isFacet && bothAre && slices.CompareFunc(first[:], second[:], func(p, q point) int { return slices.Compare(p[:], q[:]) }) < 0
}

// trunk returns the centre of a body's trunk.
func trunk(feet Vec, radius value) Vec { return feet.Add(Vec{Y: Step.Add(radius)}) }

// face returns the corners and their fine normal.
func (f *facet) face() (t Triangle, normal Vec) {
	t = f.triangle()
	return t, t.perpendicular().fine()
}

func steep(normal Vec) bool { return normal.Y.Abs() < slopeCos }

func (f *facet) steep() bool {
	_, normal := f.face()
	return steep(normal)
}

func (f *facet) cast(path segment) span {
	t := f.triangle()
	return t.cast(path)
}

// buries returns how far above a body's feet the facet passes, if that is under the centre of its trunk.
func (f *facet) buries(at Vec, radius value) (depth value, buried bool) {
	return f.cast(segment{from: at, to: trunk(at, radius), length: Step.Add(radius)}).first()
}

func (f *facet) overlaps(at Vec, radius value) bool {
	if _, buried := f.buries(at, radius); buried {
		return true
	}
	t, normal := f.face()
	return steep(normal) && t.away(trunk(at, radius), normal).Len() < radius-overlapSlack
}

func (f *facet) stops(path segment, radius value) (dist value, hit bool) {
	t, normal := f.face()
	dist, hit = t.cast(path).first()
	if hit {
		// The feet stay off the surface, however shallow their way to it.
		dist, _ = t.approach(path, normal, graze)
	}
	if !steep(normal) {
		return dist, hit
	}
	radius = max(radius, graze)
	path.from, path.to = trunk(path.from, radius), trunk(path.to, radius)
	clearance := min(radius, t.away(path.from, normal).Len())
	if _, near := t.approach(path, normal, max(clearance-graze, 0)); !near {
		return dist, hit
	}
	touch, _ := t.approach(path, normal, radius)
	if hit {
		return min(dist, touch), true
	}
	return touch, true
}

func (f *facet) resists(at, _ Vec, radius value) Vec {
	t, normal := f.face()
	if byTrunk := steep(normal) && t.away(at, normal).Len() > 2*graze; byTrunk {
		return t.away(trunk(at, radius), normal).fine()
	}
	if at.Sub(t[0]).exactDot(normal).sign() < 0 {
		return Vec{}.Sub(normal)
	}
	return normal
}

func (f *facet) outward(at Vec, radius value) Vec {
	t, normal := f.face()
	if _, buried := f.buries(at, radius); buried || !steep(normal) {
		return up
	}
	return t.away(trunk(at, radius), normal).Flat().fine()
}

func (f *facet) axes() [3]Vec {
	_, normal := f.face()
	return [3]Vec{normal, rightOf(normal)}
}

// exit lifts a body that is buried, whatever the direction.
func (f *facet) exit(at, dir Vec, radius value) Vec {
	if depth, buried := f.buries(at, radius); buried {
		return at.Add(Vec{Y: depth + skin})
	}
	t, normal := f.face()
	b := f.bounds()
	center := trunk(at, radius)
	back := newSegment(center.Add(dir.WithLen(b.low.vec().Dist(b.high.vec())+2*radius+skin)), center)
	dist, _ := t.approach(back, normal, radius)
	return at.Add(dir.WithLen(max(back.length-dist, graze)))
}

// carries lets a body stand wherever a capsule comes to rest: on the face, on an edge, or between two steep faces.
func (f *facet) carries(fall segment, radius value) (height value, ok bool) {
	t, normal := f.face()
	radius = max(radius, graze)
	lift := Vec{Y: radius}
	path := segment{from: fall.from.Add(lift), to: fall.to.Add(lift), length: fall.length}
	dist, hit := t.approach(path, normal, radius)
	rests := hit && t.away(path.at(dist), normal).fine().Y >= restCos
	return min(fall.at(dist).Y+skin, fall.from.Y), rests
}

// restCos is the cosine of the steepest contact that holds a capsule up: 80 degrees.
const restCos = fineOne * 17 / 100
