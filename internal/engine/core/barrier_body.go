package core

import (
	"slices"

	"github.com/gasmirror/gasmirror/internal/engine/move"
	"github.com/gasmirror/gasmirror/internal/engine/space"
)

// What a barrier that rises or falls does to bodies. A prediction cuts motions short, and leaves the rest to the server.

const (
	// bearings is how many ways out of a wall are tried besides those through its sides.
	bearings = 16
	// exitPrecision is how near to the wall a body that is put out ends, at worst.
	exitPrecision = one / 1000
)

// fitBodies takes the walls that have changed. Either may be nil.
func (w *World) fitBodies(risen, fallen *space.Walls) {
	for _, e := range w.Entities {
		if w.Fixed(e) {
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
	w.warp(e, imposedWarp)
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
		if floor := w.floor(e); stoodOnIt && floor < at.Y-wallGap {
			w.putAt(e, Vec{X: at.X, Y: floor, Z: at.Z})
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

// wayOut returns the nearest place, in no barrier, that e can get to from at by going through the barriers that it is
// in there and through nothing else.
func (w *World) wayOut(e *Entity, at Vec) (out Vec, found bool) {
	var around []space.Placed
	var bearers []*Entity // of those, and able to be moved
	var open partialTerrain
	for i := range w.Barriers.Near(at, at, w.Radius(e)+space.Headroom) {
		if b := &w.Standing[i]; b.Entity != e.ID && !w.fits(e, at, space.Index(b.Wall)) {
			around = append(around, b.Wall)
			open.lacking = append(open.lacking, i)
			if bearer := w.byID[b.Entity]; bearer != nil && !w.Fixed(bearer) {
				bearers = append(bearers, bearer)
			}
		}
	}
	if len(around) == 0 {
		return at, true
	}
	if onTop, ok := w.stepUp(e, at); ok {
		return onTop, true
	}
	ways, limit := waysOut(around, at)
	limit += w.Radius(e) + move.MinRadius
	if own, stands := w.placeOf(e); stands {
		open.lacking = append(open.lacking, own)
		limit += w.Rules.Units[e.Unit].Barrier.Extent + w.Rules.MaxRadius
	}
	terrain, walls := open.of(w.Terrain), space.Index(around...)
	for _, way := range ways {
		toward := func(distance Value) Vec {
			end, _ := w.travelOn(terrain, e, at, at.Add(way.WithLen(distance)).Clamp())
			return end
		}
		isOut := func(distance Value) bool {
			end := toward(distance)
			return w.fits(e, end, walls) && !w.landsOn(e, end, bearers)
		}
		if !way.IsZero() && isOut(limit) {
			distance := firstWhere(isOut, limit)
			out, found = toward(distance+wallGap), true
			limit = distance - wallGap // a later way must be shorter by more than rounding
		}
	}
	return out, found
}

// landsOn reports whether e's own wall, with e at a place, would be on one of some others. They would take turns at putting each other out.
func (w *World) landsOn(e *Entity, at Vec, others []*Entity) bool {
	if len(others) == 0 || w.BarrierOf(e) == nil {
		return false
	}
	there := standOf(e)
	there.Position = at
	wall := space.Index(w.placeWall(there))
	return slices.ContainsFunc(others, func(other *Entity) bool { return !w.fits(other, other.Position, wall) })
}

// stepUp puts a body onto a barrier that is low enough.
func (w *World) stepUp(e *Entity, at Vec) (Vec, bool) {
	if w.HasMotor(e) {
		return at, false // such a one is no obstacle to it
	}
	walls, raised := w.TerrainFor(e).Walls, at.Add(Vec{Y: space.Step})
	at.Y = walls.Floor(raised, w.Radius(e), at.Y)
	return at, w.fits(e, raised, walls) && w.fits(e, at, walls)
}

// waysOut returns the directions to try, and a distance that is enough in any.
func waysOut(around []space.Placed, at Vec) (ways []Vec, span Value) {
	for i := range around {
		ways = append(ways, around[i].Sides(at)...)
		span = max(span, around[i].Span())
	}
	for bearing := range Value(bearings) {
		ways = append(ways, space.Heading(bearing*360*one/bearings))
	}
	return ways, span + space.Headroom
}

// firstWhere returns about the least distance at which something holds, given that it does from there to limit.
func firstWhere(holds func(Value) bool, limit Value) Value {
	for low := Value(0); limit-low > exitPrecision; {
		if middle := (low + limit) / 2; holds(middle) {
			limit = middle
		} else {
			low = middle
		}
	}
	return limit
}
