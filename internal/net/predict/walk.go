package predict

import (
	"fmt"
	"slices"

	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/engine/codec"
	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/engine/move"
)

// Walk has an owned entity with a motor walk in a direction, until the next call. A length under 1 walks more slowly,
// and any but zero ends a walk to a destination. A zero facing faces the way that it walks.
func (p *Predictor) Walk(entity gas.EntityID, direction, facing gas.Vec) error {
	d, err := p.driverOf(entity, core.Pose{Position: core.Vec(direction), Facing: core.Vec(facing)})
	if err != nil {
		return err
	}
	d.facing = core.Vec(facing).Flat().Unit()
	held, look := move.DirectionOf(core.Vec(direction)), move.DirectionOf(d.facing)
	if held == d.held && look == d.look {
		return nil
	}
	before, onPath := p.ownPose(d), p.hasPath(d)
	d.look = look
	d.hold(held, p.frameStart()) // as a frame's input is for the time since the last
	p.steer(d, move.Keep, core.Vec{})
	if onPath {
		p.smooth(entity, before.Position, p.ownPose(d).Position)
	}
	return nil
}

// WalkTo has an owned entity with a motor walk to a place. The view heads straight there until the server has found the way.
func (p *Predictor) WalkTo(entity gas.EntityID, destination gas.Vec) error {
	return p.order(entity, move.GoTo, core.Vec(destination))
}

// Halt ends what Walk or WalkTo began.
func (p *Predictor) Halt(entity gas.EntityID) error { return p.order(entity, move.Halt, core.Vec{}) }

func (p *Predictor) order(entity core.EntityID, order move.Order, destination core.Vec) error {
	d, err := p.driverOf(entity, core.Pose{Position: destination})
	if err != nil {
		return err
	}
	walk := p.nextWalk(d)
	idle := !walk.Going() && !walk.Short
	settled := walk.BoundFor(destination) || idle && p.standsAt(entity, destination)
	if order == move.GoTo && settled && d.held.IsZero() || order == move.Halt && idle {
		return nil
	}
	before := p.ownPose(d)
	d.release()
	p.steer(d, order, destination)
	p.smooth(entity, before.Position, p.ownPose(d).Position)
	return nil
}

func (p *Predictor) standsAt(entity core.EntityID, destination core.Vec) bool {
	e := p.view.Entity(entity)
	return e.Motion.End == 0 && move.IsAt(e.Position, destination, p.view.Scenery)
}

// driverOf checks a call and its vectors, and returns the driver as of the view's tick.
func (p *Predictor) driverOf(entity core.EntityID, vectors core.Pose) (*driver, error) {
	if err := vectors.Check(); err != nil {
		return nil, err
	}
	if p.away {
		return nil, gas.Disconnected
	}
	p.refresh()
	e, err := p.owned(entity)
	if err != nil {
		return nil, err
	}
	if !p.view.HasMotor(e) {
		return nil, fmt.Errorf(`the server does not move a %s: give the unit "movement: server", or use Move`, p.rules.Units[e.Unit].Name)
	}
	return p.drive(e), nil
}

// drive returns e's driver, or a new one, as of the view's tick.
func (p *Predictor) drive(e *core.Entity) *driver {
	p.lastSteer = max(p.lastSteer, e.Steered)
	d := p.driver(e.ID)
	if d == nil {
		d = &driver{entity: e.ID}
		p.drivers = append(p.drivers, d)
	}
	d.begin(p.view.Tick)
	return d
}

// reassert says again what the player holds, if the server has had every input and yet has another direction.
// It stops a motor whose owner cannot see it, and an input from before that may come after.
func (p *Predictor) reassert() {
	if !p.rules.HasMotor || p.away {
		return
	}
	for _, e := range p.confirmed.Entities {
		if !e.Owned || e.Steered == 0 {
			continue
		}
		if d := p.drive(e); len(d.pending) == 0 && d.held != e.Walk.Direction {
			p.steer(d, move.Keep, core.Vec{})
		}
	}
}

func (p *Predictor) driver(entity core.EntityID) *driver {
	if i := slices.IndexFunc(p.drivers, func(d *driver) bool { return d.entity == entity }); i >= 0 {
		return p.drivers[i]
	}
	return nil
}

// steer makes the input of the next step, and of those after it if that one is a mean.
func (p *Predictor) steer(d *driver, order move.Order, destination core.Vec) {
	add := func(tick core.Tick, in move.Input) {
		p.lastSteer++
		d.add(codec.Steer{Input: in, Seq: p.lastSteer, Tick: tick})
	}
	mean := d.mean(wholeTick)
	add(d.tick+1, move.Input{Direction: mean, Look: d.look, Order: order, Destination: destination})
	if mean != d.held {
		add(d.tick+2, move.Input{Direction: d.held, Look: d.look})
	}
}

// nextWalk returns the walk of the next step. It is valid until the next call.
func (p *Predictor) nextWalk(d *driver) *move.Walk {
	walk := &p.scratch
	walk.CopyFrom(&p.view.Entity(d.entity).Walk)
	for _, s := range d.due(p.view.Tick + 1) {
		walk.Steer(s.Input)
	}
	return walk
}

func (p *Predictor) hasPath(d *driver) bool { return len(p.nextWalk(d).Path) > 0 }

// queueSteering gives the view the inputs of its next step.
func (p *Predictor) queueSteering() {
	for _, d := range p.drivers {
		due := d.due(p.view.Tick + 1)
		for _, s := range due {
			p.view.Queue(&core.Input{Kind: core.InputSteer, Subject: d.entity, Steering: core.Steering{Input: s.Input, Seq: s.Seq}})
		}
		d.applied += len(due)
	}
}

// acknowledge drops the inputs that the confirmed state has had, and the drivers of entities that are no longer the player's.
func (p *Predictor) acknowledge() {
	p.drivers = slices.DeleteFunc(p.drivers, func(d *driver) bool {
		e := p.confirmed.Entity(d.entity)
		if e == nil || !e.Owned {
			return true
		}
		d.acknowledge(e.Steered)
		if late := len(d.pending) > 0 && d.pending[0].Tick <= p.confirmed.Tick; late && !p.disabled {
			p.clock.steerByInput(d.pending[0].Tick, p.view.Tick)
		}
		return false
	})
}

// releaseAll stops every motor, as the server does when a connection is lost.
func (p *Predictor) releaseAll() {
	for _, d := range p.drivers {
		d.begin(p.view.Tick)
		d.release()
		p.steer(d, move.Halt, core.Vec{})
	}
}

// slipDrivers has what the player holds take effect in the next step, after the view has gone back in time.
func (p *Predictor) slipDrivers() {
	for _, d := range p.drivers {
		d.begin(p.view.Tick)
		p.steer(d, move.Keep, core.Vec{})
	}
}

// steersAhead reports whether the view rests on inputs that the server has not acknowledged.
func (p *Predictor) steersAhead() bool {
	return slices.ContainsFunc(p.drivers, func(d *driver) bool { return len(d.pending) > 0 })
}
