package navmesh

import (
	"cmp"
	"math"
	"slices"
)

const (
	// weld is how far apart two corners may be and count as one, and a corner from a line and count as on it.
	weld = 0.001
	// maxFloorError is how far a merged cell's ground may be from a plane. It is well under the gap between two floors.
	maxFloorError = 0.4
)

// merger joins cells for as long as the results are convex seen from above. A search then costs by the shape of the
// ground, and hardly by the number of its triangles.
type merger struct {
	cells []cell
	// into leads from a cell to the one that took it in, or to itself.
	into []int32
}

// merge returns a map with only cells and the portals between them. It drops cells that are cut.
func merge(cells []*cell) *Map {
	g := merger{cells: make([]cell, len(cells)), into: make([]int32, len(cells))}
	for i, c := range cells {
		g.cells[i], g.into[i] = *c, int32(i)
		g.cells[i].corners = straighten(slices.Clone(c.corners))
	}
	for pairs, before := g.pairs(), -1; len(pairs) != before; {
		before = len(pairs)
		pairs = slices.DeleteFunc(pairs, func(p pair) bool { return g.tryMerge(g.find(p.a), g.find(p.b)) })
	}
	return g.result()
}

type pair struct {
	a, b  int32
	width float64
}

// pairs lists the neighbours, those that share the longest edges first.
func (g *merger) pairs() (pairs []pair) {
	for i := range g.cells {
		for _, p := range g.cells[i].portals {
			if int32(i) < p.to && !p.oneWay {
				pairs = append(pairs, pair{int32(i), p.to, p.left.dist(p.right)})
			}
		}
	}
	slices.SortFunc(pairs, func(p, q pair) int {
		return cmp.Or(cmp.Compare(q.width, p.width), cmp.Compare(p.a, q.a), cmp.Compare(p.b, q.b))
	})
	return pairs
}

func (g *merger) find(c int32) int32 {
	for g.into[c] != c {
		g.into[c] = g.into[g.into[c]]
		c = g.into[c]
	}
	return c
}

// tryMerge reports whether two cells are one by now.
func (g *merger) tryMerge(a, b int32) bool {
	if a == b {
		return true
	}
	first, second := &g.cells[a], &g.cells[b]
	i, j, shared := sharedEdge(first.corners, second.corners)
	if !shared {
		return false
	}
	corners, convex := splice(first.corners, i, second.corners, j)
	// Beside a ramp, an edge may be open at one end and a drop at the other.
	if !convex || g.openWidth(a, b) < point.dist(first.corners.edge(i))-weld {
		return false
	}
	f := blend(first, second)
	if f.error > maxFloorError {
		return false
	}
	g.into[b] = a
	portals := slices.DeleteFunc(slices.Concat(first.portals, second.portals), func(p portal) bool { return g.find(p.to) == a })
	*first, *second = cell{corners: corners, floor: f, portals: portals}, cell{}
	return true
}

func (g *merger) openWidth(from, to int32) (width float64) {
	for _, p := range g.cells[from].portals {
		if g.find(p.to) == to && !p.oneWay {
			width += p.left.dist(p.right)
		}
	}
	return width
}

func sharedEdge(first, second polygon) (i, j int, shared bool) {
	for i := range first {
		a, b := first.edge(i)
		for j := range second {
			if c, d := second.edge(j); a.near(d, weld) && b.near(c, weld) {
				return i, j, true
			}
		}
	}
	return 0, 0, false
}

// splice joins two polygons at an edge of each.
func splice(first polygon, i int, second polygon, j int) (joined polygon, convex bool) {
	corner := func(g polygon, k int) point { return g[(k+len(g))%len(g)] }
	if bend(corner(first, i-1), first[i], corner(second, j+2)) < -weld || bend(corner(second, j-1), second[j], corner(first, i+2)) < -weld {
		return nil, false
	}
	for k := 1; k < len(first); k++ {
		joined = append(joined, corner(first, i+k))
	}
	for k := 1; k < len(second); k++ {
		joined = append(joined, corner(second, j+k))
	}
	return straighten(joined), true
}

// bend returns how far corner b stands out from the line between its neighbours. It is negative for a dent.
func bend(a, b, c point) float64 { return -lineThrough(a, c).depth(b) }

// straighten drops the corners that lie between their neighbours.
func straighten(g polygon) polygon {
	for i := 0; i < len(g) && len(g) > 3; {
		before, after := g[(i+len(g)-1)%len(g)], g[(i+1)%len(g)]
		if nearestOnSegment(before, after, g[i]).near(g[i], weld) {
			g = slices.Delete(g, i, i+1)
		} else {
			i++
		}
	}
	return g
}

// blend returns a floor for two cells together.
func blend(first, second *cell) floor {
	if first.floor == second.floor {
		return first.floor
	}
	a, b := max(first.corners.area(), epsilon), max(second.corners.area(), epsilon)
	share := b / (a + b)
	f := floor{slope: first.floor.slope.lerp(second.floor.slope, share)}
	lowest, highest := math.Inf(1), math.Inf(-1)
	for _, c := range []*cell{first, second} {
		for _, p := range c.corners {
			above := c.floor.height(p) - f.height(p)
			lowest, highest = min(lowest, above-c.floor.error), max(highest, above+c.floor.error)
		}
	}
	f.base, f.error = (lowest+highest)/2, (highest-lowest)/2
	return f
}

// depthFirst lists the cells that are left, so that those along a corridor come one after another.
func (g *merger) depthFirst() (order []int32) {
	listed := make([]bool, len(g.cells))
	for seed := range g.cells {
		for open := []int32{int32(seed)}; len(open) > 0; {
			id := open[len(open)-1]
			if open = open[:len(open)-1]; listed[id] || len(g.cells[id].corners) == 0 {
				continue
			}
			listed[id], order = true, append(order, id)
			for _, p := range g.cells[id].portals {
				open = append(open, g.find(p.to))
			}
		}
	}
	return order
}

func (g *merger) result() *Map {
	m := new(Map)
	ids := make([]int32, len(g.cells))
	kept := g.depthFirst()
	for id, old := range kept {
		ids[old] = int32(id)
		m.cells = append(m.cells, newCell(g.cells[old].corners, g.cells[old].floor))
	}
	for id, old := range kept {
		portals := slices.Clone(g.cells[old].portals)
		for i := range portals {
			portals[i].to = ids[g.find(portals[i].to)]
		}
		for _, p := range coalesce(portals) {
			switch j := (joint{int32(id), p.to, p.left, p.right}); {
			case p.oneWay:
				m.addDrop(j)
			case j.from < j.to:
				m.addJoint(j)
			}
		}
	}
	return m
}

// coalesce makes one portal of those that lead to the same cell and touch.
func coalesce(portals []portal) []portal {
	for i := 0; i < len(portals); {
		p := &portals[i]
		next := slices.IndexFunc(portals, func(q portal) bool {
			return q.to == p.to && q.oneWay == p.oneWay && q != *p && q.left.near(p.right, weld)
		})
		if next < 0 {
			i++
			continue
		}
		p.right = portals[next].right
		portals = slices.Delete(portals, next, next+1)
		if next < i {
			i--
		}
	}
	return portals
}
