package nav

import "github.com/gasmirror/gasmirror/internal/engine/core"

// Bodies do not collide, so that clients can derive each by itself. NPCs that go the same way keep out of each other
// by walking in file: one that would walk into another's back is given no path until that one has moved on.

// queueRoom is how many widths ahead one that waits looks for another that waits. Shuffling forward behind that one
// would cost two routes for each step.
const queueRoom = 3

func (w *walker) stopWaiting() { w.ahead, w.rest = nil, w.rest[:0] }

// keepDistance stops or restarts an NPC that has a path.
func (n *Navigator) keepDistance(w *walker) {
	path := w.path()
	ahead := n.inFrontOf(w, path[0].At)
	switch waits := w.ahead != nil; {
	case ahead != nil && waits:
		w.ahead = ahead
	case ahead != nil || waits:
		n.follow(w, path)
	}
}

// inFrontOf returns an NPC that w must wait for before it walks toward a point, or nil.
func (n *Navigator) inFrontOf(w *walker, next Vec) *walker {
	if w.Walk.Crossing || w.Motion.End != 0 {
		return nil
	}
	radius, room := n.world.Radius(w.Entity), Value(1)
	if w.ahead != nil {
		room = queueRoom
	}
	var first *walker
	n.near = n.world.Nearby(n.near[:0], w.Position, room*(radius+n.world.Rules.MaxRadius))
	for _, e := range n.near {
		touching := radius + n.world.Radius(e)
		if e == w.Entity || !within(e.Position, w.Position, room*touching) {
			continue
		}
		other := n.walkerOf(e.ID)
		if other == nil || other.ahead == nil && !within(e.Position, w.Position, touching) {
			continue
		}
		// The grid's order depends on its history, so the id decides.
		if (first == nil || other.ID > first.ID) && n.leads(other, w, next) {
			first = other
		}
	}
	return first
}

// leads reports whether an NPC is ahead of w, on about the same course and at about its pace or more.
func (n *Navigator) leads(other, w *walker, next Vec) bool {
	path := other.path()
	if other.isPlayer() || len(path) == 0 || other.waitsFor(w) {
		return false
	}
	if isSlower := 4*n.world.StepLength(other.Entity) <= 3*n.world.StepLength(w.Entity); isSlower {
		return false
	}
	course, theirs := next.Sub(w.Position).Flat().Unit(), path[0].At.Sub(other.Position).Flat().Unit()
	if course.FlatDot(theirs) <= 0 {
		return false
	}
	lead := other.Position.Sub(w.Position).FlatDot(course.Add(theirs))
	return lead > 0 || lead == 0 && other.ID < w.ID
}

// waitsFor reports whether w waits for another, or for one that does. Nobody waits in a circle, so this ends.
func (w *walker) waitsFor(other *walker) bool {
	for w = w.ahead; w != nil; w = w.ahead {
		if w == other {
			return true
		}
	}
	return false
}

// stands reports whether e is a body with a motor that stays where it is.
func (n *Navigator) stands(e *core.Entity) bool {
	stage := e.Private.Trip.Stage
	return n.world.HasMotor(e) && !e.Dead && !e.Walk.Going() && (stage == core.NoTrip || stage == core.CutOff)
}
