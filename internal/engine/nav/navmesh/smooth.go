package navmesh

import "slices"

const (
	// clearance is how far a path stays from a corner. The motor rounds each step, and must not end up on its other side.
	clearance = 0.01
	// maxRounds bounds the tries at straightening a path.
	maxRounds = 3
)

// smoother pulls a way through cells taut.
type smoother struct {
	m        *Map
	corridor []*portal
	gates    []gate // by portal of the corridor
	stops    []stop
	spare    []*portal
	work     int
}

// gate is a portal with its ends moved clear of the corners there.
type gate struct{ left, right point }

type corner struct {
	at     point
	portal int // the last in the corridor that ends there
	isLeft bool
}

// stop is a point of a path, with the number of the corridor's portals that come before it.
type stop struct {
	spot
	passed int
	// inOpen says that it is where cells meet, and at no wall or edge.
	inOpen bool
}

// smooth returns the corners of a short way between two spots, given portals that lead from one to the other.
func (s *smoother) smooth(from spot, portals []*portal, to spot) []stop {
	s.corridor = append(s.corridor[:0], portals...)
	s.pull(from, to)
	for round := 0; round < maxRounds && s.takeShortcuts(); round++ {
		s.dropReturns(from.cell)
		s.pull(from, to)
	}
	s.dropGrazes()
	return s.stops[1 : len(s.stops)-1]
}

// pull finds the stops of the shortest way within the corridor, by the funnel algorithm.
func (s *smoother) pull(from, to spot) {
	s.setGates(to.at)
	s.stops = append(s.stops[:0], stop{spot: from})
	for c, found := s.nextCorner(corner{at: from.at, portal: -1}); found; c, found = s.nextCorner(c) {
		s.stops = append(s.stops, s.stopAt(c))
	}
	s.stops = append(s.stops, stop{spot: to, passed: len(s.corridor)})
}

// stopAt finds the cell of a corner, among those that fan out from it.
func (s *smoother) stopAt(c corner) stop {
	passed, earliest := c.portal+1, s.stops[len(s.stops)-1].passed+1
	for passed > earliest && s.corridor[passed-1].liesAhead(c.at) {
		passed--
	}
	return stop{spot{s.corridor[passed-1].to, c.at}, passed, s.m.isOpenAround(s.corridor[c.portal], c.isLeft)}
}

func (s *smoother) nextCorner(apex corner) (next corner, found bool) {
	first, last := apex.portal+1, len(s.gates)-1
	for ; first < last && turn(apex.at, s.gates[first].right, s.gates[first].left) <= epsilon; first++ {
		// The apex is in this gate, or in line with it.
		g := s.gates[first]
		if !nearestOnSegment(g.left, g.right, apex.at).near(apex.at, 2*clearance) {
			return s.cornerAt(first, apex.at.dist(g.left) < apex.at.dist(g.right)), true
		}
	}
	left, right := first, first
	for i := first + 1; i <= last; i++ {
		s.work++
		g := s.gates[i]
		switch {
		case turn(apex.at, s.gates[left].left, g.right) > 0:
			return s.cornerAt(left, true), true
		case turn(apex.at, s.gates[right].right, g.left) < 0:
			return s.cornerAt(right, false), true
		}
		if turn(apex.at, s.gates[left].left, g.left) <= 0 {
			left = i
		}
		if turn(apex.at, s.gates[right].right, g.right) >= 0 {
			right = i
		}
	}
	return next, false
}

func (s *smoother) cornerAt(gate int, isLeft bool) corner {
	if isLeft {
		return corner{s.gates[gate].left, gate, true}
	}
	return corner{s.gates[gate].right, gate, false}
}

// setGates ends them with the goal.
func (s *smoother) setGates(goal point) {
	s.gates = slices.Grow(s.gates[:0], len(s.corridor)+1)[:len(s.corridor)]
	s.work += len(s.corridor)
	for first := 0; first < len(s.corridor); {
		fan, at := clearOfCorner(s.corridor[first:], true)
		for ; fan > 0; fan, first = fan-1, first+1 {
			s.gates[first].left = at
		}
	}
	for first := 0; first < len(s.corridor); {
		fan, at := clearOfCorner(s.corridor[first:], false)
		for ; fan > 0; fan, first = fan-1, first+1 {
			s.gates[first].right = at
		}
	}
	s.gates = append(s.gates, gate{goal, goal})
}

// fromEnd returns one end of a portal, and the way from there to the other.
func (p *portal) fromEnd(isLeft bool) (end, way point) {
	if isLeft {
		return p.left, p.right.sub(p.left)
	}
	return p.right, p.left.sub(p.right)
}

// clearOfCorner counts the first portals that fan out from one corner, and returns a point just off it, amid them.
func clearOfCorner(portals []*portal, isLeft bool) (fan int, at point) {
	center, first := portals[0].fromEnd(isLeft)
	last, narrowest := first, first.len()
	for fan = 1; fan < len(portals); fan++ {
		end, way := portals[fan].fromEnd(isLeft)
		if !end.near(center, weld) {
			break
		}
		last, narrowest = way, min(narrowest, way.len())
	}
	first, last = first.unit(), last.unit()
	amid := first.add(last)
	if first.dot(last) < 0 { // the sum fails toward a half turn
		if amid = last.sub(first).turnedRight(); !isLeft {
			amid = amid.times(-1)
		}
	}
	return fan, center.add(amid.unit().times(min(clearance, narrowest/3)))
}
