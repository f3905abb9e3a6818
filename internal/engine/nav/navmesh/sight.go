package navmesh

import "math"

// sight is the start of a funnel: the last corner of a way, and the two that bound what lies straight ahead of it.
// Forgetting the funnel's later corners makes a way seem a little shorter, and a step of a search cost the same anywhere.
type sight struct {
	apex   point
	walked float64 // to the apex
	// left and right count only if bounded.
	left, right point
	bounded     bool
}

// through returns the sight beyond a portal.
func (s sight) through(p *portal) sight {
	if l := p.link; l != nil {
		return sight{apex: pointOf(l.to), walked: s.lengthTo(p.left) + l.length()}
	}
	if s.bounded {
		switch {
		case turn(s.apex, s.left, p.right) > 0:
			s = s.turnAt(s.left)
		case turn(s.apex, s.right, p.left) < 0:
			s = s.turnAt(s.right)
		}
	}
	if !p.liesAhead(s.apex) {
		// The apex is on the portal's line, or past it.
		return s.turnAt(nearestOnSegment(p.left, p.right, s.apex))
	}
	if !s.bounded || turn(s.apex, s.left, p.left) < 0 {
		s.left = p.left
	}
	if !s.bounded || turn(s.apex, s.right, p.right) > 0 {
		s.right = p.right
	}
	s.bounded = true
	return s
}

func (s sight) turnAt(corner point) sight {
	return sight{apex: corner, walked: s.walked + s.apex.dist(corner)}
}

// toward returns the sight from which a point is straight ahead.
func (s sight) toward(p point) sight {
	switch {
	case !s.bounded:
	case turn(s.apex, s.left, p) > 0:
		return s.turnAt(s.left)
	case turn(s.apex, s.right, p) < 0:
		return s.turnAt(s.right)
	}
	return s
}

// lengthTo returns that of the whole way to a point.
func (s sight) lengthTo(p point) float64 {
	s = s.toward(p)
	return s.walked + s.apex.dist(p)
}

// crossing returns where the shortest way from the apex to a goal, through nothing but a portal, meets it.
func (s sight) crossing(p *portal, goal point) point {
	edge := p.left.sub(p.right)
	before, after := math.Abs(edge.cross(s.apex.sub(p.right))), math.Abs(edge.cross(goal.sub(p.right)))
	if before+after == 0 {
		return nearestOnSegment(p.left, p.right, s.apex)
	}
	return nearestOnSegment(p.left, p.right, s.apex.lerp(goal, before/(before+after)))
}

// estimate divides the shortest way to a goal at the portal that s is beyond, taking the rest to be straight.
func (s sight) estimate(p *portal, goal point) (behind, ahead float64) {
	if !s.bounded {
		return s.walked, s.apex.dist(goal)
	}
	at := s.crossing(p, goal)
	if turned := s.toward(at); !turned.bounded {
		s, at = turned, turned.crossing(p, goal)
	}
	return s.walked + s.apex.dist(at), at.dist(goal)
}
