// Package navmesh finds ways across a terrain. A [Map] is the ground as convex cells, less what obstacles keep a body
// from, and a [Search] finds one path on it, in as many slices as its caller likes.
//
// Nothing here runs inside a tick, or on more than one machine, so it uses floats. Its results are fixed point, and the
// same calls give the same results.
package navmesh

import (
	"github.com/gasmirror/gasmirror/internal/engine/level"
	"github.com/gasmirror/gasmirror/internal/engine/space"
)

// Map is where a body of one radius can walk. It never changes, so any goroutine may use it.
type Map struct {
	ground *level.Ground // nil if flat
	radius float64

	cells     []*cell
	links     []*link
	drops     []joint // those that lead one way
	portalIDs int32   // handed out so far
	// tree indexes the cells of the static map. One that is cut leads to its pieces.
	tree    tree
	blocks  *blocks
	regions regions

	// These are set in a map that has changing walls cut out.
	outlines []*outline
	carvings map[int32]*carving // by static cell
}

type cell struct {
	corners polygon
	floor   floor
	bounds  box
	portals []portal
	rank    int32 // in its dead end; a piece has that of its cell

	// A cell that is cut has only these: the ids of its pieces, of which there may be none.
	isCut                 bool
	firstPiece, endPieces int32
}

// portal is a way out of a cell. Left and right are those of a body that leaves.
type portal struct {
	to, id      int32
	left, right point
	// oneWay says that there is no way back here: it is a link, or its cells overlap, as those of two scenes may.
	oneWay bool
	link   *link // if it is one; left and right are then its start
	// deadEnd has the ranks of all the cells that it leads to.
	deadEnd ranks
	// marks has the distances of left and right from the landmarks. A portal that a changing wall made has none.
	marks *[2]distances
}

func (p *portal) ends() [2]point { return [2]point{p.left, p.right} }

// liesAhead reports whether a point has yet to pass the portal's line.
func (p *portal) liesAhead(of point) bool { return turn(of, p.right, p.left) > epsilon }

type link struct {
	from, to   space.Vec
	start, end int32 // cells
}

func (l *link) length() float64 { return toFloat(l.from.Dist(l.to)) }

// floor is a plane that the ground of a cell is within an error of.
type floor struct {
	base  float64
	slope point
	error float64
}

func (f *floor) height(at point) float64 { return f.base + f.slope.dot(at) }

func newCell(corners polygon, f floor) *cell {
	bounds := noBox
	for _, p := range corners {
		bounds = bounds.with(p, f.height(p))
	}
	bounds.bottom -= f.error
	bounds.top += f.error
	return &cell{corners: corners, floor: f, bounds: bounds}
}

func (m *Map) addPortal(from int32, p portal) {
	p.id = m.portalIDs
	m.portalIDs++
	m.cells[from].portals = append(m.cells[from].portals, p)
}

func (m *Map) addJoint(j joint) {
	m.addPortal(j.from, portal{to: j.to, left: j.left, right: j.right})
	m.addPortal(j.to, portal{to: j.from, left: j.right, right: j.left})
}

func (m *Map) addDrop(j joint) {
	m.drops = append(m.drops, j)
	m.addPortal(j.from, portal{to: j.to, left: j.left, right: j.right, oneWay: true})
}

func (m *Map) addLink(l *link) {
	m.links = append(m.links, l)
	m.addPortal(l.start, portal{to: l.end, left: pointOf(l.from), right: pointOf(l.from), oneWay: true, link: l})
}

// place puts a point of a cell on the real ground.
func (m *Map) place(c int32, p point) space.Vec { return m.placeNear(c, p, m.cells[c].floor.height(p)) }

// placeNear is place at a step, where the ground has two heights.
func (m *Map) placeNear(c int32, p point, height float64) space.Vec {
	f := &m.cells[c].floor
	at := p.at(min(max(height, f.height(p)-f.error), f.height(p)+f.error))
	if m.ground == nil {
		return at
	}
	band := toValue(2*f.error + maxFloorError)
	if height, ok := m.ground.Under(at, band, band); ok {
		at.Y = height
	} else if nearest, ok := m.ground.Nearest(at, band); ok {
		at = nearest
	}
	return at
}
