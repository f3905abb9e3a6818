package core

import (
	"slices"

	"github.com/gasmirror/gasmirror/internal/engine/move"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
)

// An entity with a motor takes one step at the start of each tick. The step follows from its own state and the
// scenery, so clients and baselines derive it, and a walker counts as changed only when something else has a say.

// deriveEvery bounds the steps that a baseline has to catch up on at once.
const deriveEvery = 256

// Steering is an input to an entity's motor.
type Steering struct {
	move.Input
	// Seq numbers a client's inputs. The server's own have 0, and give only an order.
	Seq uint32
	// Early says that it is for the next tick's step. It is taken at the end of this tick, so that clients hear in time to derive that.
	Early bool
}

// HasMotor reports whether the server moves e, by its steering.
func (w *World) HasMotor(e *Entity) bool { return w.Rules.Units[e.Unit].Motor }

// walks reports whether e's next step may change it.
func (w *World) walks(e *Entity) bool {
	if !w.HasMotor(e) || e.Dead || w.mode == Predict && !e.Owned {
		return false
	}
	look := e.Walk.Look
	return e.Walk.Going() || !look.IsZero() && look.Unit() != e.Facing
}

// InsertAhead is Insert for an entity as of a tick that the world has yet to reach. Its motor waits until then.
func (w *World) InsertAhead(e *Entity, tick Tick) {
	w.Insert(e)
	e.book.asOf = tick
}

// AsOf returns the tick that InsertAhead was given, or 0.
func (e *Entity) AsOf() Tick { return e.book.asOf }

func (w *World) isAhead(e *Entity) bool { return w.Tick <= e.book.asOf && w.HasMotor(e) }

// noteWalker adds e to w.Walkers if it walks.
func (w *World) noteWalker(e *Entity) {
	if !e.book.walking && w.walks(e) {
		e.book.walking = true
		i, _ := slices.BinarySearchFunc(w.Walkers, e, byID)
		w.Walkers = slices.Insert(w.Walkers, i, e)
	}
}

func (w *World) forgetWalker(e *Entity) {
	if i, listed := slices.BinarySearchFunc(w.Walkers, e, byID); listed {
		w.Walkers = slices.Delete(w.Walkers, i, i+1)
	}
}

func (w *World) runWalkers() {
	w.Walkers = slices.DeleteFunc(w.Walkers, func(e *Entity) bool {
		e.book.walking = w.walks(e)
		return !e.book.walking
	})
	// What a step cancels can add to the list.
	w.due = append(w.due[:0], w.Walkers...)
	for _, e := range w.due {
		if w.drives(e) {
			w.cancelByMoving(e)
		}
		w.stride(e)
	}
}

// stride takes e's step of this tick.
func (w *World) stride(e *Entity) {
	if e.Motion.End != 0 || e.Dead || w.isAhead(e) {
		return
	}
	terrain := w.derivedTerrain(e)
	body := move.Body{Position: e.Position, Facing: e.Facing, Radius: w.Radius(e)}
	waypoints, bearing := len(e.Walk.Path), e.Walk.Bearing
	metObstacle := move.Step(&body, &e.Walk, w.StepLength(e), terrain)
	if body.Position != e.Position || body.Facing != e.Facing {
		w.leaveFootprint(e, body.Position)
		w.shift(e, body.Position)
		e.Facing = body.Facing
	}
	if w.mode != Authority {
		return
	}
	arrived := waypoints > 0 && len(e.Walk.Path) == 0
	if arrived {
		e.Private.Unrouted = false
		w.reachEnd(e)
	}
	mayBeUnderived := metObstacle && terrain != w.Scenery
	keptBearing := len(e.Walk.Path) == waypoints && e.Walk.Bearing == bearing && !bearing.IsZero()
	turnedInSecret := e.Walk.Secret && max(waypoints, len(e.Walk.Path)) > 0 && !keptBearing
	if arrived || mayBeUnderived || turnedInSecret || (w.Tick+Tick(e.ID))%deriveEvery == 0 {
		w.mark(e)
	}
	if mayBeUnderived {
		w.letOut(e)
	}
}

// StepLength returns how far e's motor can take it in a tick.
func (w *World) StepLength(e *Entity) Value {
	speed := w.Speed(e)
	for i := range e.Running {
		if run := &e.Running[i]; !run.Gone {
			speed = speed.Mul(one - w.Rules.Abilities[run.Ability].SpeedLoss)
		}
	}
	return speed.Div(Value(w.Rules.TickRate) * one)
}

// cancelByMoving spares what began in the last tick, whose step may be the rest of a walk that its player has just ended.
func (w *World) cancelByMoving(e *Entity) {
	if !e.Walk.Going() || e.Walk.Crossing || w.Speed(e) == 0 {
		return
	}
	for i := range e.Running {
		run := &e.Running[i]
		if run.Gone || !w.Rules.Abilities[run.Ability].CancelOnMove || w.PhaseOf(run).Recovers || run.Start >= w.Tick-1 {
			continue
		}
		w.begin(Mix(causeWalk, uint64(e.ID), run.Seq), Activation{e.ID, run.Seq})
		w.assure()
		leave := enterSpan(w, Walking{})
		w.end(e, i, Cancelled)
		leave()
		w.finish()
	}
}

// haltFor drops e's path as it starts an ability that a step would cancel.
func (w *World) haltFor(e *Entity, def *rules.Ability) {
	if !def.CancelOnMove {
		return
	}
	w.endTrip(e)
	if len(e.Walk.Path) > 0 || e.Walk.Short {
		w.setPath(e, nil)
	}
}

// runSteering takes the queued inputs of motors, for this tick's step or else for the next.
func (w *World) runSteering(early bool) {
	if !w.Rules.HasMotor {
		return
	}
	for i := range w.Inputs {
		in := &w.Inputs[i]
		e := w.byID[in.Subject]
		switch {
		case e == nil || !w.HasMotor(e):
		case in.Kind == InputSteer && in.Steering.Early == early:
			w.steerMotor(e, &in.Steering)
		case in.Kind == InputRoute && !early && !e.Dead:
			w.takeRoute(e, in)
		}
	}
}

func (w *World) steerMotor(e *Entity, in *Steering) {
	order := in.Order
	if in.Seq == 0 {
		e.Walk.Obey(order, in.Destination)
	} else {
		order = e.Walk.Steer(in.Input)
		e.Steered = in.Seq
	}
	switch order {
	case move.GoTo:
		w.startTrip(e, in.Destination)
	case move.Halt:
		w.endTrip(e)
	}
	if e.Dead {
		w.dropPath(e)
	}
	w.mark(e)
	w.noteWalker(e)
}

func (w *World) setPath(e *Entity, path []move.Waypoint) {
	e.Walk.Follow(path...)
	e.Private.Unrouted = false
	w.mark(e)
	w.noteWalker(e)
}

// releaseMotor forgets the steering of an owner that has lost e.
func (w *World) releaseMotor(e *Entity) {
	if e.Steered != 0 {
		w.steerMotor(e, &Steering{Input: move.Input{Order: move.Halt}, Seq: e.Steered})
		e.Steered = 0
	}
}

// fitMotor puts e back on the ground, and out of obstacles, after a change of scenes.
func (w *World) fitMotor(e *Entity) {
	isFree := func(at Vec) bool { return w.freePlace(e, at) == at }
	var fits bool
	switch {
	case e.Walk.Crossing:
		fits = isFree(e.Walk.Path[0].At)
	case e.Motion.End != 0:
		fits = isFree(e.Position) && isFree(e.Motion.To) && w.travel(e, e.Motion.To).Dist(e.Motion.To) <= stillMargin
	default:
		fits = isFree(e.Position)
	}
	if !fits {
		defer w.resumeTrip(e, e.Private.Trip)
		w.teleport(e, Pose{Position: e.Position})
	}
}

func (w *World) dropPath(e *Entity) {
	e.Walk.Clear()
	w.endTrip(e)
}

// leavePath keeps only the destination of an entity that is being pushed off its way, and takes it off any link.
func (w *World) leavePath(e *Entity) {
	defer w.resumeTrip(e, e.Private.Trip)
	path := e.Walk.Path
	if len(path) == 0 {
		e.Walk.Clear()
		return
	}
	last := path[len(path)-1]
	onLastLink := e.Walk.Crossing && len(path) == 1
	w.dismount(e)
	if !onLastLink {
		e.Walk.Follow(move.Waypoint{At: last.At})
		e.Private.Unrouted = true
	}
}

// dismount drops e's path, and puts it on the nearest ground if it is on a link.
func (w *World) dismount(e *Entity) {
	if e.Walk.Crossing {
		w.place(e, move.Place(e.Position, w.Radius(e), w.TerrainFor(e)))
	}
	w.dropPath(e)
}
