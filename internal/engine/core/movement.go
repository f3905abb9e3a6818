package core

import (
	"slices"

	"github.com/gasmirror/gasmirror/internal/engine/move"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
	"github.com/gasmirror/gasmirror/internal/engine/space"
)

const (
	// maxRewindDistance bounds how far from its present place a target can be hit.
	maxRewindDistance = 8 * one
	// maxStep is more than anyone walks in a tick. Of a longer move by the server only the end is known, not the way.
	maxStep = 2 * one
)

// Warps sums up the jumps and motions that an entity has made: all its moves but walking.
//
// The low byte counts those that were done to it. The rest adds up a hash of each that an action made, so that a move
// which its owner predicted in vain is never taken for another.
type Warps uint32

// imposedWarp is what a move that is not the entity's own doing adds.
const imposedWarp Warps = 1

// imposes reports whether what an action does to e is not e's own doing.
func (s *scope) imposes(e *Entity) bool {
	startedByServer := s.key.Seq&(ServerSeq|causedSeq) == ServerSeq
	return s.key.Entity != e.ID || startedByServer
}

// warpOf returns what an action adds by moving e to a place.
func (w *World) warpOf(s *scope, e *Entity, to Vec, stop space.Stop) Warps {
	if w.Rules.Format < 2 {
		return imposedWarp // the requests in such a log hold a plain count
	}
	hash := s.key.Hash()
	// An owner may keep a landing that it mispredicted only if it asked for the move, no knockback is under way,
	// and a transform tells the server.
	byAbility := s.object == nil && s.effect == nil
	askedFor := byAbility && s.key.Entity == e.ID && s.key.Requested()
	if !askedFor || e.Motion.Imposed || !e.Carried {
		hash = Mix(hash, uint64(to.X), uint64(to.Z))
	} else {
		hash = w.mixPremises(hash, s, e, stop)
	}
	warp := Warps(hash|1) << 8
	if s.imposes(e) {
		warp += imposedWarp
	}
	return warp
}

// mixPremises adds what an owner must have foreseen to keep its landing: the wall that stopped it, and each jump of
// another whom it aimed at.
func (w *World) mixPremises(hash uint64, s *scope, e *Entity, stop space.Stop) uint64 {
	if stop.Blocked {
		hash = Mix(hash, uint64(stop.By.X), uint64(stop.By.Z))
	}
	if target := w.firstTarget(s); target != nil && target != e {
		hash = Mix(hash, uint64(target.Warps))
	}
	return hash
}

// Imposed counts the moves that were not the entity's own doing.
func (n Warps) Imposed() uint8 { return uint8(n) }

func (w *World) Radius(e *Entity) Value { return w.Rules.Units[e.Unit].Radius }

func (w *World) place(e *Entity, at Vec) {
	w.shift(e, at)
	if !e.Carried {
		w.mark(e)
	}
}

// shift is place for a move that clients derive.
func (w *World) shift(e *Entity, at Vec) {
	e.Position = at.Clamp()
	w.noteMoved(e)
	if w.mode != Authority {
		return
	}
	w.grid.Move(e, e.book.cell, e.Position)
	e.book.cell = e.Position
	if !e.book.moved {
		e.book.moved = true
		w.Moved = append(w.Moved, e)
	}
}

func (e *Entity) face(dir Vec) {
	if !dir.IsZero() {
		e.Facing = dir.Clamp().Unit()
	}
}

// step is a walk that the server decides on.
func (w *World) step(e *Entity, pose Pose) {
	if e.Motion.End != 0 || e.Dead {
		return
	}
	if w.HasMotor(e) {
		w.dropPath(e)
		w.walk(e, Pose{w.freePlace(e, pose.Position), pose.Facing})
		return
	}
	e.Private.Air = Air{}
	w.Reschedule(e)
	switch t := w.TerrainFor(e); {
	case w.Fixed(e): // a sliding door goes into its frame
	case pose.Position.Dist(e.Position) <= maxStep:
		pose.Position, _ = t.Slide(e.Position, t.Aim(e.Position, pose.Position), w.Radius(e), space.Limit)
	default:
		pose.Position = w.freePlace(e, t.Aim(e.Position, pose.Position))
	}
	w.walk(e, pose)
}

// walk moves e, which is alive and in no motion, in a way that clients cannot foresee, so it leaves a trail to rewind along.
func (w *World) walk(e *Entity, pose Pose) {
	w.leaveFootprint(e, pose.Position)
	w.place(e, pose.Position)
	e.face(pose.Facing)
}

func (w *World) leaveFootprint(e *Entity, to Vec) {
	if w.mode == Authority && to != e.Position {
		w.tread(&e.Private, e.Position)
	}
}

// tread adds the place that an entity leaves in this tick to its trail.
func (w *World) tread(p *Private, from Vec) {
	p.Trail = slices.DeleteFunc(p.Trail, func(old Footprint) bool { return old.Until <= w.Tick-w.Rules.MaxRewind })
	if n := len(p.Trail); n == 0 || p.Trail[n-1].Until < w.Tick {
		p.Trail = append(p.Trail, Footprint{Until: w.Tick, Position: from})
	}
}

// positionSeen returns where the caster saw e.
func (w *World) positionSeen(s *scope, e *Entity) Vec {
	if s.seen == 0 || e == s.source {
		return e.Position
	}
	for _, step := range e.Private.Trail {
		if step.Until > s.seen && step.Position.Dist(e.Position) <= maxRewindDistance {
			return step.Position
		}
	}
	return e.Position
}

// warp starts a move by the server. Clients run those ahead, so no hit is rewound past one.
func (w *World) warp(e *Entity, by Warps) {
	if w.mode == Authority {
		w.forfeit(e)
	}
	e.Warps += by
	e.Motion = Motion{}
	e.dropCourse()
	e.Private.Trail = e.Private.Trail[:0]
	w.mark(e)
}

func (w *World) teleport(e *Entity, pose Pose) {
	w.warp(e, imposedWarp)
	e.book.sweptAt = 0
	w.dropPath(e)
	w.place(e, w.freePlace(e, pose.Position))
	w.takeFooting(e)
	e.face(pose.Facing)
	w.reportJump(e, OK)
}

func (w *World) reportJump(e *Entity, reason Reason) {
	w.Emit(Event{
		Kind: Teleported, Entity: e.ID, Other: w.op.actor.Entity, Def: int32(e.Unit),
		Key: Key{Activation: w.op.actor}, Position: e.Position, Reason: reason,
	})
}

// push moves e by an offset over a time, as far as the walls let it.
func (w *World) push(s *scope, action *rules.Action, e *Entity, offset Vec, length Tick) {
	if e.Dead || offset.IsZero() && action.Course == nil || w.Fixed(e) {
		return
	}
	imposed := s.imposes(e)
	// A knockback stands: the entity's own move starts where that ends.
	if e.Motion.Imposed && !imposed {
		w.completeKnockback(e, s.depth)
	}
	w.leavePath(e)
	from := e.Position
	to, stop := w.travelOn(w.TerrainFor(e), e, from, from.Add(offset).Clamp())
	note(w, Pushed{e, offset, to, length})
	w.warp(e, w.warpOf(s, e, to, stop))
	if action.Course != nil {
		e.startCourse(s, w.Tick, action.Kind, offset, to)
	}
	if length == 0 {
		e.book.sweptAt = 0
		w.place(e, to)
		w.endMotion(e, from)
		w.reportJump(e, OK)
		if action.Course != nil {
			w.followCourse(e, atOnce(from, e.Position), s.depth)
		}
		return
	}
	w.place(e, e.Position) // so that it counts as moved from its first tick
	e.Motion = Motion{From: e.Position, To: to, Start: w.Tick, End: w.Tick + length, Imposed: imposed && w.Rules.Format >= 2}
}

// travel returns how far toward a place a dash or knockback takes e.
func (w *World) travel(e *Entity, to Vec) Vec {
	end, _ := w.travelOn(w.TerrainFor(e), e, e.Position, to)
	return end
}

func (w *World) travelOn(t *rules.Terrain, e *Entity, from, to Vec) (Vec, space.Stop) {
	if w.HasMotor(e) {
		return move.Travel(from, to, w.Radius(e), t), space.Stop{}
	}
	return t.Dash(from, to, w.Radius(e))
}

// MotionAt returns where e's motion has it in the next tick, which is given.
func (w *World) MotionAt(e *Entity, tick Tick) Vec {
	m := &e.Motion
	if !w.HasMotor(e) {
		return w.Scenery.Along(m.From, m.To, int64(tick-m.Start), int64(m.End-m.Start))
	}
	at := space.Lerp(m.From, m.To, int64(tick-m.Start), int64(m.End-m.Start))
	if tick < m.End {
		return move.Along(e.Position, at, w.Scenery)
	}
	return at
}

func (w *World) runMotion(e *Entity) {
	m := e.Motion
	if m.End == 0 || w.Tick <= m.Start || w.isAhead(e) {
		return
	}
	if w.mode == Authority {
		e.Private.MovedAt = w.Tick // nobody walks during a motion
	}
	if air := &e.Private.Air; air.Since != 0 {
		air.Since++ // nor falls
	}
	e.book.sweptFrom, e.book.sweptAt = e.Position, w.Tick
	w.place(e, w.MotionAt(e, w.Tick))
	w.longestSweep = max(w.longestSweep, e.book.sweptFrom.Dist(e.Position))
	if w.Tick >= m.End {
		e.Motion = Motion{}
		w.endMotion(e, m.From)
	}
}

// PositionBefore returns where a motion took e from in this tick, or else where it is.
func (w *World) PositionBefore(e *Entity) Vec {
	if e.book.sweptAt == w.Tick {
		return e.book.sweptFrom
	}
	return e.Position
}

// followSource keeps the origin of a scope's actions on its source, which an earlier action may have moved.
func (s *scope) followSource(t *rules.Terrain) {
	if s.object != nil || s.anchored || s.source == nil || s.source.Position == s.origin {
		return
	}
	moved := s.source.Position.Sub(s.origin)
	aimsAtPlace := s.aimed && s.aim != s.origin
	s.origin = s.source.Position
	switch toAim := s.aim.Sub(s.origin); {
	case !aimsAtPlace:
		s.aim = s.aim.Add(moved).Clamp()
	case !toAim.Flat().IsZero():
		s.dir = t.Heading(s.origin, s.aim)
	}
}

// DashComing reports whether an ability of e's that dashes is running or waits to run.
func (w *World) DashComing(e *Entity) bool {
	p := &e.Private
	dashes := func(id rules.AbilityID) bool { return w.Rules.Abilities[id].Dashes }
	return p.BufferedUntil != 0 && dashes(p.Buffered.Ability) ||
		slices.ContainsFunc(p.Queue, func(r Request) bool { return dashes(r.Ability) }) ||
		slices.ContainsFunc(e.Running, func(run Running) bool { return dashes(run.Ability) })
}

// carryAim moves the point that a dash was aimed at along with its caster, if that was moved before its owner heard.
// Otherwise the dash would lead back to where it was taken from.
func (w *World) carryAim(e *Entity, r *Request) {
	def := &w.Rules.Abilities[r.Ability]
	overtaken := r.Placed && r.Warps.Imposed() != e.Warps.Imposed()
	if overtaken && def.Dashes && def.Target.Kind == rules.TargetPoint {
		r.Target.Vec = r.Target.Vec.Add(e.Position.Sub(r.Pose.Position)).Clamp()
		r.Pose.Position, r.Warps = e.Position, e.Warps // it may yet wait, and be overtaken again
	}
}

// Dashes and knockbacks are aimed level. The terrain gives them their height.

func (w *World) dash(s *scope, action *rules.Action, x *rules.Extent, e *Entity) {
	offset := along(space.Rotate(s.dir.Flat(), action.Yaw), x.Distance)
	if s.aimed && action.Yaw == 0 && x.Distance > 0 {
		offset = s.aim.Sub(e.Position).Flat()
		if offset.Len() > x.Distance {
			offset = offset.WithLen(x.Distance)
		}
	}
	w.push(s, action, e, offset, x.Duration)
}

func (w *World) knockBack(s *scope, action *rules.Action, x *rules.Extent, e *Entity) {
	away := e.Position.Sub(w.pushedFrom(s, action, x, e)).Flat()
	// A pull stops at what pulls.
	distance := max(x.Distance, away.Len().Neg())
	if away.IsZero() {
		away = s.dir.Flat()
	}
	w.push(s, action, e, along(away, distance), x.Duration)
}

// pushedFrom returns what a knockback pushes e away from, or pulls it to. For the one whom a shot has hit, that is
// the shooter: the shot itself is at its skin, and may be to any side.
func (w *World) pushedFrom(s *scope, action *rules.Action, x *rules.Extent, e *Entity) Vec {
	o := s.object
	byProjectile := o != nil && !w.Rules.Objects[o.Def].Area
	onVictim := action.To == rules.ToTarget && !action.AtAim && e != s.source
	switch {
	case !byProjectile || !onVictim:
		return s.center(action)
	case x.Distance < 0 && s.source != nil && !s.source.Dead:
		return s.source.Position
	}
	return o.Origin
}

func along(dir Vec, distance Value) Vec {
	if distance < 0 {
		dir = Vec{}.Sub(dir)
	}
	return dir.WithLen(distance.Abs())
}
