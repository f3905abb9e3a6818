package navmesh

import (
	"math"
	"slices"
)

// landmarks is how many each region has. The way between two points is no shorter than the difference of their
// distances from a landmark, which tells a search of a detour before it has tried every dead end.
const landmarks = 8

type distances [landmarks]float32

// surveyor measures the distances of a static map's portals.
type surveyor struct {
	frontier
	// m has each portal both ways, so that a difference bounds a way in either direction.
	m *Map
	// remoteness is, by cell, the distance from the nearest landmark so far.
	remoteness []float64
}

func (m *Map) measureLandmarks() {
	var unmeasured distances
	for i := range unmeasured {
		unmeasured[i] = math.MaxFloat32
	}
	marks := slices.Repeat([][2]distances{{unmeasured, unmeasured}}, int(m.portalIDs))
	for _, c := range m.cells {
		for i := range c.portals {
			c.portals[i].marks = &marks[c.portals[i].id]
		}
	}
	s := surveyor{m: m.bothWays(), remoteness: slices.Repeat([]float64{math.Inf(1)}, len(m.cells))}
	for id := range m.cells {
		if isSurveyed := !math.IsInf(s.remoteness[id], 1); isSurveyed {
			continue
		}
		from := int32(id)
		for landmark := range landmarks {
			from = s.survey(from, landmark)
		}
	}
}

func (m *Map) bothWays() *Map {
	both := &Map{cells: make([]*cell, len(m.cells)), portalIDs: m.portalIDs}
	for id, c := range m.cells {
		own := *c
		own.portals = slices.Clip(own.portals)
		both.cells[id] = &own
	}
	for _, l := range m.links {
		both.addLink(&link{from: l.to, to: l.from, start: l.end, end: l.start})
	}
	for _, j := range m.drops {
		both.addDrop(joint{j.to, j.from, j.right, j.left})
	}
	return both
}

// survey puts a landmark in a cell, and returns the cell that is furthest from all landmarks so far.
func (s *surveyor) survey(from int32, landmark int) (remotest int32) {
	s.reset(s.m, spot{from, s.m.cells[from].corners.center()})
	s.remoteness[from] = 0
	for index, ok := s.next(); ok; index, ok = s.next() {
		s.measure(&s.ways[index], landmark)
		s.expand(index)
	}
	remotest = from
	for i := range s.ways {
		if c := s.ways[i].cell; s.remoteness[c] > s.remoteness[remotest] {
			remotest = c
		}
	}
	return remotest
}

func (s *surveyor) measure(w *way, landmark int) {
	for _, p := range s.m.cells[w.cell].portals {
		if p.marks == nil {
			continue
		}
		for side, end := range p.ends() {
			p.marks[side][landmark] = min(p.marks[side][landmark], float32(w.sight.lengthTo(end)))
		}
	}
}

func (s *surveyor) expand(index int32) {
	w := s.ways[index]
	portals := s.m.cells[w.cell].portals
	for i := range portals {
		p := &portals[i]
		if !s.leadsOn(&w, p) {
			continue
		}
		next := way{sight: w.sight.through(p), portal: p, cell: p.to, parent: index}
		length := next.sight.walked
		if p.link == nil {
			length = next.sight.lengthTo(nearestOnSegment(p.left, p.right, next.sight.apex))
		}
		if s.improves(p, length) {
			s.push(&next, length, length)
			s.remoteness[p.to] = min(s.remoteness[p.to], length)
		}
	}
}

// bearings bound a goal's distances from the landmarks.
type bearings struct {
	goal        point
	least, most distances
}

func (m *Map) bearingsOf(goal spot) bearings {
	b := bearings{goal: goal.at}
	for i := range b.most {
		b.most[i] = math.MaxFloat32
	}
	for _, p := range m.cells[goal.cell].portals {
		if p.marks == nil {
			continue
		}
		for side, end := range p.ends() {
			apart := float32(end.dist(goal.at))
			for i, distance := range p.marks[side] {
				b.least[i], b.most[i] = max(b.least[i], distance-apart), min(b.most[i], distance+apart)
			}
		}
	}
	return b
}

// detour returns how much longer than a straight line the way from a portal to the goal must be.
func (b *bearings) detour(p *portal) float64 {
	left := b.bound(&p.marks[0]) - p.left.dist(b.goal)
	if left <= 0 {
		return 0
	}
	return max(min(left, b.bound(&p.marks[1])-p.right.dist(b.goal)), 0)
}

// bound returns the least that a way from a point to the goal can be.
func (b *bearings) bound(from *distances) float64 {
	var bound float32
	for i, distance := range from {
		// Not max, whose care for NaN doubles the cost of a search.
		if nearer := b.least[i] - distance; nearer > bound {
			bound = nearer
		}
		if further := distance - b.most[i]; further > bound {
			bound = further
		}
	}
	return float64(bound)
}
