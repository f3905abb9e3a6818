package space

import (
	"cmp"
	"iter"
	"slices"

	"github.com/gasmirror/gasmirror/attributes"
)

// Headroom is how far above a walker's feet a wall must begin for it to pass under.
const Headroom = attributes.One * 3 / 2

// Obstacle is a wall as a walker meets it: its convex outline seen from above, rounded by Radius, between two heights.
type Obstacle struct {
	Radius, Bottom, Top attributes.Value

	corners [6]Vec
	count   int
}

// Corners returns one or more, at y = 0. Each edge has the inside where cross is positive.
func (o *Obstacle) Corners() []Vec { return o.corners[:o.count] }

// Stops reports whether it is too high to step onto and too low to pass under.
func (o *Obstacle) Stops(feet attributes.Value) bool {
	return o.Top > feet+Step && o.Bottom < feet+Headroom
}

// Obstacles yields those that may be within reach of a walker, in no order.
func (w *Walls) Obstacles(feet Vec, reach attributes.Value) iter.Seq[Obstacle] {
	return func(yield func(Obstacle) bool) {
		body := segment{from: feet, to: feet.Add(Vec{Y: Headroom}), length: Headroom}
		for s := range w.near(body, reach) {
			if !yield(s.obstacle()) {
				return
			}
		}
		for f := range w.facetsNear(body, reach) {
			if !yield(f.obstacle()) {
				return
			}
		}
	}
}

func (f *facet) obstacle() Obstacle {
	t, bounds := f.triangle(), f.bounds()
	if flatCross(t[1].Sub(t[0]), t[2].Sub(t[0])) < 0 {
		t[1], t[2] = t[2], t[1]
	}
	corners := [6]Vec{t[0].Flat(), t[1].Flat(), t[2].Flat()}
	return Obstacle{Bottom: bounds.low.vec().Y + skin, Top: bounds.high.vec().Y + skin, corners: corners, count: len(t)}
}

func (s *solid) obstacle() Obstacle {
	o := Obstacle{Radius: s.radius, Bottom: s.bottom + skin, Top: s.top + skin}
	o.outlineBox(s.center, [...]Vec{
		s.frame.right.ratio(s.half.X, fineOne),
		s.frame.up.ratio(s.half.Y, fineOne),
		s.frame.forward.ratio(s.half.Z, fineOne),
	})
	return o
}

// outlineBox goes round the shadow of a box: along each of its axes in the order of their angles, and back along each.
func (o *Obstacle) outlineBox(center Vec, halfAxes [3]Vec) {
	corner := center.Flat()
	sides := halfAxes[:0]
	for _, axis := range halfAxes {
		axis = axis.Flat()
		if axis.Z < 0 || axis.Z == 0 && axis.X < 0 {
			axis = Vec{}.Sub(axis)
		}
		if !axis.IsZero() {
			corner = corner.Sub(axis)
			sides = append(sides, axis.Add(axis))
		}
	}
	slices.SortStableFunc(sides, func(a, b Vec) int { return cmp.Compare(0, flatCross(a, b)) })
	o.corners[0], o.count = corner, max(2*len(sides), 1)
	for i, side := range sides {
		o.corners[i] = corner
		o.corners[i+len(sides)] = center.Add(center).Flat().Sub(corner)
		corner = corner.Add(side)
	}
}

func flatCross(a, b Vec) value { return a.X*b.Z - a.Z*b.X }

// Gap returns how far a point is outside, seen from above, and a level vector of any length that leads out.
func (o *Obstacle) Gap(point Vec) (gap attributes.Value, out Vec) {
	point = point.Flat()
	inside := o.count > 2
	least := attributes.MaxValue
	var nearestEdge Vec
	for i, from := range o.Corners() {
		to := o.corners[(i+1)%o.count]
		edge, offset := to.Sub(from), point.Sub(from)
		inside = inside && flatCross(edge, offset) > 0
		away := point.Sub(Lerp(from, to, int64(offset.FlatDot(edge)), int64(edge.FlatDot(edge))))
		if square := away.FlatDot(away); square < least {
			least, out, nearestEdge = square, away, edge
		}
	}
	gap = sqrt(uint64(least))
	if inside {
		gap = -gap
	}
	if gap <= 0 {
		out = rightOf(nearestEdge)
	}
	return gap - o.Radius, out
}
