package nav

import (
	"cmp"
	"slices"

	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/engine/move"
)

const (
	// A destination that has moved by an eighth of the way there is taken after soonMs, and one that has moved less after lateMs.
	soonMs, lateMs = 200, 1000
	// One that has moved by half of the way, and by jump, is taken at once.
	jump = 2 * one
)

// order is what Go code keeps telling an entity. Each destination that is taken costs a search, a place in the log and
// bytes to clients, so of those that follow closely on each other only a few are.
type order struct {
	id                core.EntityID
	wanted, taken     Vec
	calledAt, takenAt Tick
	exact             bool // it takes no place beside its destination
	// ended says that the trip to taken has come to its end, at endedAt.
	ended   bool
	endedAt Vec
}

func (n *Navigator) placeOfOrder(id core.EntityID) (int, bool) {
	return slices.BinarySearchFunc(n.orders, id, func(o *order, id core.EntityID) int { return cmp.Compare(o.id, id) })
}

// GoTo sends an entity with a motor, which exists or is queued to spawn, to a destination.
func (n *Navigator) GoTo(id core.EntityID, destination Vec) {
	e, now := n.world.Entity(id), n.world.Tick
	if e != nil && e.Dead {
		return
	}
	i, known := n.placeOfOrder(id)
	if !known {
		n.orders = slices.Insert(n.orders, i, &order{id: id})
	}
	o := n.orders[i]
	o.wanted, o.calledAt, o.exact = destination, now, false
	switch {
	case !known:
		n.take(o)
	case destination == o.taken:
	case o.takenAt == now:
		o.taken, n.lastSteering(id).Destination = destination, destination
	case e == nil || o.hasJumped(e):
		n.take(o)
	}
}

// lastSteering returns the latest that Go code has queued for an entity, or nil.
func (n *Navigator) lastSteering(id core.EntityID) *core.Steering {
	for i := len(n.world.Inputs) - 1; i >= 0; i-- {
		if in := &n.world.Inputs[i]; in.Kind == core.InputSteer && in.Subject == id && in.Steering.Seq == 0 {
			return &in.Steering
		}
	}
	return nil
}

// Halt ends an entity's trip.
func (n *Navigator) Halt(id core.EntityID) {
	i, known := n.placeOfOrder(id)
	if known {
		n.orders = slices.Delete(n.orders, i, i+1)
	}
	e := n.world.Entity(id)
	if n.lastSteering(id) != nil || e != nil && (e.Private.Trip.Stage != core.NoTrip || len(e.Walk.Path) > 0) {
		n.steer(id, move.Halt, Vec{})
	}
}

// ShowHeldOrders puts the destinations that have yet to be taken among the world's inputs, for a save.
func (n *Navigator) ShowHeldOrders() (hide func()) {
	queued := len(n.world.Inputs)
	for _, o := range n.orders {
		if o.wanted != o.taken {
			n.steer(o.id, move.GoTo, o.wanted)
		}
	}
	return func() { n.world.Inputs = n.world.Inputs[:queued] }
}

// steer acts at the end of the next tick: after a spawn or teleport in it, and in time to be routed before a step is taken.
func (n *Navigator) steer(id core.EntityID, what move.Order, destination Vec) {
	steering := core.Steering{Input: move.Input{Order: what, Destination: destination}, Early: true}
	n.world.Queue(&core.Input{Kind: core.InputSteer, Subject: id, Steering: steering})
}

func (n *Navigator) take(o *order) {
	o.taken, o.takenAt, o.ended = o.wanted, n.world.Tick, false
	n.steer(o.id, move.GoTo, o.wanted)
}

func (o *order) hasJumped(e *core.Entity) bool {
	return o.wanted.Dist(o.taken) > max(jump, e.Position.Dist(o.wanted)/2)
}

func (n *Navigator) tendOrders() {
	if len(n.orders) == 0 {
		return
	}
	for i := range n.world.Events {
		ev := &n.world.Events[i]
		if ev.Kind != core.Arrived && ev.Kind != core.Stranded {
			continue
		}
		// One that was taken in this tick has replaced the trip that ended.
		if at, known := n.placeOfOrder(ev.Entity); known && n.orders[at].takenAt < n.world.Tick-1 {
			n.orders[at].ended, n.orders[at].endedAt = true, ev.Position
		}
	}
	n.orders = slices.DeleteFunc(n.orders, func(o *order) bool { return !n.tendOrder(o) })
}

// tendOrder takes a destination whose time has come, and reports whether the order still stands.
func (n *Navigator) tendOrder(o *order) bool {
	e, now := n.world.Entity(o.id), n.world.Tick
	if e == nil || e.Dead {
		return false
	}
	trip := e.Private.Trip
	onItsTrip := trip.Stage != core.NoTrip && trip.Destination == o.taken
	if onItsTrip && trip.Stage != core.CutOff {
		o.ended = false
	}
	interrupted := !o.ended && !onItsTrip || o.ended && e.Position != o.endedAt
	switch {
	case interrupted && o.calledAt < now-1:
		return false
	case interrupted:
		n.take(o)
	case o.wanted != o.taken:
		if now >= o.takenAt+n.patience(o, e) {
			n.take(o)
		}
	case o.ended:
		return now < o.calledAt+n.ticks(lateMs)
	}
	return true
}

func (n *Navigator) patience(o *order, e *core.Entity) Tick {
	if o.wanted.Dist(o.taken) > e.Position.Dist(o.wanted)/8 {
		return n.ticks(soonMs)
	}
	return n.ticks(lateMs)
}
