package level

import (
	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/internal/engine/space"
)

// Polygon is a piece of ground. Seen from above, with x to the right and z up the page, it is convex and its corners
// run counter-clockwise. It need not be flat: its surface is the fan of triangles about its first corner.
type Polygon []Vec

// Side is positive if p is left of the way from a to b, seen from above, and 0 if it is in line. It is twice the area
// of the three, in square steps, and cannot overflow within [space.Limit].
func Side(a, b, p Vec) Value { return (b.X-a.X)*(p.Z-a.Z) - (b.Z-a.Z)*(p.X-a.X) }

// Edge returns a corner and the next.
func (p Polygon) Edge(i int) (a, b Vec) {
	if i+1 == len(p) {
		return p[i], p[0]
	}
	return p[i], p[i+1]
}

// AppendFan appends the triangles of its surface.
func (p Polygon) AppendFan(triangles []space.Triangle) []space.Triangle {
	for i := 2; i < len(p); i++ {
		triangles = append(triangles, space.Triangle{p[0], p[i-1], p[i]})
	}
	return triangles
}

// Convex reports whether p is what a Polygon must be. Each triangle of its fan has an area.
func (p Polygon) Convex() bool {
	for i := 2; i < len(p); i++ {
		if Side(p[0], p[i-1], p[i]) <= 0 {
			return false
		}
	}
	for _, corner := range p {
		if !p.Contains(corner) {
			return false
		}
	}
	return len(p) >= 3
}

// Contains reports whether a point is in the polygon or on its outline, seen from above.
func (p Polygon) Contains(at Vec) bool {
	a := p[len(p)-1]
	for _, b := range p {
		if Side(a, b, at) < 0 {
			return false
		}
		a = b
	}
	return true
}

// Closest returns the point of the surface that is nearest to at, seen from above.
func (p Polygon) Closest(at Vec) Vec {
	if p.Contains(at) {
		return Vec{X: at.X, Y: p.heightInside(at), Z: at.Z}
	}
	var closest Vec
	least := attributes.MaxValue
	for i := range p {
		a, b := p.Edge(i)
		if Side(a, b, at) >= 0 {
			continue
		}
		point := closestOnEdge(a, b, at)
		if apart := flatSquare(point, at); apart < least {
			closest, least = point, apart
		}
	}
	return closest
}

// On returns at, moved up or down to the polygon's height there. Beside the polygon, that is the height of its outline.
func (p Polygon) On(at Vec) Vec { return Vec{X: at.X, Y: p.Closest(at).Y, Z: at.Z} }

// floor is On, and reports whether the point is within Gap of the polygon, seen from above.
func (p Polygon) floor(at Vec) (Vec, bool) {
	closest := p.Closest(at)
	return Vec{X: at.X, Y: closest.Y, Z: at.Z}, flatSquare(closest, at) <= Gap*Gap
}

func (p Polygon) heightInside(at Vec) Value {
	last := 2
	for last+1 < len(p) && Side(p[0], p[last], at) > 0 {
		last++
	}
	a, b, c := p[0], p[last-1], p[last]
	area := Side(a, b, c)
	return a.Y + space.MulDiv(b.Y-a.Y, Side(c, a, at), area) + space.MulDiv(c.Y-a.Y, Side(a, b, at), area)
}

// Bounds returns the corners of the box around the polygon.
func (p Polygon) Bounds() (low, high Vec) {
	low, high = p[0], p[0]
	for _, corner := range p[1:] {
		low, high = low.AtMost(corner), high.AtLeast(corner)
	}
	return low, high
}

func closestOnEdge(a, b, at Vec) Vec {
	along := (b.X-a.X)*(at.X-a.X) + (b.Z-a.Z)*(at.Z-a.Z)
	return space.Lerp(a, b, int64(along), int64(flatSquare(a, b)))
}

// flatSquare is the square of a distance seen from above, in square steps.
func flatSquare(a, b Vec) Value { return (a.X-b.X)*(a.X-b.X) + (a.Z-b.Z)*(a.Z-b.Z) }

func square(a, b Vec) Value { return flatSquare(a, b) + (a.Y-b.Y)*(a.Y-b.Y) }

// blocks is the distance from a to b along x and then z. It needs no root, and is at most √2 times the true one.
func blocks(a, b Vec) Value { return (a.X - b.X).Abs() + (a.Z - b.Z).Abs() }
