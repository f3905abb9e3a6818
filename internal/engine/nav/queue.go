package nav

import (
	"slices"

	"github.com/gasmirror/gasmirror/internal/engine/move"
	"github.com/gasmirror/gasmirror/internal/engine/nav/navmesh"
)

const (
	// Budget is a tick's steps of work. A step is worth one junction of a search.
	Budget = 3000
	// npcShare of it is kept from players while an NPC waits.
	npcShare = Budget / 4
	// playerRate is how many steps a tick one player gets in the long run.
	playerRate = Budget / 10
)

// queue has walkers take turns at searching. Each is in it once, however often it asks.
type queue struct {
	waiting []*walker
	job     job
	search  navmesh.Search
}

// job is the search under way, if it has a walker.
type job struct {
	*walker
	// asked is the need that it meets, and heading the walker's destination as it began.
	asked    need
	heading  Vec
	from, to Vec
	// on is the surveyed map, which the walker's own may be made from.
	on    *navmesh.Map
	steps int
}

func (n *Navigator) request(w *walker, what need) {
	if w.need == nothing {
		q := &n.npcs
		if w.isPlayer() {
			q = &n.players
		}
		q.waiting = append(q.waiting, w)
	}
	w.need = max(w.need, what)
}

// abandon has the search under way start again.
func (q *queue) abandon() {
	if w := q.job.walker; w != nil {
		q.waiting, q.job = slices.Insert(q.waiting, 0, w), job{}
	}
}

// plan spends the tick's credit.
func (n *Navigator) plan() {
	n.serve(&n.players, npcShare)
	n.serve(&n.npcs, 0)
	n.serve(&n.players, 0)
}

// serve runs a queue's searches until only so much credit is left.
func (n *Navigator) serve(q *queue, reserve int) {
	for n.credit > reserve {
		j := &q.job
		switch {
		case j.walker == nil:
			if !n.begin(q) {
				return
			}
		case j.gone:
			*j = job{}
		case j.isPlayer() && j.heading.Dist(j.destination) > move.Drift:
			// Other searches run on, or an NPC that chases and a player who holds the pointer might never get a path.
			n.endJob(q, anyWay)
		default:
			n.charge(j, q.search.Run(n.credit-reserve))
			if path, done := q.search.Path(); done {
				n.finish(q, path)
			}
		}
	}
}

func (n *Navigator) charge(j *job, steps int) {
	j.steps += steps
	n.spend(steps)
}

// begin starts the search of the first walker whose time has come.
func (n *Navigator) begin(q *queue) bool {
	next := slices.IndexFunc(q.waiting, func(w *walker) bool { return w.gone || w.mayStart(n.world.Tick) })
	if next < 0 {
		return false
	}
	w := q.waiting[next]
	q.waiting = slices.Delete(q.waiting, next, next+1)
	if w.gone {
		return true
	}
	j := &q.job
	*j = job{walker: w, asked: w.need, heading: w.destination, from: w.origin(), to: w.destination, on: n.surveyed(n.world.Radius(w.Entity))}
	if w.need == wayToSpot {
		j.to = w.spot
	}
	m := j.on
	if n.world.BarrierOf(w.Entity) != nil {
		m = n.mapWithout(w.Entity)
		n.charge(j, m.Effort())
	}
	n.charge(j, q.search.Begin(m, j.from, j.to))
	if path, done := q.search.Path(); w.isPlayer() && n.walksStraight(j, path, done) {
		n.finish(q, navmesh.Path{Waypoints: []move.Waypoint{{At: j.to}}, Reaches: true})
	} else if done {
		n.finish(q, path)
	}
	return true
}

// mayStart holds back a player that has had its share, and anyone whom walls keep asking to think again.
func (w *walker) mayStart(now Tick) bool {
	isUrgent := w.Private.Unrouted || w.need == wayToSpot
	return now >= w.notBefore && (isUrgent || now >= w.rethinkAt)
}

// endJob frees a queue for the next search, and puts the walker at its end if it still needs one.
func (n *Navigator) endJob(q *queue, left need) {
	w := q.job.walker
	if w.isPlayer() {
		w.notBefore = n.world.Tick + Tick(q.job.steps/playerRate)
	}
	q.job, w.need = job{}, nothing
	if left != nothing {
		n.request(w, left)
	}
}
