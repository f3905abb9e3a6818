package core

import (
	"github.com/gasmirror/gasmirror/internal/engine/rules"
	"github.com/gasmirror/gasmirror/internal/engine/space"
)

const (
	// speedMargin covers rounding and a client's uneven frames.
	speedMargin = one * 11 / 10
	// leanTime is how many seconds' walk a request's place may be from the latest claim.
	leanTime = one / 4
	// stillMargin is the rounding of a NetworkTransform, which even one who cannot move is allowed.
	stillMargin = one / 50
	// wallGive is the share of its radius by which a claim may lean into a wall and be eased out with no correction.
	wallGive = one * 2 / 3
)

// Claim puts an owned entity where its player says, unless the server has moved it since.
func (w *World) Claim(e *Entity, pose Pose, warps Warps) {
	if w.mode != Authority || !w.jumpedInThisTick(e) {
		w.claim(e, pose, warps)
	}
	if w.mode != Authority && w.barriersStale {
		w.findBarriers() // a client claims between its steps
	}
}

// jumpedInThisTick reports a jump that e's owner cannot have heard of. Any jump marks e.
func (w *World) jumpedInThisTick(e *Entity) bool {
	jump := func(ev *Event) bool { return ev.Kind == Teleported && ev.Entity == e.ID }
	return e.book.changed && e.book.moved && Find(w.Events, jump) != nil
}

func (w *World) claim(e *Entity, pose Pose, warps Warps) {
	if !e.takesClaims(warps) || w.HasMotor(e) {
		return
	}
	pose.Position = pose.Position.Clamp()
	if w.mode != Authority {
		w.walk(e, pose)
		return
	}
	w.ground(e)
	w.earn(e, w.Speed(e))
	tooHigh := pose.Position.Y > w.ceilingAt(e, pose.Position)
	to, effort, reason := w.limit(e, pose.Position, e.Private.Allowance)
	e.Private.Allowance = max(e.Private.Allowance-effort, 0)
	descent := e.Position.Y - to.Y
	w.walk(e, Pose{Position: to, Facing: pose.Facing})
	if tooHigh {
		w.drop(e)
	}
	w.trackHeight(e, descent)
	if reason != OK {
		w.correct(e, reason)
	}
}

// correct makes e's owner adopt its place.
func (w *World) correct(e *Entity, reason Reason) {
	e.Warps += imposedWarp
	w.mark(e)
	w.reportJump(e, reason)
}

func (e *Entity) takesClaims(warps Warps) bool {
	return warps == e.Warps && e.Motion.End == 0 && !e.Dead
}

// Speed returns how many units a second e's owner may move it.
func (w *World) Speed(e *Entity) Value {
	if w.Rules.Speed == rules.None {
		return 0
	}
	return max(e.Attrs[w.Rules.Speed].Current, 0)
}

// RecentSpeed returns how fast e's owner may be seen to walk.
func (w *World) RecentSpeed(e *Entity) Value {
	if p := &e.Private; w.slowMayBeUnheard(p, w.Tick) {
		return max(w.Speed(e), p.GraceSpeed)
	}
	return w.Speed(e)
}

// slowMayBeUnheard allows for an owner who hears of a slow late, and later still after a stall.
func (w *World) slowMayBeUnheard(p *Private, at Tick) bool {
	return at < p.GraceUntil+Tick(w.Rules.TickRate)*3/2
}

// unpaid returns the part of a path that does not count against e's speed: any fall, and the rise of a jump.
func (w *World) unpaid(e *Entity, path Vec) Vec {
	jumps := e.Private.Air.Falls && w.Rules.Speed != rules.None && w.Has(e, w.Rules.Speed)
	if jumps || path.Y < 0 {
		return Vec{Y: path.Y}
	}
	return Vec{}
}

// effort is the distance that counts against speed on e's way to a place.
func (w *World) effort(e *Entity, to Vec) Value {
	path := to.Sub(e.Position)
	return path.Sub(w.unpaid(e, path)).Len()
}

// limit returns how far toward a place e gets on an allowance, and why, if it falls short by more than its owner may be left to believe.
func (w *World) limit(e *Entity, wanted Vec, allowance Value) (to Vec, effort Value, reason Reason) {
	ceiling := w.ceilingAt(e, wanted)
	t, radius := w.TerrainFor(e), w.Radius(e)
	goal := wanted
	goal.Y = min(max(goal.Y, t.Bottom()), ceiling)
	walls := t.Between(e.Position, goal)
	offLimits := wanted.Y > goal.Y || wanted.Y < goal.Y-space.Step
	// The owner's own collider may be slimmer than the body.
	if free := walls.Free(goal, radius); free.Dist(goal) <= radius.Mul(wallGive).Add(stillMargin) {
		goal = free
	}
	reachable := goal
	if path := goal.Sub(e.Position); w.effort(e, goal) > allowance {
		unpaid := w.unpaid(e, path)
		reachable = e.Position.Add(unpaid).Add(path.Sub(unpaid).WithLen(allowance))
	}
	to, detour := t.Slide(e.Position, reachable, radius, ceiling)
	if w.effort(e, to).Add(detour) > allowance.Add(stillMargin) {
		to = walls.Travel(e.Position, reachable, radius)
		detour = 0
	}
	switch {
	case to.Dist(goal) <= stillMargin && !offLimits:
	case to.Dist(reachable) <= stillMargin:
		reason = OutOfRange
	default:
		reason = NoLineOfSight
	}
	note(w, Limited{e, wanted, to, allowance, ceiling, reason})
	return to, w.effort(e, to).Add(detour), reason
}

// changeSpeed settles the time that passed at the old speed. A slow takes as
// long to reach the owner as any hit is rewound, so until then the old speed holds.
func (w *World) changeSpeed(e *Entity, old Value) {
	w.earn(e, old)
	p := &e.Private
	fasterGraceHolds := w.Tick < p.GraceUntil && p.GraceSpeed > old
	if slowed := old > w.Speed(e); slowed && !fasterGraceHolds {
		p.GraceSpeed, p.GraceUntil = old, w.Tick+w.Rules.MaxRewind
	}
}

// earn credits e with what it could have walked since it was last credited.
// Unused distance is kept for at most a second.
func (w *World) earn(e *Entity, speed Value) {
	p := &e.Private
	credit := func(speed Value, until Tick) {
		speed = max(speed, 0).Mul(speedMargin)
		earned := speed.Mul(Value(until-p.MovedAt) * one).Div(Value(w.Rules.TickRate) * one)
		savedBeforeSlow := min(p.Allowance, w.keptFromSlow(p, until))
		most := max(speed, savedBeforeSlow) // a second's walk, unless a slow has just shortened that
		p.Allowance = min(p.Allowance.Add(earned), most)
		p.MovedAt = until
	}
	if p.MovedAt < p.GraceUntil {
		credit(max(speed, p.GraceSpeed), min(w.Tick, p.GraceUntil))
	}
	if w.Tick >= p.GraceUntil {
		credit(speed, w.Tick)
	}
}

// keptFromSlow bounds the distance, saved before the last slow, that is still
// good at a tick. At first that is all of it, since the slow may be stuck on its
// way. A little stays for the slow's end, which a client runs slightly early.
func (w *World) keptFromSlow(p *Private, at Tick) Value {
	if w.slowMayBeUnheard(p, at) {
		return p.GraceSpeed.Mul(speedMargin)
	}
	return p.GraceSpeed.Mul(leanTime)
}

// forfeit settles e's walk before a move by the server. If that is not its own
// doing, it loses most of the distance saved, which would take it straight back.
func (w *World) forfeit(e *Entity) {
	p, speed := &e.Private, w.Speed(e)
	w.earn(e, speed)
	if w.op.actor.Entity != e.ID {
		p.Allowance = min(p.Allowance, max(speed, p.GraceSpeed).Mul(leanTime))
	}
}

// lean puts a carried entity where its request was made, for that request only.
// Its claims come through its transform, a little ahead or behind, and stepping back
// and forth between the two must not use up its allowance.
func (w *World) lean(e *Entity, r *Request) {
	if e.takesClaims(r.Warps) {
		w.ground(e)
		allowance := w.Speed(e).Mul(leanTime).Add(stillMargin)
		to, _, _ := w.limit(e, r.Pose.Position.Clamp(), allowance)
		w.place(e, to)
		e.face(r.Pose.Facing)
	}
}

// leanBack undoes lean, unless the request moved the entity.
func (w *World) leanBack(e *Entity, to Vec, warps Warps) {
	if e.Warps == warps {
		w.place(e, to)
	}
}
