package core

import (
	"cmp"

	"github.com/gasmirror/gasmirror/internal/engine/move"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
	"github.com/gasmirror/gasmirror/internal/engine/space"
)

// The server has no physics. It bounds the heights that an owner claims: no lower than the ground, no higher than a
// jump, and in the air no longer than the slowest honest fall.

const (
	// airStall is how many seconds the claims of a body in the air may be held up.
	airStall = one
	// maxTouchdown bounds how far above the floor a landing can be guessed, when it falls between two claims.
	maxTouchdown = one / 2
)

// ground starts to hold e to the ground, from where it is, unless it may fly.
func (w *World) ground(e *Entity) {
	if air := &e.Private.Air; !air.Falls && !w.Rules.Units[e.Unit].Fly && !w.HasMotor(e) {
		*air = Air{Falls: true, Footing: e.Position.Y}
	}
}

// freePlace returns the nearest place to at that the walls and the ground allow e.
func (w *World) freePlace(e *Entity, at Vec) Vec {
	if w.Fixed(e) {
		return at
	}
	if w.Barriers != nil {
		at = w.placeOn(w.Scenery, e, at)
		if out, found := w.wayOut(e, at); found {
			at = out
		}
	}
	return w.placeOn(w.TerrainFor(e), e, at)
}

func (w *World) placeOn(t *rules.Terrain, e *Entity, at Vec) Vec {
	if w.HasMotor(e) {
		return move.Place(at, w.Radius(e), t)
	}
	if e.Private.Air.Falls {
		at.Y = max(at.Y, t.Bottom())
	}
	return t.Place(at, w.Radius(e))
}

// takeFooting starts e's jumps and falls afresh, from where the server has put it.
func (w *World) takeFooting(e *Entity) {
	if air := &e.Private.Air; air.Falls {
		air.Footing, air.Since = e.Position.Y, 0
		w.trackHeight(e, 0)
	}
}

func (w *World) floor(e *Entity) Value {
	return w.TerrainFor(e).Floor(e.Position, w.Radius(e))
}

// ceiling returns the greatest height that e's owner may claim.
func (w *World) ceiling(e *Entity) Value {
	if air := &e.Private.Air; air.Falls {
		return max(air.Footing+w.Rules.Units[e.Unit].Jump+space.Step, e.Position.Y)
	}
	return space.Limit
}

// ceilingAt is ceiling for a claim of a place, to which the floor may have led uphill since the last.
func (w *World) ceilingAt(e *Entity, place Vec) Value {
	ceiling := w.ceiling(e)
	if place.Y <= ceiling || !w.Terrain.HasLevel() {
		return ceiling
	}
	// No claim takes it further than it may walk.
	way := place.Sub(e.Position).Flat()
	way = way.WithLen(min(way.Len(), max(e.Private.Allowance, w.Speed(e).Mul(leanTime))))
	from := Vec{X: e.Position.X, Y: e.Private.Air.Footing, Z: e.Position.Z}
	if floor, onFloor := w.TerrainFor(e).Climb(from, from.Add(way)); onFloor {
		return max(ceiling, floor+w.Rules.Units[e.Unit].Jump+space.Step)
	}
	return ceiling
}

// endMotion follows a motion from a place. A player falls by itself, but nothing else would bring down an NPC that has left a ledge.
func (w *World) endMotion(e *Entity, from Vec) {
	w.trackHeight(e, 0)
	staysUp := e.Private.Air.Falls || w.Rules.Units[e.Unit].Fly || w.HasMotor(e)
	if w.mode != Authority || staysUp || !w.Terrain.HasLevel() {
		return
	}
	if t, radius := w.TerrainFor(e), w.Radius(e); t.Stands(from, radius) {
		w.place(e, t.Settle(e.Position, radius))
		w.mark(e)
	}
}

// trackHeight notes whether e is in the air, after a move that took it down by descent.
func (w *World) trackHeight(e *Entity, descent Value) {
	air := &e.Private.Air
	if !air.Falls {
		return
	}
	floor, wasInAir := w.floor(e), air.Since != 0
	switch height := e.Position.Y - floor; {
	case height <= space.Step:
		air.Footing, air.Since = floor, 0
	case height <= space.Step+min(descent, maxTouchdown):
		// It may land and jump again before its next claim.
		air.Footing, air.Since = floor, w.Tick
	default:
		air.Footing, air.Since = max(air.Footing, floor), cmp.Or(air.Since, w.Tick)
	}
	if wasInAir || air.Since != 0 {
		w.Reschedule(e)
	}
}

// dropsAt returns the tick by which even the highest jump would have fallen past e's height, or 0 if it is not falling.
func (w *World) dropsAt(e *Entity) Tick {
	air := &e.Private.Air
	if air.Since == 0 || e.Dead || e.Motion.End != 0 {
		return 0
	}
	rise := space.FallTime(w.Rules.Units[e.Unit].Jump)
	fall := space.FallTime(w.ceiling(e) - e.Position.Y)
	return air.Since + Tick((rise+fall+airStall)*Value(w.Rules.TickRate)/one)
}

func (w *World) drop(e *Entity) {
	to := w.TerrainFor(e).Landing(e.Position, w.Radius(e))
	w.walk(e, Pose{Position: to})
	air := &e.Private.Air
	air.Footing, air.Since = min(air.Footing, to.Y), 0
}

// runDrop ends a stay in the air that has lasted too long.
func (w *World) runDrop(e *Entity) {
	w.drop(e)
	if e.Carried {
		w.correct(e, OutOfRange)
		return
	}
	// With no transform, an owner says where it is only in requests. It may well have landed and walked on.
	w.reportJump(e, OutOfRange)
}
