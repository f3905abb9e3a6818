package bake

import (
	"slices"

	"github.com/gasmirror/gasmirror/internal/engine/level"
	"github.com/gasmirror/gasmirror/internal/engine/space"
)

const (
	// Ground is covered where other ground is over it by more than flush and at most clearance. What is left
	// under a ramp is then more than a step below it.
	flush     = 2 * level.Gap
	clearance = level.Step + flush
	// The pairs of polygons that are compared are bounded, so that a heap of faces cannot take quadratic time.
	pairsEach, sparePairs = 100, 4_000_000
)

// uncover cuts away the ground that other ground covers, as a floor is by a ramp or a step that was set on it. A body
// keeps to its own floor, so it would otherwise walk on under them. If too many polygons lie together, it returns one.
func uncover(polygons []level.Polygon) (open []level.Polygon, crowded level.Polygon) {
	ground, pairs := level.NewGround(polygons, nil), pairsEach*len(polygons)+sparePairs
	for _, p := range polygons {
		pieces := []level.Polygon{p}
		for _, id := range ground.Touching(p, clearance) {
			if pairs -= max(len(pieces), 1); pairs < 0 {
				return nil, p
			}
			if over := polygons[id]; &over[0] != &p[0] && !apart(p, over) {
				pieces = cutAll(pieces, over)
			}
		}
		open = append(open, pieces...)
	}
	return open, nil
}

// apart reports whether two polygons overlap by no more than about Gap, seen from above.
func apart(p, q level.Polygon) bool { return outside(p, q) || outside(q, p) }

// outside reports whether all of p is beyond one edge of q.
func outside(p, q level.Polygon) bool {
	for i := range q {
		a, b := q.Edge(i)
		margin := level.Gap * max((b.X-a.X).Abs(), (b.Z-a.Z).Abs())
		if !slices.ContainsFunc(p, func(corner Vec) bool { return level.Side(a, b, corner) > margin }) {
			return true
		}
	}
	return false
}

func cutAll(pieces []level.Polygon, over level.Polygon) (left []level.Polygon) {
	for _, piece := range pieces {
		if apart(piece, over) {
			left = append(left, piece)
			continue
		}
		// Heights are linear only within a triangle.
		triangles := fan(piece)
		for _, roof := range fan(over) {
			var open []space.Triangle
			for _, t := range triangles {
				open = append(open, cut(t, roof[:])...)
			}
			triangles = open
		}
		left = append(left, mergeFans(triangles)...)
	}
	return left
}

// cut returns what a roof leaves open of a triangle.
func cut(t space.Triangle, roof level.Polygon) (open []space.Triangle) {
	covered := level.Polygon(t[:])
	narrow := func(inside func(Vec) Value) {
		var rest level.Polygon
		covered, rest = split(covered, inside)
		open = append(open, fan(rest)...)
	}
	for i := range roof {
		a, b := roof.Edge(i)
		narrow(func(v Vec) Value { return level.Side(a, b, v) })
	}
	headroom := func(v Vec) Value { return roof.On(v).Y - v.Y }
	narrow(headroom)
	narrow(func(v Vec) Value { return clearance - headroom(v) })
	isWide := slices.ContainsFunc(fan(covered), func(t space.Triangle) bool { return width(t) > level.Gap })
	if !isWide || !slices.ContainsFunc(covered, func(v Vec) bool { return headroom(v) > flush }) {
		return []space.Triangle{t}
	}
	return open
}

// split parts a convex outline where a linear quantity changes its sign.
func split(p level.Polygon, quantity func(Vec) Value) (positive, negative level.Polygon) {
	for i := range p {
		a, b := p.Edge(i)
		first, last := quantity(a), quantity(b)
		if first >= 0 {
			positive = append(positive, a)
		} else {
			negative = append(negative, a)
		}
		if (first < 0) != (last < 0) {
			crossing := space.Lerp(a, b, int64(first.Abs()), int64((last - first).Abs()))
			positive, negative = append(positive, crossing), append(negative, crossing)
		}
	}
	return positive, negative
}

// fan returns those of an outline's triangles that have an area. Rounding may have left it a little short of convex.
func fan(p level.Polygon) []space.Triangle {
	return slices.DeleteFunc(p.AppendFan(nil), func(t space.Triangle) bool { return level.Side(t[0], t[1], t[2]) <= 0 })
}
