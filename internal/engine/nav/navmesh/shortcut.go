package navmesh

import "slices"

// maxFan bounds the cells that are looked at round one corner.
const maxFan = 32

// isOpenAround reports whether a body could walk right round one end of a portal.
func (m *Map) isOpenAround(first *portal, isLeft bool) bool {
	center, _ := first.fromEnd(isLeft)
	p := first
	for range maxFan {
		portals := m.cells[p.to].portals
		next := slices.IndexFunc(portals, func(q portal) bool {
			end, _ := q.fromEnd(isLeft)
			return !q.oneWay && end.near(center, weld) && q.left != p.right
		})
		if next < 0 {
			return false
		}
		if p = &portals[next]; p == first {
			return true
		}
	}
	return false
}

// takeShortcuts leads the corridor straight past each corner in the open whose neighbours see each other.
func (s *smoother) takeShortcuts() (changed bool) {
	// From the end, so that a shortcut moves no portal that is yet to be looked at.
	ahead := s.stops[len(s.stops)-1]
	for i := len(s.stops) - 2; i > 0; i-- {
		behind := s.stops[i-1]
		var sees bool
		if s.stops[i].inOpen {
			s.spare, sees = s.cast(s.spare[:0], behind.spot, ahead.spot)
		}
		if !sees {
			ahead = s.stops[i]
			continue
		}
		s.corridor = slices.Replace(s.corridor, behind.passed, ahead.passed, s.spare...)
		ahead.passed, changed = behind.passed+len(s.spare), true
	}
	return changed
}

// dropReturns takes out of the corridor each step into a cell that the next one takes back.
func (s *smoother) dropReturns(start int32) {
	kept := s.corridor[:0]
	for _, p := range s.corridor {
		n := len(kept)
		if returns := n == 1 && p.to == start || n > 1 && p.to == kept[n-2].to; returns {
			kept = kept[:n-1]
		} else {
			kept = append(kept, p)
		}
	}
	s.corridor = kept
}

// dropGrazes takes out the corners in the open that only their clearance has made.
func (s *smoother) dropGrazes() {
	kept := s.stops[:1]
	for i := 1; i < len(s.stops); i++ {
		if !s.stops[i].inOpen || !s.grazes(kept[len(kept)-1], s.stops[i], s.stops[i+1]) {
			kept = append(kept, s.stops[i])
		}
	}
	s.stops = kept
}

func (s *smoother) grazes(before, corner, after stop) (sees bool) {
	if nearestOnSegment(before.at, after.at, corner.at).near(corner.at, 2*clearance+weld) {
		s.spare, sees = s.cast(s.spare[:0], before.spot, after.spot)
	}
	return sees
}

// cast appends the portals on the straight way between two spots, and reports whether that is open.
func (s *smoother) cast(portals []*portal, from, to spot) ([]*portal, bool) {
	before, here := int32(-1), from.cell
	for range s.m.cells { // a line passes none twice
		if here == to.cell {
			return portals, true
		}
		s.work++
		exit := s.m.cells[here].exit(from.at, to.at, before)
		if exit == nil || exit.liesAhead(to.at) {
			break
		}
		portals = append(portals, exit)
		before, here = here, exit.to
	}
	return portals, false
}

// exit returns the portal that a line leaves a cell by, or nil.
func (c *cell) exit(from, to point, cameFrom int32) *portal {
	for i := range c.portals {
		p := &c.portals[i]
		if turn(from, to, p.left) >= 0 && turn(from, to, p.right) <= 0 && p.link == nil && p.to != cameFrom {
			return p
		}
	}
	return nil
}
