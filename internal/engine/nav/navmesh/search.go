package navmesh

import (
	"math"
	"slices"

	"github.com/gasmirror/gasmirror/internal/engine/move"
	"github.com/gasmirror/gasmirror/internal/engine/space"
)

const (
	// greed weighs the rest of a way against what is behind it. Above 1, a search does not try all the ways that are
	// nearly as good as each other.
	greed = 1.1
	// cheapSteps of a ray, a funnel or a look-up count as one of a search.
	cheapSteps = 4
	// placeSteps are worth putting a point on the real ground.
	placeSteps = 3
	// maxRun bounds the cells that one step passes.
	maxRun = 32
)

// Path leads from the start of a search, which it leaves out, to the nearest that a body can get to the destination.
type Path struct {
	// Waypoints is empty only if there is no ground at all.
	Waypoints []move.Waypoint
	Reaches   bool
}

// Search is A* over a map's portals. The zero value is ready to Begin, and reuses its storage for each path.
type Search struct {
	frontier
	smoother
	ends     ends
	portals  []*portal // of the way that was found
	bearings bearings
	goalRank int32
	path     Path
	done     bool
}

// Begin drops any earlier search, and returns the steps of work that it took. A straight way is found at once.
func (s *Search) Begin(m *Map, from, to space.Vec) (steps int) {
	s.m, s.done, s.path = m, true, Path{Waypoints: s.path.Waypoints[:0]}
	var hasGround bool
	if s.ends, hasGround = m.endsOf(from, to); !hasGround {
		return 1
	}
	s.work, s.path.Reaches = s.ends.visited, s.ends.reaches
	start, goal := s.ends.start, s.ends.goal
	var straight bool
	if s.portals, straight = s.cast(s.portals[:0], start, goal); straight {
		s.addCorners(start, s.portals, goal) // that it would graze
		s.addWaypoint(s.ends.end)
	} else {
		s.done, s.bearings, s.goalRank = false, m.bearingsOf(goal), m.cells[goal.cell].rank
		s.reset(m, start)
	}
	return 1 + s.work/cheapSteps
}

// Run goes on for a number of steps, and returns how many it took. The last slice also smooths the path, and so takes more.
func (s *Search) Run(budget int) (steps int) {
	for s.work = 0; !s.done && s.work/cheapSteps < budget; s.work += cheapSteps {
		index, found := s.next()
		switch {
		case !found:
			panic("navmesh: the regions promise a way that the portals lack")
		case s.ways[index].cell == s.ends.goal.cell:
			s.finish(index)
		default:
			s.expand(s.runOn(index))
		}
	}
	return s.work / cheapSteps
}

// Find runs a whole search.
func (s *Search) Find(m *Map, from, to space.Vec) Path {
	s.Begin(m, from, to)
	s.Run(math.MaxInt)
	return s.path
}

// Path returns the result once there is one. Its waypoints are valid until the next Begin.
func (s *Search) Path() (path Path, done bool) { return s.path, s.done }

func (s *Search) expand(index int32) {
	w := s.ways[index]
	goal := s.ends.goal.at
	portals := s.m.cells[w.cell].portals
	for i := range portals {
		p := &portals[i]
		if !s.isWorthTrying(&w, p) {
			continue
		}
		next := way{sight: w.sight.through(p), portal: p, cell: p.to, parent: index, detour: w.detour}
		behind, ahead := next.sight.estimate(p, goal)
		if !s.improves(p, behind+ahead) {
			continue
		}
		if p.link != nil || p.to == s.ends.goal.cell {
			next.detour = 0
		} else if p.marks != nil {
			next.detour = s.bearings.detour(p)
		}
		s.push(&next, behind+ahead, behind+greed*(ahead+next.detour))
	}
}

func (s *Search) isWorthTrying(w *way, p *portal) bool {
	return p.deadEnd.has(s.goalRank) && s.leadsOn(w, p)
}

// runOn takes a way through the cells that leave it no choice, up to the one before the goal's.
func (s *Search) runOn(index int32) int32 {
	for range maxRun {
		w := &s.ways[index]
		only := s.onlyExit(w)
		if only == nil || only.to == s.ends.goal.cell {
			break
		}
		s.work++
		s.ways = append(s.ways, way{sight: w.sight.through(only), portal: only, cell: only.to, parent: index, detour: w.detour})
		index = int32(len(s.ways) - 1)
	}
	return index
}

// onlyExit returns nil if a way has several, or none.
func (s *Search) onlyExit(w *way) (only *portal) {
	portals := s.m.cells[w.cell].portals
	for i := range portals {
		switch {
		case !s.isWorthTrying(w, &portals[i]):
		case only != nil:
			return nil
		default:
			only = &portals[i]
		}
	}
	return only
}

// finish smooths the way that has reached the goal's cell, from link to link.
func (s *Search) finish(index int32) {
	s.done = true
	s.portals = s.portals[:0]
	for w := &s.ways[index]; w.portal != nil; w = &s.ways[w.parent] {
		s.portals = append(s.portals, w.portal)
	}
	slices.Reverse(s.portals)
	from, first := s.ends.start, 0
	for i, p := range s.portals {
		if l := p.link; l != nil {
			s.addCorners(from, s.portals[first:i], spot{l.start, p.left})
			s.path.Waypoints = append(s.path.Waypoints, move.Waypoint{At: l.from}, move.Waypoint{At: l.to, Link: true})
			from, first = spot{l.end, pointOf(l.to)}, i+1
		}
	}
	s.addCorners(from, s.portals[first:], s.ends.goal)
	s.addWaypoint(s.ends.end)
}

func (s *Search) addCorners(from spot, portals []*portal, to spot) {
	for _, corner := range s.smooth(from, portals, to) {
		s.work += placeSteps * cheapSteps
		s.addWaypoint(s.m.place(corner.cell, corner.at))
	}
}

func (s *Search) addWaypoint(at space.Vec) {
	s.path.Waypoints = append(s.path.Waypoints, move.Waypoint{At: at})
}
