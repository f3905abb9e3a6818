package nav

import (
	"slices"

	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/engine/move"
)

const (
	// lookMs is how often a walker's headway and neighbours are looked at.
	lookMs = 100
	// A walker has stalled if it gets less than a quarter of the way that it could, over so long a way.
	headwayWindow = one
	// maxStalls is how many in a row make it give up.
	maxStalls = 3
)

// need says what a walker waits for. Each covers those before it.
type need uint8

const (
	nothing need = iota
	// wayToSpot is a path to where it will stand in a crowd.
	wayToSpot
	// betterWay is a search that changes its path only if it then gets nearer.
	betterWay
	anyWay
)

// walker is an entity with a trip. It is in one of these states:
//
//	queued     needs a search, and meanwhile keeps to the path that it has
//	walking    has its route
//	waiting    has been given no path until the one ahead has moved on, and rest is its route
//	stranded   is as near as it can get, until a wall goes
type walker struct {
	*core.Entity
	hasLogin, gone bool
	// destination is the one that was last seen in its trip.
	destination Vec

	need need
	// No search of its own starts before notBefore, and none that can wait before rethinkAt.
	notBefore, rethinkAt Tick

	// way is what the latest search for its destination found, from its start on.
	way     []Vec
	reaches bool
	settled bool // it has chosen a spot
	spot    Vec
	// crowdDepth is how far from their goal others of its party have had to stand.
	crowdDepth Value

	ahead *walker // that it waits for
	rest  []move.Waypoint

	headway headway
}

type headway struct {
	waypoint Vec
	// left is how far that was when the window began, and could how far it might have walked since.
	left, could Value
	stalls      int
}

func (n *Navigator) newWalker(e *core.Entity) *walker {
	w := &walker{Entity: e, hasLogin: n.world.HasLogin(e), destination: e.Private.Trip.Destination}
	if !e.Private.Unrouted {
		n.resume(w)
	}
	return w
}

// resume picks up a walker that has been restored on its way.
func (n *Navigator) resume(w *walker) {
	w.setWay(w.origin(), w.Walk.Path)
	w.reaches = w.trip().Stage == core.Arriving
	hasChosen := w.reaches || n.isNearEnd(w, w.Walk.Path)
	if hasChosen && w.goal() != w.destination && !w.isPlayer() {
		n.claim(w, w.goal())
	}
	switch w.trip().Stage {
	case core.Pausing:
		n.request(w, anyWay)
	case core.FallingShort, core.CutOff:
		n.request(w, betterWay)
	}
}

func (w *walker) setWay(start Vec, path []move.Waypoint) {
	w.way = append(w.way[:0], start)
	for _, point := range path {
		w.way = append(w.way, point.At)
	}
}

func (w *walker) trip() *core.Trip { return &w.Private.Trip }

// isPlayer reports whether a client may be predicting its walk.
func (w *walker) isPlayer() bool { return w.hasLogin || w.Steered != 0 }

// goal is the nearest that it can get to its destination.
func (w *walker) goal() Vec { return w.way[len(w.way)-1] }

// origin is where a new path would start.
func (w *walker) origin() Vec {
	switch {
	case w.Walk.Crossing:
		return w.Walk.Path[0].At
	case w.Motion.End != 0:
		return w.Motion.To
	}
	return w.Position
}

// path is the way that is ahead of it, whether it walks or waits.
func (w *walker) path() []move.Waypoint {
	if w.ahead != nil {
		return w.rest
	}
	return w.Walk.Path
}

// tend does for a walker what needs no search.
func (n *Navigator) tend(w *walker) {
	switch trip := w.trip(); {
	case w.Private.Unrouted:
		n.restart(w)
	case w.need != nothing:
	case trip.Stage == core.Pausing && len(w.path()) == 0:
		n.request(w, anyWay)
	case (n.world.Tick+Tick(w.ID))%n.ticks(lookMs) == 0 && len(w.path()) > 0:
		n.look(w)
	}
}

// restart follows a new destination, or a push off the path.
func (n *Navigator) restart(w *walker) {
	// One that waits for the way to its spot has had no route yet either. To start it over would waste its search in each tick.
	hasAsked := w.need == anyWay || w.need == wayToSpot
	if !hasAsked || w.destination != w.trip().Destination {
		w.destination, w.headway, w.crowdDepth = w.trip().Destination, headway{}, 0
		w.stopWaiting()
		n.unsettle(w)
		n.request(w, anyWay)
	}
}

// look is for a walker that has a path.
func (n *Navigator) look(w *walker) {
	if w.Walk.Crossing || w.Motion.End != 0 {
		w.headway = headway{}
		return
	}
	hasOnlyPart := w.ahead == nil && w.trip().Stage == core.Pausing
	switch {
	case w.ahead == nil && w.hasStalled(n.world.StepLength(w.Entity)*Value(n.ticks(lookMs))):
		n.unstall(w)
	case w.isPlayer(), hasOnlyPart:
	case n.settle(w, w.path()):
		n.request(w, wayToSpot)
	default:
		n.keepDistance(w)
	}
}

// hasStalled is told how far w could have walked since the last call.
func (w *walker) hasStalled(could Value) bool {
	h, next := &w.headway, w.Walk.Path[0].At
	left := flatDist(w.Position, next)
	if h.waypoint != next || h.left == 0 {
		h.waypoint, h.left, h.could = next, left, 0
		return false
	}
	if h.could += could; h.could < headwayWindow {
		return false
	}
	stalled := h.left-left < headwayWindow/4
	if h.left, h.could = left, 0; !stalled {
		h.stalls = 0
	}
	return stalled
}

func (n *Navigator) unstall(w *walker) {
	if w.headway.stalls++; w.headway.stalls < maxStalls {
		n.request(w, anyWay)
		return
	}
	n.unsettle(w)
	w.way, w.reaches, w.headway = append(w.way[:0], w.Position), false, headway{}
	n.route(w, nil, core.FallingShort)
}

// route queues a path, unless w has that one.
func (n *Navigator) route(w *walker, path []move.Waypoint, stage core.TripStage) {
	has := w.Walk.Path
	if w.Walk.Crossing {
		has = has[1:]
	}
	hasStage := w.trip().Stage == stage || w.trip().Stage == core.CutOff && stage == core.FallingShort
	if w.Private.Unrouted || !hasStage || !slices.Equal(has, path) {
		n.world.Queue(&core.Input{Kind: core.InputRoute, Subject: w.ID, Path: slices.Clone(path), Stage: stage})
	}
}
