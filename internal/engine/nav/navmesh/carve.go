package navmesh

import (
	"cmp"
	"slices"
)

// fewOutlines are cut out by their own edges. More are first shared out, so that no edge runs on through a whole level.
const fewOutlines = 2

// carving is what is left of a polygon once outlines are cut out: a binary space partition with convex pieces as leaves.
type carving struct {
	outlines []*outline
	root     *partition
	pieces   []polygon
	joints   []joint // between the pieces
}

// partition is a branch, a piece, or nil for what is cut out.
type partition struct {
	line            line
	inside, outside *partition
	isPiece         bool
	piece           int32
}

// joint is a stretch of edge that two cells share. Left and right are those of a body that leaves from.
type joint struct {
	from, to    int32
	left, right point
}

// uncut is the partition of a polygon that is its own one piece.
var uncut = &partition{isPiece: true}

func carve(g polygon, outlines []*outline) *carving {
	c := &carving{outlines: outlines}
	largestFirst := slices.Clone(outlines)
	slices.SortStableFunc(largestFirst, func(a, b *outline) int { return cmp.Compare(b.corners.area(), a.corners.area()) })
	c.root = c.partition(g, largestFirst)
	return c
}

func (c *carving) partition(g polygon, candidates []*outline) *partition {
	outlines := overlapping(g, candidates)
	if len(outlines) == 0 {
		c.pieces = append(c.pieces, g)
		return &partition{isPiece: true, piece: int32(len(c.pieces) - 1)}
	}
	divider, divides := firstEdgeThrough(g, outlines[0])
	if !divides {
		return nil
	}
	if l, ok := sharingLine(g, outlines); ok {
		divider = l
	}
	inside, outside, chord := g.split(divider)
	p := &partition{line: divider, inside: c.partition(inside, outlines), outside: c.partition(outside, outlines)}
	c.joints = appendJoints(c.joints, p.inside, p.outside, chord[1], chord[0])
	return p
}

func overlapping(g polygon, candidates []*outline) (outlines []*outline) {
	bounds := g.bounds()
	for _, o := range candidates {
		if bounds.touchesFromAbove(&o.bounds) && g.overlaps(o.corners) {
			outlines = append(outlines, o)
		}
	}
	return outlines
}

// firstEdgeThrough finds none if the outline, which overlaps the polygon, covers all of it.
func firstEdgeThrough(g polygon, o *outline) (line, bool) {
	for _, l := range o.edges {
		if inside, outside := g.sides(l); inside && outside {
			return l, true
		}
	}
	return line{}, false
}

// sharingLine looks for a line along an axis that leaves clearly fewer outlines on each side.
func sharingLine(g polygon, outlines []*outline) (line, bool) {
	if len(outlines) <= fewOutlines {
		return line{}, false
	}
	xs, zs := make([]float64, len(outlines)), make([]float64, len(outlines))
	for i, o := range outlines {
		xs[i], zs[i] = o.bounds.high.x, o.bounds.high.z
	}
	slices.Sort(xs)
	slices.Sort(zs)
	middle := (len(outlines) - 1) / 2
	median := point{xs[middle], zs[middle]}
	ways := []point{{z: 1}, {x: 1}}
	if widerInZ := zs[len(zs)-1]-zs[0] > xs[len(xs)-1]-xs[0]; widerInZ {
		slices.Reverse(ways)
	}
	for _, way := range ways {
		l := line{median, way}
		if inside, outside := g.sides(l); inside && outside && 4*fullerSide(l, outlines) <= 3*len(outlines) {
			return l, true
		}
	}
	return line{}, false
}

// fullerSide counts the outlines on the side of a line that has more.
func fullerSide(l line, outlines []*outline) int {
	var inner, outer int
	for _, o := range outlines {
		inside, outside := o.corners.sides(l)
		if inside {
			inner++
		}
		if outside {
			outer++
		}
	}
	return max(inner, outer)
}

// along visits the pieces that lie along a part of the segment from a to b, each with its own part.
func (p *partition) along(a, b point, part span, visit func(piece int32, part span)) {
	switch {
	case p == nil || part.empty():
	case p.isPiece:
		visit(p.piece, part)
	default:
		inside, outside := p.line.divide(a, b)
		p.inside.along(a, b, part.and(inside), visit)
		p.outside.along(a, b, part.and(outside), visit)
	}
}

// pieceAt fails for a point that is cut out.
func (p *partition) pieceAt(at point) (piece int32, ok bool) {
	p.along(at, at, whole, func(found int32, _ span) { piece, ok = found, true })
	return piece, ok
}

// appendJoints joins the pieces of two partitions that face each other across a segment.
func appendJoints(joints []joint, from, to *partition, left, right point) []joint {
	width := left.dist(right)
	from.along(left, right, whole, func(near int32, part span) {
		to.along(left, right, part, func(far int32, part span) {
			if (part.to-part.from)*width > epsilon {
				joints = append(joints, joint{near, far, left.lerp(right, part.from), left.lerp(right, part.to)})
			}
		})
	})
	return joints
}
