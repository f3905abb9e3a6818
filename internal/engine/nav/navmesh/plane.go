package navmesh

import (
	"math"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/internal/engine/space"
)

// epsilon is a length that counts as none: far below a step of fixed point, and far above a float's rounding.
const epsilon = 1e-6

func toFloat(v attributes.Value) float64 { return float64(v) / attributes.Scale }

func toValue(f float64) attributes.Value { return attributes.Value(math.Round(f * attributes.Scale)) }

// point is a place or a direction, seen from above.
type point struct{ x, z float64 }

func pointOf(v space.Vec) point { return point{toFloat(v.X), toFloat(v.Z)} }

func (p point) at(height float64) space.Vec {
	return space.Vec{X: toValue(p.x), Y: toValue(height), Z: toValue(p.z)}
}

func (p point) add(q point) point             { return point{p.x + q.x, p.z + q.z} }
func (p point) sub(q point) point             { return point{p.x - q.x, p.z - q.z} }
func (p point) times(f float64) point         { return point{p.x * f, p.z * f} }
func (p point) dot(q point) float64           { return p.x*q.x + p.z*q.z }
func (p point) len() float64                  { return math.Sqrt(p.dot(p)) }
func (p point) dist(q point) float64          { return p.sub(q).len() }
func (p point) lerp(q point, t float64) point { return p.add(q.sub(p).times(t)) }

// cross is positive if q points to the left of p.
func (p point) cross(q point) float64 { return p.x*q.z - p.z*q.x }

func (p point) turnedRight() point { return point{p.z, -p.x} }

func (p point) near(q point, reach float64) bool {
	d := p.sub(q)
	return d.dot(d) <= reach*reach
}

// unit leaves zero as it is.
func (p point) unit() point {
	if length := p.len(); length > 0 {
		return p.times(1 / length)
	}
	return p
}

// turn is positive if c is to the left of the way from a to b.
func turn(a, b, c point) float64 { return b.sub(a).cross(c.sub(a)) }

func nearestOnSegment(a, b, p point) point {
	way := b.sub(a)
	along, whole := p.sub(a).dot(way), way.dot(way)
	switch {
	case along <= 0:
		return a
	case along >= whole:
		return b
	}
	return a.add(way.times(along / whole))
}

// line divides the plane. Its inside is to its left.
type line struct {
	from, way point // way has length 1
}

func lineThrough(a, b point) line { return line{a, b.sub(a).unit()} }

// depth returns how far inside a point is.
func (l line) depth(p point) float64 { return l.way.cross(p.sub(l.from)) }

// span is a part of a segment, whose ends are 0 and 1.
type span struct{ from, to float64 }

var whole = span{0, 1}

func (s span) empty() bool { return s.to <= s.from }

func (s span) and(t span) span { return span{max(s.from, t.from), min(s.to, t.to)} }

// divide returns the parts of the segment from a to b that are on each side.
func (l line) divide(a, b point) (inside, outside span) {
	da, db := l.depth(a), l.depth(b)
	switch {
	case da <= 0 && db <= 0:
		return span{}, whole
	case da >= 0 && db >= 0:
		return whole, span{}
	}
	crossing := da / (da - db)
	if da > 0 {
		return span{0, crossing}, span{crossing, 1}
	}
	return span{crossing, 1}, span{0, crossing}
}

// polygon is convex, with its inside to the left of each edge.
type polygon []point

func (g polygon) edge(i int) (from, to point) {
	if i+1 == len(g) {
		return g[i], g[0]
	}
	return g[i], g[i+1]
}

func (g polygon) area() (area float64) {
	for i := 2; i < len(g); i++ {
		area += turn(g[0], g[i-1], g[i]) / 2
	}
	return area
}

func (g polygon) center() (sum point) {
	for _, p := range g {
		sum = sum.add(p)
	}
	return sum.times(1 / float64(len(g)))
}

// nearest returns p itself if it is inside.
func (g polygon) nearest(p point) point {
	best, least, inside := p, math.Inf(1), true
	for i := range g {
		a, b := g.edge(i)
		inside = inside && turn(a, b, p) > 0
		on := nearestOnSegment(a, b, p)
		if away := on.sub(p); away.dot(away) < least {
			best, least = on, away.dot(away)
		}
	}
	if inside {
		return p
	}
	return best
}

// sides reports on which sides of a line the polygon has any area.
func (g polygon) sides(l line) (inside, outside bool) {
	for _, p := range g {
		depth := l.depth(p)
		inside, outside = inside || depth > epsilon, outside || depth < -epsilon
	}
	return inside, outside
}

// split divides a polygon that has area on both sides of a line. The chord runs the way of the line.
func (g polygon) split(l line) (inside, outside polygon, chord [2]point) {
	for i := range g {
		a, b := g.edge(i)
		da, db := l.depth(a), l.depth(b)
		if da > 0 {
			inside = inside.with(a)
		} else {
			outside = outside.with(a)
		}
		if (da > 0) == (db > 0) {
			continue
		}
		crossing := a.lerp(b, da/(da-db))
		inside, outside = inside.with(crossing), outside.with(crossing)
		if da > 0 {
			chord[0] = crossing
		} else {
			chord[1] = crossing
		}
	}
	return inside, outside, chord
}

// with adds a corner, unless that would make an edge too short to have a direction.
func (g polygon) with(p point) polygon {
	const same = epsilon / 4
	if len(g) > 0 && (p.near(g[0], same) || p.near(g[len(g)-1], same)) {
		return g
	}
	return append(g, p)
}

// clip returns the part that is in another polygon, or nil.
func (g polygon) clip(to polygon) polygon {
	for i := range to {
		l := lineThrough(to.edge(i))
		switch inside, outside := g.sides(l); {
		case !inside:
			return nil
		case outside:
			g, _, _ = g.split(l)
		}
	}
	return g
}

// overlaps reports whether two polygons share any area.
func (g polygon) overlaps(other polygon) bool { return !g.excludes(other) && !other.excludes(g) }

// excludes reports whether another polygon is wholly beyond one of its edges.
func (g polygon) excludes(other polygon) bool {
	for i := range g {
		if inside, _ := other.sides(lineThrough(g.edge(i))); !inside {
			return true
		}
	}
	return false
}

// spanOf returns the part of the segment from a to b that is inside.
func (g polygon) spanOf(a, b point) span {
	part := whole
	for i := 0; i < len(g) && !part.empty(); i++ {
		inside, _ := lineThrough(g.edge(i)).divide(a, b)
		part = part.and(inside)
	}
	return part
}

// box is aligned with the axes.
type box struct {
	low, high   point
	bottom, top float64
}

var noBox = box{
	low: point{math.Inf(1), math.Inf(1)}, high: point{math.Inf(-1), math.Inf(-1)},
	bottom: math.Inf(1), top: math.Inf(-1),
}

func (b box) with(p point, height float64) box { return b.union(box{p, p, height, height}) }

func (b box) union(c box) box {
	return box{
		low:    point{min(b.low.x, c.low.x), min(b.low.z, c.low.z)},
		high:   point{max(b.high.x, c.high.x), max(b.high.z, c.high.z)},
		bottom: min(b.bottom, c.bottom), top: max(b.top, c.top),
	}
}

func (b *box) center() point { return b.low.lerp(b.high, 0.5) }

func (b *box) touches(c *box) bool {
	return b.touchesFromAbove(c) && b.bottom <= c.top && c.bottom <= b.top
}

func (b *box) touchesFromAbove(c *box) bool {
	return b.low.x <= c.high.x && c.low.x <= b.high.x && b.low.z <= c.high.z && c.low.z <= b.high.z
}

func (g polygon) bounds() box {
	bounds := noBox
	for _, p := range g {
		bounds = bounds.with(p, 0)
	}
	return bounds
}
