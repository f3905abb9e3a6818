package nav

import (
	"slices"

	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/engine/move"
	"github.com/gasmirror/gasmirror/internal/engine/nav/navmesh"
)

const (
	// samePlace is how near two ends of paths are if one is no better than the other.
	samePlace = one / 10
	// maxTrial bounds a straight way that is tried with the motor, and trialSteps is what each unit of it costs.
	maxTrial   = 250 * one
	trialSteps = 2
	// straightSteps is what it costs to ask a map for a straight way.
	straightSteps = 8
)

// finish makes a route of what a search has found.
func (n *Navigator) finish(q *queue, found navmesh.Path) {
	j, w := q.job, q.job.walker
	left := nothing
	if w.need > j.asked || w.destination != j.heading {
		left = w.need
	}
	n.endJob(q, left)
	path, joins := n.join(&j, found.Waypoints)
	switch {
	case !joins:
		// It stands still for the next try.
		n.route(w, nil, core.Pausing)
		n.request(w, max(j.asked, anyWay))
		return
	case w.destination != j.heading:
		n.route(w, path[:min(len(path), maxRoute)], core.Pausing)
		return
	case j.asked == wayToSpot:
		n.follow(w, path)
	default:
		w.rethinkAt = n.world.Tick + n.ticks(rethinkMs)
		n.takeWay(&j, path, found.Reaches)
	}
	if now := n.surveyed(n.world.Radius(w.Entity)); now != j.on {
		change := now.Since(j.on)
		n.react(w, &change, path)
	}
}

// takeWay follows a search for a walker's destination.
func (n *Navigator) takeWay(j *job, path []move.Waypoint, reaches bool) {
	w, end := j.walker, j.origin()
	if len(path) > 0 {
		end = path[len(path)-1].At
	}
	if j.asked == betterWay && !reaches && end.Dist(w.destination) > w.goal().Dist(w.destination)-samePlace {
		return
	}
	if reaches {
		path = n.endExactly(w, path)
	} else if len(path) == 1 && within(w.origin(), end, samePlace) {
		path = nil
	}
	n.unsettle(w)
	w.setWay(w.origin(), path)
	w.reaches = reaches
	if !w.isPlayer() && n.settle(w, path) {
		n.request(w, wayToSpot)
		return
	}
	n.follow(w, path)
}

// maxRoute leaves room in a path for the end of a link that the body is on.
const maxRoute = move.MaxPath - 1

// follow sends a walker along a path to the end of its trip, once its turn has come.
func (n *Navigator) follow(w *walker, path []move.Waypoint) {
	w.headway.left = 0
	if !w.isPlayer() && len(path) > 0 {
		if w.ahead = n.inFrontOf(w, path[0].At); w.ahead != nil {
			w.rest = append(w.rest[:0], path...)
			n.route(w, nil, core.Pausing)
			return
		}
	}
	w.stopWaiting()
	switch {
	case len(path) > maxRoute:
		n.route(w, path[:maxRoute], core.Pausing)
	case w.reaches:
		n.route(w, path, core.Arriving)
	default:
		n.route(w, path, core.FallingShort)
	}
}

// join leads a walker that has moved during its search onto the path.
func (n *Navigator) join(j *job, path []move.Waypoint) (joined []move.Waypoint, ok bool) {
	at := j.origin()
	if at == j.from || len(path) == 0 {
		return path, true
	}
	path = slices.Insert(path, 0, move.Waypoint{At: j.from})
	// It cannot have come far.
	for i := min(len(path)-1, 3); i >= 0; i-- {
		n.spend(straightSteps)
		if end, open := j.on.Straight(at, path[i].At); open && within(end, path[i].At, samePlace) {
			path[i].Link = false
			return path[i:], true
		}
	}
	return nil, false
}

// walksStraight reports whether a player's motor gets to its destination as its client has predicted. A map's
// margins are a little wider than the motor needs, so where a search has found no straight way, the motor is asked.
func (n *Navigator) walksStraight(j *job, path navmesh.Path, done bool) bool {
	if done && len(path.Waypoints) == 1 && n.isAt(path.Waypoints[0].At, j.to) {
		return true
	}
	distance := flatDist(j.from, j.to)
	if distance > maxTrial {
		return false
	}
	n.charge(j, int(distance/one)*trialSteps)
	return n.travels(j.walker, j.from, j.to)
}

func (n *Navigator) travels(w *walker, from, to Vec) bool {
	return n.isAt(move.Travel(from, to, n.world.Radius(w.Entity), n.world.TerrainFor(w.Entity)), to)
}

func (n *Navigator) isAt(stands, destination Vec) bool {
	return move.IsAt(stands, destination, n.world.Scenery)
}

// endExactly makes the destination itself the last waypoint, if a body can stand there.
func (n *Navigator) endExactly(w *walker, path []move.Waypoint) []move.Waypoint {
	last := &path[len(path)-1]
	switch {
	case n.isAt(last.At, w.destination):
		last.At = w.destination
	case n.travels(w, last.At, w.destination):
		path = append(path, move.Waypoint{At: w.destination})
	}
	return path
}
