package nav

import (
	"maps"
	"slices"

	"github.com/gasmirror/gasmirror/internal/engine/move"
	"github.com/gasmirror/gasmirror/internal/engine/nav/navmesh"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
	"github.com/gasmirror/gasmirror/internal/engine/space"
)

// rethinkMs is the least time between the searches that changing walls cause a walker.
const rethinkMs = 250

// survey is the terrain as the navigator last took it in. It lags the world's only while walls change so often that
// cutting them out would take more than a third of the budget.
type survey struct {
	scenery  *rules.Terrain
	barriers *space.Walls
	maps     map[Value]*navmesh.Map // by radius
	due      Tick
}

// surveyed returns the map that searches for a radius run on.
func (n *Navigator) surveyed(radius Value) *navmesh.Map {
	if n.survey.maps[radius] == nil {
		n.survey.maps[radius] = n.Map(radius)
	}
	return n.survey.maps[radius]
}

// followTerrain has the walkers think again whom a change of scenes or walls concerns.
func (n *Navigator) followTerrain() {
	s, world := &n.survey, n.world
	switch {
	case s.scenery != world.Scenery:
		isFirst := s.scenery == nil
		*s = survey{scenery: world.Scenery, barriers: world.Barriers, maps: map[Value]*navmesh.Map{}}
		n.players.abandon()
		n.npcs.abandon()
		for _, w := range n.walkers {
			if n.surveyed(world.Radius(w.Entity)); !isFirst {
				n.request(w, anyWay)
			}
		}
	case s.barriers == world.Barriers || world.Tick < s.due:
	case len(n.walkers) == 0:
		s.barriers = world.Barriers
		clear(s.maps)
	default:
		n.followBarriers()
	}
}

func (n *Navigator) followBarriers() {
	s, effort := &n.survey, 0
	for _, radius := range slices.Sorted(maps.Keys(s.maps)) {
		m := n.Map(radius)
		change := m.Since(s.maps[radius])
		s.maps[radius] = m
		effort += m.Effort()
		for _, w := range n.walkers {
			if n.world.Radius(w.Entity) == radius && !w.Private.Unrouted {
				n.react(w, &change, w.path())
			}
		}
	}
	n.spend(effort)
	s.barriers, s.due = n.world.Barriers, n.world.Tick+Tick(3*effort/Budget)
}

// react asks for a search if a change of walls may have closed a walker's path, or opened a better one.
func (n *Navigator) react(w *walker, change *navmesh.Difference, path []move.Waypoint) {
	if change.Opened && !w.reaches {
		n.request(w, betterWay)
	}
	if n.world.BarrierOf(w.Entity) != nil {
		return // its own wall is always across its path, so it goes by its headway
	}
	from := w.origin()
	for _, point := range path {
		if change.Crosses(from, point.At) {
			n.request(w, anyWay)
			return
		}
		from = point.At
	}
}
