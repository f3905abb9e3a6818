package space

import "iter"

// leafSize is the most facets in a leaf. With it a mesh takes about 50 bytes a triangle.
const leafSize = 8

// mesh is a tree of bounding boxes over facets, each node followed by its descendants.
type mesh struct {
	facets []facet
	nodes  []meshNode
}

type meshNode struct {
	box
	after int32 // the index past the last descendant
	first int32 // of its facets. Those of a leaf end where the next node's begin.
}

type box struct{ low, high point }

func (b box) union(c box) box {
	for axis := range 3 {
		b.low[axis], b.high[axis] = min(b.low[axis], c.low[axis]), max(b.high[axis], c.high[axis])
	}
	return b
}

// NewMesh indexes triangles as walls, which stand as much lower than described as any other. It leaves out those with
// no area, and does not keep the slice.
func NewMesh(triangles []Triangle) *Walls {
	m := &mesh{facets: make([]facet, 0, len(triangles))}
	for _, t := range triangles {
		var f facet
		for i, corner := range t {
			f[i] = pointOf(corner.Clamp().Sub(Vec{Y: skin}))
		}
		if t = f.triangle(); !t.perpendicular().IsZero() {
			m.facets = append(m.facets, f)
		}
	}
	if len(m.facets) == 0 {
		return &Walls{}
	}
	m.build(0, len(m.facets))
	return &Walls{meshes: []*mesh{m}}
}

// build appends the tree over the facets from first up to end, and returns its bounds.
func (m *mesh) build(first, end int) box {
	index := len(m.nodes)
	m.nodes = append(m.nodes, meshNode{})
	bounds := m.facets[first].bounds()
	if end-first <= leafSize {
		for i := first + 1; i < end; i++ {
			bounds = bounds.union(m.facets[i].bounds())
		}
	} else {
		cut := first + split(m.facets[first:end])
		bounds = m.build(first, cut).union(m.build(cut, end))
	}
	m.nodes[index] = meshNode{box: bounds, after: int32(len(m.nodes)), first: int32(first)}
	return bounds
}

// middle returns three times the facet's centre, which still fits.
func (f *facet) middle() point {
	return point{f[0][0] + f[1][0] + f[2][0], f[0][1] + f[1][1] + f[2][1], f[0][2] + f[1][2] + f[2][2]}
}

// split is to facets what partition is to solids.
func split(facets []facet) int {
	spread := box{low: facets[0].middle(), high: facets[0].middle()}
	for i := range facets {
		middle := facets[i].middle()
		spread = spread.union(box{low: middle, high: middle})
	}
	size := func(axis int) int64 { return int64(spread.high[axis]) - int64(spread.low[axis]) }
	widest := 0
	for axis := range 3 {
		if size(axis) > size(widest) {
			widest = axis
		}
	}
	half, cut := int32(int64(spread.low[widest])+size(widest)/2), 0
	for i := range facets {
		if facets[i].middle()[widest] <= half {
			facets[cut], facets[i] = facets[i], facets[cut]
			cut++
		}
	}
	if cut == len(facets) { // they share one centre
		return cut / 2
	}
	return cut
}

// probe is a box that moves along a straight line.
type probe struct {
	from, heading, half Vec
	low, high           Vec // of all that it passes
}

func newProbe(from, to, half Vec) probe {
	half = half.Add(splat(boundsSlack))
	return probe{from: from, heading: to.Sub(from), half: half, low: from.AtMost(to).Sub(half), high: from.AtLeast(to).Add(half)}
}

// bodyProbe holds a body from its feet to the top of its trunk.
func bodyProbe(path segment, radius value) probe {
	lift := Vec{Y: radius.Add(Step / 2)}
	return newProbe(path.from.Add(lift), path.to.Add(lift), Vec{X: radius, Y: lift.Y, Z: radius})
}

// meets looks for an axis that separates the probe's way from a box, which takes no division.
func (p *probe) meets(b *box) bool {
	low, high := b.low.vec(), b.high.vec()
	if low.X > p.high.X || high.X < p.low.X || low.Z > p.high.Z || high.Z < p.low.Z || low.Y > p.high.Y || high.Y < p.low.Y {
		return false
	}
	center := Vec{X: (low.X+high.X)/2 - p.from.X, Y: (low.Y+high.Y)/2 - p.from.Y, Z: (low.Z+high.Z)/2 - p.from.Z}
	half := Vec{X: (high.X-low.X)/2 + p.half.X, Y: (high.Y-low.Y)/2 + p.half.Y, Z: (high.Z-low.Z)/2 + p.half.Z}
	off, heading := center.cross(p.heading).abs(), p.heading.abs()
	return off.Y <= half.X*heading.Z+half.Z*heading.X &&
		off.X <= half.Y*heading.Z+half.Z*heading.Y &&
		off.Z <= half.X*heading.Y+half.Y*heading.X
}

// facetsNear yields the facets that may be within reach of a path.
func (w *Walls) facetsNear(path segment, reach value) iter.Seq[*facet] {
	return func(yield func(*facet) bool) {
		if w != nil && len(w.meshes) > 0 {
			w.eachFacet(newProbe(path.from, path.to, splat(reach)), yield)
		}
	}
}

func (w *Walls) eachFacet(p probe, yield func(*facet) bool) {
	for _, m := range w.meshes {
		for i := 0; i < len(m.nodes); {
			n := &m.nodes[i]
			if !p.meets(&n.box) {
				i = int(n.after)
				continue
			}
			i++
			// A branch's facets begin where its first child's do, so it has none here.
			end := len(m.facets)
			if i < len(m.nodes) {
				end = int(m.nodes[i].first)
			}
			for k := int(n.first); k < end; k++ {
				if bounds := m.facets[k].bounds(); p.meets(&bounds) && !yield(&m.facets[k]) {
					return
				}
			}
		}
	}
}
