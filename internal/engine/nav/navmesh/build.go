package navmesh

import (
	"iter"
	"math"
	"slices"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/internal/engine/level"
	"github.com/gasmirror/gasmirror/internal/engine/move"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
	"github.com/gasmirror/gasmirror/internal/engine/space"
)

// New builds the static map of a terrain, for a body of that radius.
func New(t *rules.Terrain, radius attributes.Value) *Map {
	m := merge(groundCells(t))
	m.index(t, radius)
	outlines := m.outlinesOf(t.Obstacles, nil)
	if len(outlines) > 0 {
		m = merge(m.cut(outlines, nil).cells)
		m.index(t, radius)
	}
	if t.Mesh != nil {
		m.addLinks(outlines)
	}
	m.pack()
	m.blocks = findBlocks(m.cells)
	m.regions = findRegions(m, m)
	m.markDeadEnds()
	m.measureLandmarks()
	return m
}

// pack puts the cells, and their portals, side by side in memory. Waiting for that is most of a search.
func (m *Map) pack() {
	cells, portals := make([]cell, len(m.cells)), make([]portal, 0, m.portalIDs)
	for i, c := range m.cells {
		first := len(portals)
		for _, p := range c.portals {
			p.id = int32(len(portals))
			portals = append(portals, p)
		}
		cells[i] = *c
		cells[i].portals, m.cells[i] = slices.Clip(portals[first:]), &cells[i]
	}
}

// HasObstacles reports whether the static map of a terrain depends on the radius.
func HasObstacles(t *rules.Terrain) bool {
	for range allObstacles(t.Obstacles) {
		return true
	}
	return false
}

func allObstacles(walls *space.Walls) iter.Seq[space.Obstacle] {
	return walls.Obstacles(space.Vec{}, 2*space.Limit)
}

// Sized returns the static map of a terrain without obstacles for another radius, which changing walls are cut out for.
func (m *Map) Sized(radius attributes.Value) *Map {
	sized := *m
	sized.radius = toFloat(max(radius, move.MinRadius))
	return &sized
}

func (m *Map) index(t *rules.Terrain, radius attributes.Value) {
	m.ground, m.radius, m.tree = t.Mesh, toFloat(max(radius, move.MinRadius)), newTree(m.cells)
}

func (m *Map) addLinks(outlines []*outline) {
	for l := range m.ground.Links(space.Vec{}, level.MaxReach) {
		start, _ := m.locate(l.From, nil)
		end, _ := m.locate(l.To, nil)
		if max(start.least, end.least) <= reachTolerance && !barred(l.From, l.To, outlines) {
			m.addLink(&link{from: l.From, to: l.To, start: start.best.cell, end: end.best.cell})
		}
	}
}

func groundCells(t *rules.Terrain) []*cell {
	if t.Mesh == nil {
		far := toFloat(space.Limit)
		return []*cell{{corners: polygon{{-far, -far}, {far, -far}, {far, far}, {-far, far}}, floor: floor{base: toFloat(t.Ground)}}}
	}
	triangles, errors := simplify(t.Mesh)
	simple := level.NewGround(triangles, nil)
	m := &Map{cells: make([]*cell, len(triangles))}
	for id, triangle := range triangles {
		m.cells[id] = cellOf(triangle)
		m.cells[id].floor.error += errors[id]
	}
	for id := range level.PolygonID(len(m.cells)) {
		for _, p := range simple.Portals(id) {
			j := joint{int32(id), int32(p.Neighbor), pointOf(p.Left), pointOf(p.Right)}
			switch {
			case !leadsBack(simple, id, p):
				m.addDrop(j)
			case j.from < j.to:
				m.addJoint(j)
			}
		}
	}
	return m.cells
}

// leadsBack reports whether a portal's neighbour has one that is the same the other way.
func leadsBack(ground *level.Ground, from level.PolygonID, p level.Portal) bool {
	reach := 3 * toFloat(level.Gap)
	return slices.ContainsFunc(ground.Portals(p.Neighbor), func(back level.Portal) bool {
		return back.Neighbor == from && pointOf(back.Left).near(pointOf(p.Right), reach) && pointOf(back.Right).near(pointOf(p.Left), reach)
	})
}

func cellOf(corners level.Polygon) *cell {
	c := new(cell)
	for _, corner := range corners {
		c.corners = append(c.corners, pointOf(corner))
	}
	// The mean slope, by Green's theorem.
	for i := range corners {
		a, b := corners.Edge(i)
		rise := toFloat(a.Y+b.Y-2*corners[0].Y) / 2
		c.floor.slope = c.floor.slope.add(pointOf(b.Sub(a)).turnedRight().times(rise))
	}
	c.floor.slope = c.floor.slope.times(1 / max(c.corners.area(), epsilon))
	lowest, highest := math.Inf(1), math.Inf(-1)
	for i, corner := range corners {
		above := toFloat(corner.Y) - c.floor.height(c.corners[i])
		lowest, highest = min(lowest, above), max(highest, above)
	}
	c.floor.base, c.floor.error = (lowest+highest)/2, (highest-lowest)/2
	return c
}
