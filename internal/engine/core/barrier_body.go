package core

import (
	"slices"

	"github.com/gasmirror/gasmirror/internal/engine/move"
	"github.com/gasmirror/gasmirror/internal/engine/space"
)

// What a barrier that rises or falls does to bodies. A prediction cuts motions short, and leaves the rest to the server.

// fitBodies takes the walls that have changed. Either may be nil.
func (w *World) fitBodies(risen, fallen *space.Walls) {
	for _, e := range w.Entities {
		if w.Fixed(e) || e.book.bodiless {
			continue
		}
		if e.Motion.End != 0 && w.mayMeet(e, e.Motion.To, risen) {
			w.cutMotion(e)
		}
		switch {
		case w.mode == Authority:
			w.fitBody(e, risen, fallen)
		case risen.Overlaps(e.Position, w.Radius(e)) && w.TerrainFor(e).Walls.Overlaps(e.Position, w.Radius(e)):
			w.doubter(e, firm).add(e, doubtPlace, 0)
		}
	}
}

// mayMeet reports whether one of some walls is near e's straight way to a place.
func (w *World) mayMeet(e *Entity, to Vec, walls *space.Walls) bool {
	for range walls.Near(e.Position, to, w.Radius(e)+space.Headroom) {
		return true
	}
	return false
}

// cutMotion makes a dash or knockback end at the first wall, at the speed that it had.
func (w *World) cutMotion(e *Entity) {
	m := e.Motion
	to := w.travel(e, m.To)
	left, kept := e.Position.Dist(m.To), e.Position.Dist(to)
	if left-kept <= wallGap {
		return
	}
	ticks := max((m.End-w.Tick)*Tick(kept)/Tick(left), 1)
	note(w, Pushed{e, m.To.Sub(e.Position), to, ticks})
	course, contacts := e.Course, e.Contacts
	w.warp(e, imposedWarp)
	if e.Course, e.Contacts = course, contacts; len(course) > 0 {
		course[0].Blocked = true
	}
	w.place(e, e.Position) // so that it counts as moved
	e.Motion = Motion{From: e.Position, To: to, Start: w.Tick, End: w.Tick + ticks, Imposed: true}
}

func (w *World) fitBody(e *Entity, risen, fallen *space.Walls) {
	if e.Walk.Crossing {
		if end := e.Walk.Path[0].At; risen.Travel(e.Position, end, w.Radius(e)) != end {
			w.putAt(e, w.freePlace(e, e.Position))
		}
		return
	}
	if !w.mayMeet(e, e.Position, risen) && !w.mayMeet(e, e.Position, fallen) {
		return
	}
	// With no way out it stays, until the next wall near it falls.
	switch out, found := w.wayOut(e, e.Position); {
	case found && out != e.Position:
		w.putAt(e, out)
	case found && e.Motion.End == 0: // a motion looks for the floor at its end
		w.findFloor(e, fallen)
	}
}

// letOut is for a walker that had no way out of a wall, and whose step may have opened one.
func (w *World) letOut(e *Entity) {
	if out, found := w.wayOut(e, e.Position); found && out != e.Position && !e.Walk.Crossing {
		w.putAt(e, out)
	}
}

// putAt is a teleport that keeps a walker's destination.
func (w *World) putAt(e *Entity, at Vec) {
	w.leavePath(e)
	w.warp(e, imposedWarp)
	e.book.sweptAt = 0
	w.place(e, at)
	w.takeFooting(e)
	w.reportJump(e, OK)
}

// findFloor lets e fall if what it stood on is among some walls that have gone.
func (w *World) findFloor(e *Entity, fallen *space.Walls) {
	at, air := e.Position, e.Private.Air
	switch {
	case w.HasMotor(e):
		if on := move.Along(at, at, w.TerrainFor(e)); on != at {
			w.place(e, on)
			w.mark(e)
		}
	case air.Falls: // its owner takes it down
		if w.trackHeight(e, 0); e.Private.Air != air {
			w.mark(e)
		}
	case !w.Rules.Units[e.Unit].Fly:
		stoodOnIt := fallen.Floor(at, w.Radius(e), at.Y-2*space.Step) >= at.Y-space.Step
		below := Vec{X: at.X, Y: w.floor(e), Z: at.Z}
		if w.Terrain.HasLevel() { // it may have no floor there
			below = w.TerrainFor(e).Settle(at, w.Radius(e))
		}
		if stoodOnIt && below.Y < at.Y-wallGap {
			w.putAt(e, below)
		}
	}
}

// fits reports whether e's body at a place is in none of some walls.
func (w *World) fits(e *Entity, at Vec, walls *space.Walls) bool {
	if !w.HasMotor(e) {
		return !walls.Overlaps(at, w.Radius(e))
	}
	only := *w.Scenery
	only.Obstacles = walls
	return move.Fits(at, w.Radius(e), &only)
}

// WallMayYield reports whether a barrier that would cut short e's claim of a place may fall within some ticks, by a
// timer or by e's own doing. Its owner runs ahead, and may have seen that happen.
func (w *World) WallMayYield(e *Entity, to Vec, within Tick) bool {
	soon := func(tick Tick) bool { return tick != 0 && tick <= w.Tick+within }
	slimmest := w.Radius(e).Mul(one - wallGive)
	for i := range w.Barriers.Near(e.Position, to, slimmest) {
		b := &w.Standing[i]
		blocks := b.Entity != e.ID && space.Index(b.Wall).Travel(e.Position, to, slimmest) != to
		if blocks && (soon(w.nextTimer(b)) || w.actsBy(e, w.Tick+within)) {
			return true
		}
	}
	return false
}

// actsBy reports whether e has a request on its way, or an ability that reaches the end of a phase by a tick.
func (w *World) actsBy(e *Entity, tick Tick) bool {
	justCame := Find(w.Inputs, func(in *Input) bool { return in.Kind == InputRequest && in.Subject == e.ID }) != nil
	waits := len(e.Private.Queue) > 0 || e.Private.BufferedUntil != 0
	return justCame || waits || slices.ContainsFunc(e.Running, func(run Running) bool { return run.End != 0 && run.End <= tick })
}

// nextTimer returns the first tick at which a barrier could fall by itself, or 0.
func (w *World) nextTimer(b *Barrier) Tick {
	if bearer := w.byID[b.Entity]; bearer != nil {
		return bearer.book.wake
	}
	i, _ := w.ObjectIndex(b.Object)
	return w.Objects[i].Born + w.Extent(w.Objects[i]).Lifetime
}
