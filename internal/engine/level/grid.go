package level

import "math/bits"

// maxRoots bounds the subtrees that one cell lists, and so the grid's size and the time to make it.
const maxRoots = 8

// A grid is a short cut into an index for the queries of walking, which look no further than Gap. Each cell lists
// subtrees that hold all the polygons near it, so a step's cost hardly grows with the level.
type grid struct {
	corner        Vec
	shift         int // a cell is 1<<shift steps wide
	columns, rows Value
	starts        []int32 // of each cell in roots, and then the end
	roots         []int32 // places in the index
}

const gridMargin = Gap + slack

// newGrid makes up to twice as many cells as the index has nodes.
func newGrid(x index) *grid {
	low, high := x[0].bounds()
	margin := Vec{X: gridMargin, Z: gridMargin}
	g := &grid{corner: low.Sub(margin), shift: bits.Len64(uint64(gridMargin)), starts: []int32{0}}
	size := high.Add(margin).Sub(g.corner)
	for {
		g.columns, g.rows = size.X>>g.shift+1, size.Z>>g.shift+1
		if g.columns*g.rows <= 2*Value(len(x)) {
			break
		}
		g.shift++
	}
	for row := range g.rows {
		for column := range g.columns {
			g.addCell(x, g.corner.Add(Vec{X: column << g.shift, Z: row << g.shift}))
		}
	}
	return g
}

// addCell opens the branches that reach a cell, the highest first, for as long as the list has room.
func (g *grid) addCell(x index, corner Vec) {
	low := corner.Sub(Vec{X: gridMargin, Y: MaxReach, Z: gridMargin})
	high := corner.Add(Vec{X: 1<<g.shift + gridMargin, Y: MaxReach, Z: 1<<g.shift + gridMargin})
	first := len(g.roots)
	waiting := make([]int32, 1, 64)
	for ; len(waiting) > 0; waiting = waiting[1:] {
		place := waiting[0]
		listed := len(g.roots) - first + len(waiting)
		if x[place].polygon >= 0 || listed == maxRoots {
			g.roots = append(g.roots, place)
			continue
		}
		for _, child := range [...]int32{place + 1, x[place+1].after} {
			if x[child].overlaps(low, high) && !x[child].missesBox(low, high) {
				waiting = append(waiting, child)
			}
		}
	}
	g.starts = append(g.starts, int32(len(g.roots)))
}

var wholeTree = []int32{0}

// near returns the roots of subtrees that hold every polygon within reach of a point. A nil grid gives the whole tree.
func (g *grid) near(at Vec, reach Value) []int32 {
	if g == nil || reach > gridMargin {
		return wholeTree
	}
	column, row := (at.X-g.corner.X)>>g.shift, (at.Z-g.corner.Z)>>g.shift
	if column < 0 || column >= g.columns || row < 0 || row >= g.rows {
		return nil
	}
	cell := row*g.columns + column
	return g.roots[g.starts[cell]:g.starts[cell+1]]
}
