package level

import "iter"

// An index is a tree of bounds over polygons, each node followed by its descendants.
type index []node

// A node bounds its polygons by a box and by a strip along their longest edge. Boxes alone would not tell long, thin
// polygons apart that lie at an angle.
type node struct {
	low, high   corner
	axis        struct{ x, z int32 } // of the strip
	right, left Value                // the least and the most of across
	after       int32                // the place past the last descendant
	polygon     PolygonID            // of a leaf, and otherwise negative
}

// corner is a Vec in half the space, so that a node fits a cache line.
type corner struct{ x, y, z int32 }

func (n *node) bounds() (low, high Vec) {
	widen := func(c corner) Vec { return Vec{X: Value(c.x), Y: Value(c.y), Z: Value(c.z)} }
	return widen(n.low), widen(n.high)
}

func (n *node) setBounds(low, high Vec) {
	narrow := func(v Vec) corner { return corner{int32(v.X), int32(v.Y), int32(v.Z)} }
	n.low, n.high = narrow(low), narrow(high)
}

// across is a point's distance to the left of the node's axis, times the length of that.
func (n *node) across(at Vec) Value { return Value(n.axis.x)*at.Z - Value(n.axis.z)*at.X }

// misses reports whether all the points with an across from least to most are further than reach from the strip.
func (n *node) misses(least, most, reach Value) bool {
	margin := reach * (Value(n.axis.x).Abs() + Value(n.axis.z).Abs())
	return most < n.right-margin || least > n.left+margin
}

func (n *node) overlaps(low, high Vec) bool {
	return low.X <= Value(n.high.x) && high.X >= Value(n.low.x) &&
		low.Z <= Value(n.high.z) && high.Z >= Value(n.low.z) &&
		low.Y <= Value(n.high.y) && high.Y >= Value(n.low.y)
}

// leaves yields the polygons for whose node, and all those above it, admits is true.
func (x index) leaves(admits func(*node) bool) iter.Seq[PolygonID] {
	return func(yield func(PolygonID) bool) {
		for i := 0; i < len(x); {
			n := &x[i]
			if !admits(n) {
				i = int(n.after)
				continue
			}
			if n.polygon >= 0 && !yield(n.polygon) {
				return
			}
			i++
		}
	}
}

// nearOutline admits the nodes that may be within Gap of a convex outline, or of a segment, and within a distance in height.
func nearOutline(outline Polygon, height Value) func(*node) bool {
	own := leaf(entry{corners: outline})
	own.fitStrip([]entry{{corners: outline}})
	margin := Vec{X: Gap, Y: height, Z: Gap}
	low, high := outline.Bounds()
	low, high = low.Sub(margin), high.Add(margin)
	return func(n *node) bool {
		return n.overlaps(low, high) && !n.missesAll(outline) && !own.missesBox(n.bounds())
	}
}

func (n *node) missesBox(low, high Vec) bool {
	return n.missesAll([]Vec{low, high, {X: low.X, Z: high.Z}, {X: high.X, Z: low.Z}})
}

func (n *node) missesAll(corners []Vec) bool {
	least, most := n.across(corners[0]), n.across(corners[0])
	for _, corner := range corners[1:] {
		least, most = min(least, n.across(corner)), max(most, n.across(corner))
	}
	return n.misses(least, most, Gap)
}

// entry is a polygon on its way into an index.
type entry struct {
	id      PolygonID
	corners Polygon
	center  Vec
}

func newIndex(polygons []Polygon) index {
	entries := make([]entry, len(polygons))
	for i, p := range polygons {
		low, high := p.Bounds()
		entries[i] = entry{id: PolygonID(i), corners: p, center: segment{low, high}.at(whole / 2)}
	}
	x := make(index, 0, 2*len(polygons))
	x.build(entries)
	return x
}

// build appends the tree over entries and returns its root.
func (x *index) build(entries []entry) node {
	place := len(*x)
	*x = append(*x, node{})
	var root node
	if len(entries) == 1 {
		root = leaf(entries[0])
	} else {
		cut := partition(entries)
		root = branch(x.build(entries[:cut]), x.build(entries[cut:]))
	}
	root.fitStrip(entries)
	root.after = int32(len(*x))
	(*x)[place] = root
	return root
}

func leaf(e entry) node {
	n := node{polygon: e.id}
	n.setBounds(e.corners.Bounds())
	for i := range e.corners {
		if a, b := e.corners.Edge(i); flatSquare(a, b) > n.axisSquare() {
			n.axis.x, n.axis.z = int32(b.X-a.X), int32(b.Z-a.Z)
		}
	}
	return n
}

func branch(a, b node) node {
	n := node{axis: a.axis, polygon: -1}
	lowA, highA := a.bounds()
	lowB, highB := b.bounds()
	n.setBounds(lowA.AtMost(lowB), highA.AtLeast(highB))
	if b.axisSquare() > a.axisSquare() {
		n.axis = b.axis
	}
	return n
}

func (n *node) axisSquare() Value {
	return flatSquare(Vec{}, Vec{X: Value(n.axis.x), Z: Value(n.axis.z)})
}

func (n *node) fitStrip(entries []entry) {
	n.right = n.across(entries[0].corners[0])
	n.left = n.right
	for i := range entries {
		for _, corner := range entries[i].corners {
			across := n.across(corner)
			n.right, n.left = min(n.right, across), max(n.left, across)
		}
	}
}

// partition reorders two or more entries into two groups, by halving the space of their centres, and returns the size of the first.
func partition(entries []entry) int {
	low, high := entries[0].center, entries[0].center
	for i := range entries {
		low, high = low.AtMost(entries[i].center), high.AtLeast(entries[i].center)
	}
	size := high.Sub(low)
	coordinate := func(v Vec) Value {
		switch max(size.X, size.Y, size.Z) {
		case size.X:
			return v.X
		case size.Z:
			return v.Z
		}
		return v.Y
	}
	middle, cut := coordinate(low)+coordinate(size)/2, 0
	for i := range entries {
		if coordinate(entries[i].center) <= middle {
			entries[cut], entries[i] = entries[i], entries[cut]
			cut++
		}
	}
	if cut == len(entries) { // they share one centre
		return cut / 2
	}
	return cut
}
