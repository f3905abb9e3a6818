package navmesh

import (
	"cmp"
	"math"
	"slices"

	"github.com/gasmirror/gasmirror/internal/engine/space"
)

const (
	// wallMargin is how far a path keeps a body from an obstacle, so that rounding does not make it slide.
	wallMargin = 0.002
	// bulge is how much further than that the corners of an outline may stand out.
	bulge = 0.045
	// maxArcAngle bounds the turn at one corner of an outline.
	maxArcAngle = math.Pi / 2
)

// outline is where an obstacle keeps the middle of a body from.
type outline struct {
	obstacle space.Obstacle
	corners  polygon
	edges    []line // the longest first, which leaves the fewest slivers
	bounds   box    // of the feet that it stops
}

// newOutline draws tangents round an obstacle that has grown by a body's radius.
func newOutline(obstacle space.Obstacle, radius float64) *outline {
	o := &outline{obstacle: obstacle}
	reach := toFloat(obstacle.Radius) + radius + wallMargin
	core := coreOf(&obstacle)
	for i, corner := range core {
		before, after := core[(i+len(core)-1)%len(core)], core[(i+1)%len(core)]
		in, out := corner.sub(before), after.sub(corner)
		angle := math.Abs(math.Atan2(in.cross(out), in.dot(out)))
		if len(core) == 1 {
			in, angle = point{x: 1}, 2*math.Pi
		}
		o.addArc(corner, in.turnedRight(), angle, reach)
	}
	o.bounds = o.corners.bounds()
	o.bounds.bottom, o.bounds.top = toFloat(obstacle.Bottom-space.Headroom), toFloat(obstacle.Top-space.Step)
	o.sortEdges()
	return o
}

// coreOf returns the convex hull of an obstacle's corners, which rounding may have left repeated or a little concave.
func coreOf(obstacle *space.Obstacle) polygon {
	var points []point
	for _, corner := range obstacle.Corners() {
		points = append(points, pointOf(corner))
	}
	slices.SortFunc(points, func(a, b point) int { return cmp.Or(cmp.Compare(a.x, b.x), cmp.Compare(a.z, b.z)) })
	if points = slices.Compact(points); len(points) == 1 {
		return points
	}
	lower := halfHull(points)
	slices.Reverse(points)
	return append(lower, halfHull(points)...)
}

// halfHull goes from the first of sorted points toward the last, which it leaves out.
func halfHull(points []point) (hull polygon) {
	for _, p := range points {
		for len(hull) > 1 && turn(hull[len(hull)-2], hull[len(hull)-1], p) <= 0 {
			hull = hull[:len(hull)-1]
		}
		hull = append(hull, p)
	}
	return hull[:len(hull)-1]
}

// addArc turns left by an angle round a center, starting on the side that a normal points to.
func (o *outline) addArc(center, normal point, angle, radius float64) {
	widest := min(2*math.Acos(radius/(radius+bulge)), maxArcAngle)
	corners := max(math.Ceil(angle/widest-epsilon), 1)
	step := angle / corners
	distance := radius / math.Cos(step/2)
	start := math.Atan2(normal.z, normal.x)
	for i := 0.5; i < corners; i++ {
		sin, cos := math.Sincos(start + i*step)
		o.corners = o.corners.with(center.add(point{cos, sin}.times(distance)))
	}
}

func (o *outline) sortEdges() {
	order := make([]int, len(o.corners))
	for i := range order {
		order[i] = i
	}
	length := func(i int) float64 { return point.dist(o.corners.edge(i)) }
	slices.SortStableFunc(order, func(i, j int) int { return cmp.Compare(length(j), length(i)) })
	for _, i := range order {
		o.edges = append(o.edges, lineThrough(o.corners.edge(i)))
	}
}

// stopsFeet reports whether it stops a body whose feet are anywhere between two heights.
func (o *outline) stopsFeet(lowest, highest float64) bool {
	return lowest < o.bounds.top && highest > o.bounds.bottom
}

// bars reports whether it stands across the straight way through the air between two points.
func (o *outline) bars(from, to space.Vec) bool {
	part := o.spanOf(from, to)
	if part.empty() {
		return false
	}
	start, rise := toFloat(from.Y), toFloat(to.Y-from.Y)
	enters, leaves := start+rise*part.from, start+rise*part.to
	return o.stopsFeet(min(enters, leaves), max(enters, leaves))
}

// spanOf returns the part of a segment that is inside, seen from above.
func (o *outline) spanOf(from, to space.Vec) span {
	a, b := pointOf(from), pointOf(to)
	if bounds := noBox.with(a, 0).with(b, 0); !bounds.touchesFromAbove(&o.bounds) {
		return span{}
	}
	return o.corners.spanOf(a, b)
}
