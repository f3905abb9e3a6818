package core

import (
	"slices"

	"github.com/gasmirror/gasmirror/internal/engine/rules"
	"github.com/gasmirror/gasmirror/internal/engine/space"
)

// maxRewindDistance bounds how far from its present place a target can be hit.
const maxRewindDistance = 8 * one

// Warps sums up the jumps and motions that an entity has made: all its moves but walking.
//
// The low byte counts those that were done to it. The rest adds up a hash of each of its own, so that a blink that
// its owner predicted in vain is never taken for another move.
type Warps uint32

// imposedWarp is what a move that is not the entity's own doing adds.
const imposedWarp Warps = 1

// warpOf returns what a move of e's by an action adds.
func warpOf(s *scope, e *Entity) Warps {
	if s.key.Entity != e.ID {
		return imposedWarp
	}
	return Warps(s.key.Hash()|1) << 8
}

// imposed counts the moves that were not the entity's own doing.
func (n Warps) imposed() uint8 { return uint8(n) }

func (w *World) radius(e *Entity) Value { return w.Rules.Units[e.Unit].Radius }

func (w *World) place(e *Entity, at Vec) {
	e.Position = at.Clamp()
	if !e.Carried {
		w.mark(e)
	}
	if w.mode != Authority {
		return
	}
	w.grid.Move(e, e.book.cell, e.Position)
	if e.book.cell = e.Position; !e.book.moved {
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
	goal := pose.Position
	if free := w.Rules.Space.Free(goal, w.radius(e)); free.Dist(goal) <= w.radius(e) {
		goal = free
	}
	pose.Position, _ = w.Rules.Space.Slide(e.Position, goal, w.radius(e))
	w.walk(e, pose)
}

// walk moves e in a way that clients cannot foresee, so it leaves a trail to rewind along.
func (w *World) walk(e *Entity, pose Pose) {
	if e.Motion.End != 0 || e.Dead {
		return
	}
	if p := &e.Private; w.mode == Authority && pose.Position != e.Position {
		stale := 0
		for stale < len(p.Trail) && p.Trail[stale].Until <= w.Tick-w.Rules.MaxRewind {
			stale++
		}
		p.Trail = slices.Delete(p.Trail, 0, stale)
		if n := len(p.Trail); n == 0 || p.Trail[n-1].Until < w.Tick {
			p.Trail = append(p.Trail, Footprint{Until: w.Tick, Position: e.Position})
		}
	}
	w.place(e, pose.Position)
	e.face(pose.Facing)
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
	e.Private.Trail = e.Private.Trail[:0]
	w.mark(e)
}

func (w *World) teleport(e *Entity, pose Pose) {
	w.warp(e, imposedWarp)
	e.book.sweptAt = 0
	w.place(e, w.Rules.Space.Free(pose.Position, w.radius(e)))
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
func (w *World) push(s *scope, e *Entity, offset Vec, length Tick) {
	if e.Dead || offset.IsZero() {
		return
	}
	to := w.Rules.Space.Travel(e.Position, e.Position.Add(offset).Clamp(), w.radius(e))
	if w.Tracer != nil {
		w.Tracer.Note(w, Pushed{e, offset, to, length})
	}
	w.warp(e, warpOf(s, e))
	if length == 0 {
		e.book.sweptAt = 0
		w.place(e, to)
		w.reportJump(e, OK)
		return
	}
	w.place(e, e.Position) // so that it counts as moved from its first tick
	e.Motion = Motion{From: e.Position, To: to, Start: w.Tick, End: w.Tick + length}
}

func (w *World) runMotion(e *Entity) {
	m := e.Motion
	if m.End == 0 || w.Tick <= m.Start {
		return
	}
	if w.mode == Authority {
		e.Private.MovedAt = w.Tick // nobody walks during a motion
	}
	e.book.sweptFrom, e.book.sweptAt = e.Position, w.Tick
	w.place(e, space.Lerp(m.From, m.To, int64(w.Tick-m.Start), int64(m.End-m.Start)))
	w.longestSweep = max(w.longestSweep, e.book.sweptFrom.Dist(e.Position))
	if w.Tick >= m.End {
		e.Motion = Motion{}
	}
}

// positionBefore returns where a motion took e from in this tick, or else where it is.
func (w *World) positionBefore(e *Entity) Vec {
	if e.book.sweptAt == w.Tick {
		return e.book.sweptFrom
	}
	return e.Position
}

// followSource keeps the origin of a scope's actions on its source, which an earlier action may have moved.
func (s *scope) followSource() {
	if s.object != nil || s.source == nil || s.source.Position == s.origin {
		return
	}
	moved := s.source.Position.Sub(s.origin)
	aimsAtPlace := s.aimed && s.aim != s.origin
	s.origin = s.source.Position
	switch toAim := s.aim.Sub(s.origin); {
	case !aimsAtPlace:
		s.aim = s.aim.Add(moved).Clamp()
	case !toAim.Flat().IsZero():
		s.dir = toAim.Unit()
	}
}

// carryAim moves the point that a dash was aimed at along with its caster, if that was moved before its owner heard.
// Otherwise the dash would lead back to where it was taken from.
func (w *World) carryAim(e *Entity, r *Request) {
	def := &w.Rules.Abilities[r.Ability]
	overtaken := r.Placed && r.Warps.imposed() != e.Warps.imposed()
	if overtaken && def.Dashes && def.Target.Kind == rules.TargetPoint {
		r.Target.Vec = r.Target.Vec.Add(e.Position.Sub(r.Pose.Position)).Clamp()
	}
}

// Dashes and knockbacks keep to the level that they start on.

func (w *World) dash(s *scope, action *rules.Action, e *Entity) {
	offset := along(space.Rotate(s.dir.Flat(), action.Yaw), action.Distance)
	if s.aimed && action.Yaw == 0 && action.Distance > 0 {
		if offset = s.aim.Sub(e.Position).Flat(); offset.Len() > action.Distance {
			offset = offset.WithLen(action.Distance)
		}
	}
	w.push(s, e, offset, action.Duration)
}

func (w *World) knockBack(s *scope, action *rules.Action, e *Entity) {
	away := e.Position.Sub(s.center(action)).Flat()
	// A pull stops at what pulls.
	distance := max(action.Distance, away.Len().Neg())
	if away.IsZero() {
		away = s.dir.Flat()
	}
	w.push(s, e, along(away, distance), action.Duration)
}

func along(dir Vec, distance Value) Vec {
	if distance < 0 {
		dir = Vec{}.Sub(dir)
	}
	return dir.WithLen(distance.Abs())
}
