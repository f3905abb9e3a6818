package navmesh

import (
	"maps"
	"math"
	"slices"

	"github.com/gasmirror/gasmirror/internal/engine/space"
)

// With returns a static map with changing walls cut out. It shares all the cells that they do not touch.
// Earlier is optional: a map that it returned before, whose cuts it takes over where the walls are the same.
func (m *Map) With(walls *space.Walls, earlier *Map) *Map {
	if earlier == nil {
		earlier = m
	}
	outlines := m.outlinesOf(walls, earlier.outlines)
	switch {
	case len(outlines) == 0:
		return m
	case slices.Equal(outlines, earlier.outlines):
		return earlier
	}
	changed := m.cut(outlines, earlier.carvings)
	changed.regions = findRegions(changed, m)
	return changed
}

// Effort returns about how many steps of a search it was worth to make m with With.
func (m *Map) Effort() int {
	const cellsPerStep, stepsPerWall = 16, 100
	return len(m.cells)/cellsPerStep + len(m.outlines)*stepsPerWall
}

// outlinesOf reuses those that are known.
func (m *Map) outlinesOf(walls *space.Walls, known []*outline) (outlines []*outline) {
	byObstacle := make(map[space.Obstacle]*outline, len(known))
	for _, o := range known {
		byObstacle[o.obstacle] = o
	}
	for obstacle := range allObstacles(walls) {
		o := byObstacle[obstacle]
		if o == nil {
			o = newOutline(obstacle, m.radius)
		}
		outlines = append(outlines, o)
	}
	return outlines
}

// Difference says how the changing walls of a map differ from those of an earlier one.
type Difference struct {
	// Opened says that a wall has gone, or moved.
	Opened bool
	added  []*outline
}

// Since compares m with another map of the same static one.
func (m *Map) Since(earlier *Map) (d Difference) {
	known := make(map[space.Obstacle]bool, len(earlier.outlines))
	for _, o := range earlier.outlines {
		known[o.obstacle] = true
	}
	for _, o := range m.outlines {
		if !known[o.obstacle] {
			d.added = append(d.added, o)
		}
	}
	for _, o := range m.outlines {
		delete(known, o.obstacle)
	}
	d.Opened = len(known) > 0
	return d
}

// Crosses reports whether a new wall is across a leg of a path, seen from above.
func (d *Difference) Crosses(from, to space.Vec) bool {
	return slices.ContainsFunc(d.added, func(o *outline) bool { return !o.spanOf(from, to).empty() })
}

// cutter makes a map out of a static one.
type cutter struct {
	*Map
	static *Map
}

func (m *Map) cut(outlines []*outline, earlier map[int32]*carving) *Map {
	c := cutter{static: m, Map: &Map{
		ground: m.ground, radius: m.radius, cells: slices.Clone(m.cells), portalIDs: m.portalIDs, tree: m.tree, blocks: m.blocks,
		outlines: outlines, carvings: map[int32]*carving{},
	}}
	stopping := m.stopping(outlines)
	touched := slices.Sorted(maps.Keys(stopping))
	for _, id := range touched {
		carved := earlier[id]
		if carved == nil || !slices.Equal(carved.outlines, stopping[id]) {
			carved = carve(m.cells[id].corners, stopping[id])
		}
		c.addPieces(id, carved)
	}
	for _, id := range touched {
		c.joinNeighbours(id)
	}
	for _, j := range m.drops {
		c.keepDrop(j)
	}
	for _, l := range m.links {
		c.keepLink(l)
	}
	return c.Map
}

// stopping lists, by cell, the outlines that stop a body somewhere on it.
func (m *Map) stopping(outlines []*outline) map[int32][]*outline {
	byCell := map[int32][]*outline{}
	for _, o := range outlines {
		m.tree.touching(0, &o.bounds, func(id int32) {
			if covered := m.cells[id].corners.clip(o.corners); covered != nil && o.stopsFeet(m.heights(id, covered)) {
				byCell[id] = append(byCell[id], o)
			}
		})
	}
	return byCell
}

// heights samples the ground under a part of a cell.
func (m *Map) heights(id int32, part polygon) (lowest, highest float64) {
	lowest, highest = math.Inf(1), math.Inf(-1)
	for _, p := range append(polygon{part.center()}, part...) {
		height := toFloat(m.place(id, p).Y)
		lowest, highest = min(lowest, height), max(highest, height)
	}
	return lowest, highest
}

func (c *cutter) addPieces(id int32, carved *carving) {
	first := int32(len(c.cells))
	for _, corners := range carved.pieces {
		piece := newCell(corners, c.static.cells[id].floor)
		piece.rank = c.static.cells[id].rank
		c.cells = append(c.cells, piece)
	}
	c.cells[id] = &cell{isCut: true, firstPiece: first, endPieces: int32(len(c.cells))}
	c.carvings[id] = carved
	for _, j := range carved.joints {
		c.addJoint(joint{first + j.from, first + j.to, j.left, j.right})
	}
}

// partitionOf returns that of a static cell, and the id of its first piece.
func (c *cutter) partitionOf(id int32) (root *partition, first int32) {
	if c.cells[id].isCut {
		return c.carvings[id].root, c.cells[id].firstPiece
	}
	return uncut, id
}

func (c *cutter) joinNeighbours(id int32) {
	for _, p := range c.static.cells[id].portals {
		joinedAlready := c.cells[p.to].isCut && p.to < id
		if p.oneWay || joinedAlready {
			continue
		}
		c.unshare(p.to)
		c.divide(joint{id, p.to, p.left, p.right}, c.addJoint)
	}
}

// divide shares out a joint of two static cells among their pieces.
func (c *cutter) divide(static joint, add func(joint)) {
	near, firstNear := c.partitionOf(static.from)
	far, firstFar := c.partitionOf(static.to)
	for _, j := range appendJoints(nil, near, far, static.left, static.right) {
		add(joint{firstNear + j.from, firstFar + j.to, j.left, j.right})
	}
}

func (c *cutter) keepDrop(j joint) {
	if !c.cells[j.from].isCut && !c.cells[j.to].isCut {
		c.drops = append(c.drops, j)
		return
	}
	c.unshare(j.from)
	c.divide(j, c.addDrop)
}

// unshare gives the new map its own copy of a static cell, without the portals to cells that are cut.
func (c *cutter) unshare(id int32) {
	if shared := c.cells[id]; shared == c.static.cells[id] {
		own := *shared
		own.portals = slices.DeleteFunc(slices.Clone(own.portals), func(p portal) bool { return c.cells[p.to].isCut })
		c.cells[id] = &own
	}
}

// keepLink carries a link over to the new map, unless a wall is across it.
func (c *cutter) keepLink(l *link) {
	isBarred := barred(l.from, l.to, c.outlines)
	if !isBarred && !c.cells[l.start].isCut && !c.cells[l.end].isCut {
		c.links = append(c.links, l)
		return
	}
	c.unshare(l.start)
	start := c.cells[l.start]
	start.portals = slices.DeleteFunc(start.portals, func(p portal) bool { return p.link == l })
	from, fromIsFree := c.pieceAt(l.start, l.from)
	to, toIsFree := c.pieceAt(l.end, l.to)
	if !isBarred && fromIsFree && toIsFree {
		c.addLink(&link{from: l.from, to: l.to, start: from, end: to})
	}
}

func (c *cutter) pieceAt(id int32, at space.Vec) (piece int32, ok bool) {
	root, first := c.partitionOf(id)
	piece, ok = root.pieceAt(pointOf(at))
	return first + piece, ok
}

func barred(from, to space.Vec, outlines []*outline) bool {
	return slices.ContainsFunc(outlines, func(o *outline) bool { return o.bars(from, to) })
}
