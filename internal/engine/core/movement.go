package core

import (
	"slices"

	"github.com/gasmirror/gasmirror/internal/engine/rules"
	"github.com/gasmirror/gasmirror/internal/engine/space"
)

// maxRewindDistance bounds how far from its present place a target can be hit.
const maxRewindDistance = 8 * one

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
func (w *World) warp(e *Entity) {
	if w.mode == Authority {
		w.forfeit(e)
	}
	e.Warps++
	e.Motion = Motion{}
	e.Private.Trail = e.Private.Trail[:0]
	w.mark(e)
}

func (w *World) teleport(e *Entity, pose Pose) {
	w.warp(e)
	w.place(e, pose.Position)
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
func (w *World) push(e *Entity, offset Vec, length Tick) {
	if e.Dead || offset.IsZero() {
		return
	}
	to := w.Rules.Space.Reach(e.Position, e.Position.Add(offset).Clamp(), w.Rules.Units[e.Unit].Radius)
	if w.Tracer != nil {
		w.Tracer.Note(w, Pushed{e, offset, to, length})
	}
	if length == 0 {
		w.teleport(e, Pose{Position: to})
		return
	}
	w.warp(e)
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
	if w.Tick >= m.End {
		e.Motion = Motion{}
		w.place(e, m.To)
		return
	}
	w.place(e, space.Lerp(m.From, m.To, int64(w.Tick-m.Start), int64(m.End-m.Start)))
}

// Dashes and knockbacks keep to the level that they start on.

func (w *World) dash(s *scope, action *rules.Action, e *Entity) {
	dir, distance := s.dir.Flat(), action.Distance
	if path := s.aim.Sub(e.Position).Flat(); s.aimed && action.Yaw == 0 && distance > 0 {
		dir, distance = path, min(distance, path.Len())
	}
	w.push(e, along(space.Rotate(dir, action.Yaw), distance), action.Duration)
}

func (w *World) knockBack(s *scope, action *rules.Action, e *Entity) {
	away := e.Position.Sub(s.center(action)).Flat()
	// A pull stops at what pulls.
	distance := max(action.Distance, away.Len().Neg())
	if away.IsZero() {
		away = s.dir.Flat()
	}
	w.push(e, along(away, distance), action.Duration)
}

func along(dir Vec, distance Value) Vec {
	if distance < 0 {
		dir = Vec{}.Sub(dir)
	}
	return dir.WithLen(distance.Abs())
}
