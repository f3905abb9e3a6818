package bake

import (
	"slices"

	"github.com/gasmirror/gasmirror/internal/engine/level"
	"github.com/gasmirror/gasmirror/internal/engine/space"
)

// A view turns a point so that a face is seen from above.
type view func(Vec) Vec

func fromAbove(v Vec) Vec { return v }

// facing returns the view along the axis in which a face looks largest.
func facing(corners []Vec) view {
	return slices.MaxFunc([]view{
		fromAbove,
		func(v Vec) Vec { return Vec{X: v.X, Z: v.Y} },
		func(v Vec) Vec { return Vec{X: v.Y, Z: v.Z} },
	}, func(a, b view) int { return int(min(max(area(corners, a).Abs()-area(corners, b).Abs(), -1), 1)) })
}

// area is twice that of a face, and negative if it runs clockwise.
func area(corners []Vec, see view) (sum Value) {
	for i := 2; i < len(corners); i++ {
		sum = sum.Add(level.Side(see(corners[0]), see(corners[i-1]), see(corners[i])))
	}
	return sum
}

// triangulate cuts a face, which may be concave, into triangles with the same winding, by clipping ears. A convex
// face becomes the fan about its first corner. It fails if the outline crosses itself so that no ear is left.
func triangulate(corners []Vec) (triangles []space.Triangle, ok bool) {
	if len(corners) == 3 {
		return []space.Triangle{space.Triangle(corners)}, true
	}
	o := newOutline(corners)
	for i, tried := 1, 0; len(o) >= 3; {
		i %= len(o)
		before, tip, after := o[(i+len(o)-1)%len(o)], o[i], o[(i+1)%len(o)]
		turn := level.Side(before.seen, tip.seen, after.seen)
		switch {
		case turn > 0 && !o.intrudes(level.Polygon{before.seen, tip.seen, after.seen}):
			triangles = append(triangles, space.Triangle{before.at, tip.at, after.at})
		case turn == 0 && tried >= len(o): // with no ear left, corners that are in line can go
		case tried >= 2*len(o):
			return triangles, o.negligible()
		default:
			i, tried = i+1, tried+1
			continue
		}
		o, tried = slices.Delete(o, i, i+1), 0
	}
	return triangles, true
}

// An outline is what is left of a face. As seen, it runs counter-clockwise.
type outline []corner

type corner struct{ at, seen Vec }

func newOutline(corners []Vec) outline {
	see := facing(corners)
	clockwise := area(corners, see) < 0
	o := make(outline, len(corners))
	for i, at := range corners {
		o[i] = corner{at: at, seen: see(at).Flat()}
		if clockwise {
			o[i].seen.X = -o[i].seen.X
		}
	}
	return o
}

// intrudes reports whether another corner lies in an ear.
func (o outline) intrudes(ear level.Polygon) bool {
	return slices.ContainsFunc(o, func(c corner) bool { return ear.Contains(c.seen) && !slices.Contains(ear, c.seen) })
}

// negligible reports whether the outline is so thin that rounding may be what tangled it.
func (o outline) negligible() bool {
	for i := 2; i < len(o); i++ {
		if width(space.Triangle{o[0].seen, o[i-1].seen, o[i].seen}) > level.Gap {
			return false
		}
	}
	return true
}

// width is the least height of a triangle seen from above.
func width(t space.Triangle) Value {
	a, b, c := t[0].Flat(), t[1].Flat(), t[2].Flat()
	return level.Side(a, b, c).Abs() / max(a.Dist(b), b.Dist(c), c.Dist(a), 1)
}
