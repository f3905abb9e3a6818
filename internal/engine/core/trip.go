package core

import "github.com/gasmirror/gasmirror/internal/engine/rules"

// Trip is where an entity has been told to go. It outlasts a path, which may end short of that or beside it.
// Package nav reads it between ticks and sends the paths. Only the server has trips.
type Trip struct {
	Destination Vec       `fact:"destination"`
	Stage       TripStage `fact:"stage of its trip"`
}

// TripStage says what the end of an entity's path means. An order to go starts a trip as Arriving, and each route
// sets the stage anew. A halt, a direction, a teleport and death end it.
type TripStage uint8

const (
	NoTrip TripStage = iota
	// Arriving ends the trip there.
	Arriving
	// FallingShort is CutOff from there on.
	FallingShort
	// Pausing waits there for another route.
	Pausing
	// CutOff has no path, and waits for a way to open.
	CutOff
)

// HasLogin reports whether e was spawned for a player. It costs a hash.
func (w *World) HasLogin(e *Entity) bool { return e.Prefix != w.prefixOf(e.ID) }

// startTrip follows an order to go.
func (w *World) startTrip(e *Entity, destination Vec) {
	if w.mode != Authority {
		return
	}
	e.Private.Trip, e.Private.Unrouted = Trip{Destination: destination, Stage: Arriving}, true
	if e.Walk.Short {
		e.Private.Trip.Stage = Pausing // the path that it keeps does not lead there
	}
}

// resumeTrip gives e back the trip that it had before it was pushed off its path.
func (w *World) resumeTrip(e *Entity, trip Trip) {
	if trip.Stage != NoTrip {
		e.Private.Trip, e.Private.Unrouted = trip, trip.Stage != CutOff
		w.mark(e)
	}
}

func (w *World) endTrip(e *Entity) {
	if e.Private.Trip.Stage != NoTrip {
		w.Noted = append(w.Noted, e)
	}
	e.Private.Trip, e.Private.Unrouted = Trip{}, false
}

func (w *World) takeRoute(e *Entity, in *Input) {
	w.setPath(e, in.Path)
	if trip := &e.Private.Trip; trip.Stage != NoTrip && in.Stage != NoTrip {
		trip.Stage = in.Stage
		endsThere := len(in.Path) > 0 && in.Path[len(in.Path)-1].At.Flat() == trip.Destination.Flat()
		if e.Walk.Secret && (!endsThere || in.Stage == FallingShort) {
			e.Walk.Short, e.Walk.Goal = true, trip.Destination
		}
	}
	if len(e.Walk.Path) == 0 {
		w.reachEnd(e)
	}
}

// reachEnd follows the last waypoint of e's path.
func (w *World) reachEnd(e *Entity) {
	switch trip := &e.Private.Trip; trip.Stage {
	case Arriving:
		w.endTrip(e)
		w.Emit(Event{Kind: Arrived, Entity: e.ID, Position: e.Position})
	case FallingShort:
		trip.Stage = CutOff
		w.Emit(Event{Kind: Stranded, Entity: e.ID, Position: e.Position})
	}
}

// Nearby returns a superset of the entities whose bodies are within radius of center, in no order. It is for the time
// between ticks, so it counts toward no limit.
func (w *World) Nearby(dst []*Entity, center Vec, radius Value) []*Entity {
	return w.grid.Near(dst, center, radius.Add(w.Rules.MaxRadius))
}

// ExpectedUnit returns the unit of an entity that exists or is queued to spawn.
func (w *World) ExpectedUnit(id EntityID) (rules.UnitID, bool) {
	if e := w.byID[id]; e != nil {
		return e.Unit, true
	}
	if spawn := Find(w.Inputs, func(in *Input) bool { return in.Kind == InputSpawn && in.Subject == id }); spawn != nil {
		return rules.UnitID(spawn.Def), true
	}
	return 0, false
}
