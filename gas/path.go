package gas

import (
	"cmp"
	"fmt"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/engine/move"
	"github.com/gasmirror/gasmirror/internal/engine/nav"
	"github.com/gasmirror/gasmirror/internal/engine/space"
)

// GoTo has an entity walk to a destination, round whatever is in the way. An [Arrived] event follows, or [Stranded] if
// it can get no nearer. An NPC stops beside the destination if another body stands there.
//
// It may be called in every tick: a destination that has only drifted is taken up to a second later.
// It does nothing to the dead, and fails unless the entity's unit has `movement: server`.
func (w *World) GoTo(id EntityID, destination Vec) error {
	pose := core.Pose{Position: space.Vec(destination)}
	err := cmp.Or(w.checkMotor(id), pose.Check())
	if err == nil {
		nav.Of(w.engine()).GoTo(id, pose.Position)
	}
	return err
}

// Halt ends a walk to a destination, with no event. An entity on a link gets to the link's end first.
func (w *World) Halt(id EntityID) error {
	err := w.checkMotor(id)
	if err == nil {
		nav.Of(w.engine()).Halt(id)
	}
	return err
}

func (w *World) checkMotor(id EntityID) error {
	if err := w.checkBetweenSteps(); err != nil {
		return err
	}
	engine := w.engine()
	unit, exists := engine.ExpectedUnit(id)
	switch {
	case !exists:
		return errNoEntity(id)
	case !engine.Rules.Units[unit].Motor:
		return fmt.Errorf("entity %d cannot be told to walk: its unit, %s, needs `movement: server`", id, engine.Rules.Units[unit].Name)
	}
	return nil
}

// Waypoint is a corner of a path.
type Waypoint struct {
	Position Vec
	// Link says that the way to it leaves the ground, as a jump or a ladder does.
	Link bool
}

func appendWaypoints(dst []Waypoint, path []move.Waypoint) []Waypoint {
	for _, point := range path {
		dst = append(dst, Waypoint{Position: Vec(point.At), Link: point.Link})
	}
	return dst
}

// Destination returns where the entity has been told to go, until it arrives or is stopped. A stranded one keeps it.
// A client knows only the end of the entity's path, and gets that.
func (c AbilitySystemComponent) Destination() (destination Vec, ok bool) {
	switch _, e := core.Handle(c).Open(); {
	case e == nil:
	case e.Private.Trip.Stage != core.NoTrip:
		return Vec(e.Private.Trip.Destination), true
	case len(e.Walk.Path) > 0:
		return Vec(e.Walk.Path[len(e.Walk.Path)-1].At), true
	}
	return Vec{}, false
}

// AppendPath appends the waypoints that the entity has yet to reach. It has none while it waits for another to move on.
func (c AbilitySystemComponent) AppendPath(dst []Waypoint) []Waypoint {
	return appendWaypoints(dst, read(c, func(_ *core.World, e *core.Entity) []move.Waypoint { return e.Walk.Path }))
}

// Paths answers where a unit can walk. It follows its [View] as doors move and scenes change, and belongs to the same
// goroutine. On a client, it knows only the doors that the client is sent. An extension must not use it.
type Paths struct {
	view   *View
	radius attributes.Value
}

// Paths returns those of a unit, whose radius decides which gaps it fits through. It need not have `movement: server`.
func (v *View) Paths(unit string) (Paths, error) {
	tables := v.engine().Rules
	id, err := core.Lookup(tables.UnitByName, "unit", unit)
	if err != nil {
		return Paths{}, err
	}
	return Paths{view: v, radius: tables.Units[id].Radius}, nil
}

// Nearest returns the nearest point where the unit can stand. It fails only if walls cover all the ground.
func (p Paths) Nearest(to Vec) (point Vec, ok bool) {
	nearest, ok := nav.Of(p.view.engine()).Map(p.radius).Nearest(space.Vec(to).Clamp())
	return Vec(nearest), ok
}

// Reachable reports whether [Paths.Find] would reach the destination. It needs no search, whatever the answer.
func (p Paths) Reachable(from, to Vec) bool {
	return nav.Of(p.view.engine()).Map(p.radius).Reachable(space.Vec(from).Clamp(), space.Vec(to).Clamp())
}

// Path is a way along the ground.
type Path struct {
	// Waypoints leaves out the start.
	Waypoints []Waypoint
	// Reaches is false if the destination is cut off, in a wall or beside the ground. The path then ends as near as it can.
	Reaches bool
}

// Find returns a short path from the nearest point to from. It searches to the end at once, outside a tick's budget.
func (p Paths) Find(from, to Vec) Path {
	found := nav.Of(p.view.engine()).Find(p.radius, space.Vec(from).Clamp(), space.Vec(to).Clamp())
	return Path{Waypoints: appendWaypoints(nil, found.Waypoints), Reaches: found.Reaches}
}
