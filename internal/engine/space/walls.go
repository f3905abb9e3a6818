package space

import (
	"iter"

	"github.com/gasmirror/gasmirror/attributes"
)

// Walls is an index of static walls. It never changes, so any goroutine may use it. A nil *Walls is open space.
type Walls struct {
	trees  []tree // none empty
	meshes []*mesh
	// lacking are the placed walls that it passes over; see Without.
	lacking []int
}

// collider is what a body meets: a solid, or a facet of a mesh.
type collider interface {
	overlaps(at Vec, radius value) bool
	// stops returns how far a body gets along a path before the collider stops it.
	stops(path segment, radius value) (dist value, hit bool)
	// resists returns the fine direction in which it pushes back a body that touches it on its way to a place.
	resists(at, to Vec, radius value) Vec
	// outward returns the fine direction in which to ease out a body that overlaps it, or zero if none is plain.
	outward(at Vec, radius value) Vec
	// axes returns fine directions along which the way out may be short.
	axes() [3]Vec
	// exit returns the first place in a fine direction where a body that overlaps it no longer does.
	exit(at, dir Vec, radius value) Vec
	// carries returns the height at which a falling body comes to stand on it, or on its edge.
	carries(fall segment, radius value) (height value, ok bool)
}

// tree holds bounding boxes, each node followed by its descendants.
type tree []node

type node struct {
	low, high Vec
	after     int    // the index past the last descendant
	leaf      *solid // nil for a branch
}

// NewWalls indexes the walls. It does not keep the slice.
func NewWalls(walls []Wall) *Walls {
	solids := make([]solid, len(walls))
	for i, wall := range walls {
		solids[i] = newSolid(wall)
	}
	return newIndex(solids)
}

func newIndex(solids []solid) *Walls {
	if len(solids) == 0 {
		return &Walls{}
	}
	t := make(tree, 0, 2*len(solids))
	t.build(solids)
	return &Walls{trees: []tree{t}}
}

// Join returns one index of the walls of several, and shares their storage.
func Join(parts ...*Walls) *Walls {
	var joined Walls
	for _, part := range parts {
		if part != nil {
			joined.trees = append(joined.trees, part.trees...)
			joined.meshes = append(joined.meshes, part.meshes...)
			joined.lacking = append(joined.lacking, part.lacking...)
		}
	}
	return &joined
}

// size is at least the number of walls.
func (w *Walls) size() (nodes int) {
	for _, t := range w.trees {
		nodes += len(t)
	}
	for _, m := range w.meshes {
		nodes += len(m.facets)
	}
	return nodes
}

// build appends the tree over solids and returns its root.
func (t *tree) build(solids []solid) node {
	index := len(*t)
	*t = append(*t, node{})
	var root node
	if len(solids) == 1 {
		root.leaf = &solids[0]
		root.low, root.high = root.leaf.bounds()
	} else {
		cut := partition(solids)
		left, right := t.build(solids[:cut]), t.build(solids[cut:])
		root.low = left.low.AtMost(right.low)
		root.high = left.high.AtLeast(right.high)
	}
	root.after = len(*t)
	(*t)[index] = root
	return root
}

// partition reorders two or more solids into two groups and returns the size of the first. It halves the space and
// not the count, so that a distant crowd of walls costs a query one test.
func partition(solids []solid) int {
	low, high := solids[0].center, solids[0].center
	for i := range solids {
		low = low.AtMost(solids[i].center)
		high = high.AtLeast(solids[i].center)
	}
	size := high.Sub(low)
	coordinate := func(v Vec) value {
		switch max(size.X, size.Y, size.Z) {
		case size.X:
			return v.X
		case size.Z:
			return v.Z
		}
		return v.Y
	}
	middle, cut := coordinate(low)+coordinate(size)/2, 0
	for i := range solids {
		if coordinate(solids[i].center) <= middle {
			solids[cut], solids[i] = solids[i], solids[cut]
			cut++
		}
	}
	if cut == len(solids) { // they share one centre
		return cut / 2
	}
	return cut
}

// Cast returns the distance from from to the first wall on the segment: 0 if it starts inside one. A segment at
// y = 0 hits a box that stands on y = 0, but not a floor whose top is there.
func (w *Walls) Cast(from, to Vec) (dist attributes.Value, hit bool) {
	if w == nil {
		return 0, false
	}
	path, nearest := newSegment(from, to), nowhere
	for _, t := range w.trees {
		nearest = w.cast(t, path, nearest)
	}
	for f := range w.facetsNear(path, 0) {
		nearest = nearest.earlier(f.cast(path))
	}
	return nearest.first()
}

// cast returns the earlier of nearest and the path's first span in a wall of a tree.
func (w *Walls) cast(t tree, path segment, nearest span) span {
	for i := 0; i < len(t); {
		n := &t[i]
		if in := path.inBox(n.low, n.high); in.empty() || in.enter > nearest.enter {
			i = n.after
			continue
		}
		if w.has(n.leaf) {
			if in := n.leaf.cast(path); !in.empty() {
				nearest = nearest.earlier(in)
			}
		}
		i++
	}
	return nearest
}

// near yields the solids that may be within reach of a path.
func (w *Walls) near(path segment, reach value) iter.Seq[*solid] {
	return func(yield func(*solid) bool) {
		if w == nil {
			return
		}
		for _, t := range w.trees {
			for i := 0; i < len(t); {
				n := &t[i]
				if path.inBox(n.low.Sub(splat(reach)), n.high.Add(splat(reach))).empty() {
					i = n.after
					continue
				}
				if w.has(n.leaf) && !yield(n.leaf) {
					return
				}
				i++
			}
		}
	}
}

// colliders yields what a body may meet on a path.
func (w *Walls) colliders(path segment, radius value) iter.Seq[collider] {
	return func(yield func(collider) bool) {
		for s := range w.near(path, radius) {
			if !yield(s) {
				return
			}
		}
		if w != nil && len(w.meshes) > 0 {
			w.eachFacet(bodyProbe(path, radius), func(f *facet) bool { return yield(f) })
		}
	}
}

// Clear reports whether the segment touches no wall.
func (w *Walls) Clear(from, to Vec) bool {
	_, hit := w.Cast(from, to)
	return !hit
}

// Reach returns the furthest point on the segment that is margin short of the first wall in its direction, even if
// that wall lies just past to. The way there is Clear, unless from is inside a wall: then it returns from.
func (w *Walls) Reach(from, to Vec, margin attributes.Value) Vec {
	margin = max(margin, 0)
	step := to.Sub(from)
	length := step.Len()
	travel := length
	if dist, hit := w.Cast(from, to.Add(step.WithLen(margin))); hit {
		travel = min(dist.Sub(margin), length)
	}
	// Rounding can put the point on the wall, and at a shallow angle it stays there for many steps.
	for retreat := value(1); travel > 0; retreat = retreat.Add(retreat) {
		if point := Lerp(from, to, int64(travel), int64(length)); w.Clear(from, point) {
			return point
		}
		travel -= retreat
	}
	return from
}
