package level

import (
	"cmp"
	"slices"
	"sync"
)

// Portal is the part of a polygon's edge over which a body walks onto a neighbour. Its ends are on that edge, and are
// named as the body sees them. Where polygons overlap, as those of two scenes may, it lies inside the neighbour, and
// the way back is elsewhere.
type Portal struct {
	Neighbor    PolygonID
	Edge        int // Polygon.Edge takes it
	Right, Left Vec
}

// Exit is a link, with the polygon that it ends on.
type Exit struct {
	Link
	Neighbor PolygonID
}

// graph says how polygons are connected. Walking does without it, so only searches for paths pay for one.
type graph struct {
	portals [][]Portal
	exits   map[PolygonID][]Exit
}

type lazyGraph struct {
	once sync.Once
	graph
}

// Portals returns a polygon's portals, in order round it. The first call works them out for the whole ground.
func (g *Ground) Portals(id PolygonID) []Portal { return g.connected().portals[id] }

// Exits returns the links that start on a polygon.
func (g *Ground) Exits(id PolygonID) []Exit { return g.connected().exits[id] }

func (g *Ground) connected() *graph {
	g.graph.once.Do(func() { g.graph.graph = graph{portals: g.findPortals(), exits: g.findExits()} })
	return &g.graph.graph
}

func (g *Ground) findExits() map[PolygonID][]Exit {
	exits := map[PolygonID][]Exit{}
	for link := range g.Links(Vec{}, MaxReach) {
		from, _, starts := g.Locate(link.From, 0)
		to, _, ends := g.Locate(link.To, 0)
		if starts && ends {
			exits[from] = append(exits[from], Exit{Link: link, Neighbor: to})
		}
	}
	return exits
}

// findPortals adds the seams between levels to the portals that each has by itself.
func (g *Ground) findPortals() [][]Portal {
	if len(g.parts) == 1 {
		return g.parts[0].ownPortals()
	}
	portals := make([][]Portal, 0, g.Len())
	for _, p := range g.parts {
		for id, own := range p.ownPortals() {
			portals = append(portals, g.withSeams(p, p.polygons[id], own))
		}
	}
	return portals
}

func (g *Ground) withSeams(home part, polygon Polygon, own []Portal) []Portal {
	portals := slices.Clone(own)
	for i := range portals {
		portals[i].Neighbor += home.first
	}
	for edge := range polygon {
		a, b := polygon.Edge(edge)
		if slices.ContainsFunc(own, func(p Portal) bool { return p.Right == a && p.Left == b }) {
			continue
		}
		for _, other := range g.parts {
			if other.first != home.first {
				portals = other.appendPortals(portals, polygon, edge)
			}
		}
	}
	sortPortals(portals, polygon)
	return portals
}

func (m *mesh) ownPortals() [][]Portal {
	m.graph.once.Do(func() { m.graph.portals = m.findPortals() })
	return m.graph.portals
}

func (m *mesh) findPortals() [][]Portal {
	owners := make(map[segment]PolygonID, 4*len(m.polygons))
	for id, p := range slices.Backward(m.polygons) {
		for edge := range p {
			a, b := p.Edge(edge)
			owners[segment{a, b}] = PolygonID(id)
		}
	}
	portals := make([][]Portal, len(m.polygons))
	for id, p := range m.polygons {
		for edge := range p {
			a, b := p.Edge(edge)
			if twin, shared := owners[segment{b, a}]; shared {
				portals[id] = append(portals[id], Portal{Neighbor: twin, Edge: edge, Right: a, Left: b})
			} else {
				portals[id] = part{mesh: m}.appendPortals(portals[id], p, edge)
			}
		}
		sortPortals(portals[id], p)
	}
	return portals
}

func sortPortals(portals []Portal, p Polygon) {
	slices.SortFunc(portals, func(a, b Portal) int {
		start := p[a.Edge]
		return cmp.Or(cmp.Compare(a.Edge, b.Edge),
			cmp.Compare(flatSquare(start, a.Right), flatSquare(start, b.Right)),
			cmp.Compare(a.Neighbor, b.Neighbor))
	})
}

// appendPortals adds those that lead over a polygon's edge into this part.
func (p part) appendPortals(portals []Portal, from Polygon, edge int) []Portal {
	a, b := from.Edge(edge)
	way := segment{a, b}
	for id := range p.index.leaves(nearOutline(Polygon{a, b}, Step)) {
		if shared, ok := way.onto(p.polygons[id]); ok {
			portals = append(portals, Portal{Neighbor: p.first + id, Edge: edge, Right: shared.from, Left: shared.to})
		}
	}
	return portals
}

// portalGap is a little stricter than walking is, so that rounding cannot close a portal.
const portalGap = Gap - 5*slack

// onto returns the part of an edge from which a body steps onto a polygon that lies to its right.
func (s segment) onto(p Polygon) (shared segment, ok bool) {
	reachesBeyond := slices.ContainsFunc(p, func(corner Vec) bool { return Side(s.from, s.to, corner) < -slack*blocks(s.from, s.to) })
	if !reachesBeyond {
		return segment{}, false
	}
	low, high := p.Bounds()
	in := s.inBox(low, high, portalGap)
	for i := range p {
		a, b := p.Edge(i)
		var margin Value
		if s.faces(segment{a, b}) {
			margin = portalGap * a.Flat().Dist(b.Flat())
		}
		in = in.where(Side(a, b, s.from)+margin, Side(a, b, s.to)+margin)
	}
	if in.empty() {
		return segment{}, false
	}
	beside := segment{s.at(in.enter), s.at(in.exit)}
	first, last := p.On(beside.from).Y-beside.from.Y, p.On(beside.to).Y-beside.to.Y
	in = span{exit: whole}.where(Step-first, Step-last).where(Step+first, Step+last)
	shared = segment{beside.at(in.enter), beside.at(in.exit)}
	return shared, !in.empty() && flatSquare(shared.from, shared.to) > Gap*Gap
}

// faces reports whether two edges run in opposite directions, to within about 7 degrees.
func (s segment) faces(other segment) bool {
	u, v := s.to.Sub(s.from), other.to.Sub(other.from)
	return Side(Vec{}, u, v).Abs() < -u.FlatDot(v)/8
}
