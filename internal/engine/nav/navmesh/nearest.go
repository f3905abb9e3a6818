package navmesh

import (
	"math"

	"github.com/gasmirror/gasmirror/internal/engine/space"
)

const (
	// heightWeight is what a difference in height counts for, beside one seen from above. A point over a slope of up to
	// 50 degrees is thus nearest to the ground straight below it.
	heightWeight = 0.8
	// inset is how far inside an edge a point from beyond it is put.
	inset = 0.002
	// reachTolerance is how far from a destination a path may end, seen from above, and count as reaching it.
	reachTolerance = 0.1
)

// spot is a point in a cell.
type spot struct {
	cell int32
	at   point
}

// locator looks for the spot that is nearest to a point.
type locator struct {
	m      *Map
	at     point
	height float64
	within *territory // optional

	best    spot
	least   float64
	visited int // nodes and cells
}

// locate fails only if there is no ground at all.
func (m *Map) locate(at space.Vec, within *territory) (l locator, ok bool) {
	l = locator{m: m, at: pointOf(at), height: toFloat(at.Y), within: within, least: math.Inf(1)}
	if len(m.tree) > 0 {
		l.descend(0)
	}
	if math.IsInf(l.least, 1) {
		return l, false
	}
	if isOutside := !l.best.at.near(l.at, epsilon); isOutside {
		inward := m.cells[l.best.cell].corners.center().sub(l.best.at)
		l.best.at = l.best.at.add(inward.unit().times(min(inset, inward.len())))
	}
	return l, true
}

func (l *locator) descend(index int32) {
	l.visited++
	node := &l.m.tree[index]
	if l.within != nil && !node.bounds.touches(&l.within.bounds) {
		return
	}
	if node.second == 0 {
		l.tryCell(node.cell)
		return
	}
	near, far := index+1, node.second
	toNear, toFar := l.distanceTo(&l.m.tree[near].bounds), l.distanceTo(&l.m.tree[far].bounds)
	if toFar < toNear {
		near, far, toNear, toFar = far, near, toFar, toNear
	}
	if toNear < l.least {
		l.descend(near)
	}
	if toFar < l.least {
		l.descend(far)
	}
}

func (l *locator) distanceTo(b *box) float64 {
	flat := point{max(b.low.x-l.at.x, l.at.x-b.high.x, 0), max(b.low.z-l.at.z, l.at.z-b.high.z, 0)}
	return flat.len() + heightWeight*max(b.bottom-l.height, l.height-b.top, 0)
}

func (l *locator) tryCell(id int32) {
	l.visited++
	c := l.m.cells[id]
	if c.isCut {
		for piece := c.firstPiece; piece < c.endPieces; piece++ {
			l.tryCell(piece)
		}
		return
	}
	if l.distanceTo(&c.bounds) >= l.least || l.within != nil && !l.within.has(l.m.regions.of[id]) {
		return
	}
	at := c.corners.nearest(l.at)
	flat, rise := at.dist(l.at), math.Abs(c.floor.height(at)-l.height)
	if flat+heightWeight*(rise-c.floor.error) >= l.least {
		return
	}
	if c.floor.error > weld {
		rise = math.Abs(toFloat(l.m.placeNear(id, at, l.height).Y) - l.height)
	}
	if distance := flat + heightWeight*rise; distance < l.least {
		l.best, l.least = spot{id, at}, distance
	}
}

func (l *locator) place() space.Vec { return l.m.placeNear(l.best.cell, l.best.at, l.height) }

// Nearest returns the nearest point where a body can stand. It fails only if there is none.
func (m *Map) Nearest(at space.Vec) (space.Vec, bool) {
	l, ok := m.locate(at, nil)
	if !ok {
		return at, false
	}
	return l.place(), true
}

// Reachable reports whether a path leads from one point to another.
func (m *Map) Reachable(from, to space.Vec) bool {
	e, _ := m.endsOf(from, to)
	return e.reaches
}

// Straight walks from one point toward another's x and z, and returns where that is on the ground if nothing is in the way.
func (m *Map) Straight(from, to space.Vec) (end space.Vec, ok bool) {
	start, ok := m.locate(from, nil)
	if !ok {
		return to, false
	}
	before, here, target := int32(-1), start.best.cell, pointOf(to)
	for range m.cells {
		c := m.cells[here]
		if c.corners.nearest(target).near(target, epsilon) {
			return m.place(here, target), true
		}
		exit := c.exit(start.best.at, target, before)
		if exit == nil || exit.liesAhead(target) {
			break
		}
		before, here = here, exit.to
	}
	return to, false
}

// ends are where a path starts, and the nearest that it can get to its destination.
type ends struct {
	start, goal spot
	end         space.Vec // the goal, on the real ground
	reaches     bool
	visited     int
}

func (m *Map) endsOf(from, to space.Vec) (e ends, ok bool) {
	start, ok := m.locate(from, nil)
	if !ok {
		return e, false
	}
	nearest, _ := m.locate(to, nil)
	goal := nearest
	e.visited = start.visited + nearest.visited
	if home := m.regions.of[start.best.cell]; home != m.regions.of[nearest.best.cell] {
		within := m.regions.territoryOf(start.best.cell)
		goal, _ = m.locate(to, &within)
		e.visited += goal.visited + len(within.others)
	}
	e.start, e.goal, e.end = start.best, goal.best, goal.place()
	onItsFloor := goal.least <= nearest.least+weld
	e.reaches = onItsFloor && e.goal.at.near(pointOf(to), reachTolerance)
	return e, true
}
