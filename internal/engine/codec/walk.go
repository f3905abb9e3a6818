package codec

import (
	"github.com/gasmirror/gasmirror/internal/engine/bin"
	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/engine/move"
)

func (c *Codec) direction(d *move.Direction) {
	raw := [...]byte{byte(d.X), byte(d.Z)}
	c.Raw(raw[:])
	if c.Reading() {
		*d = move.Direction{X: int8(raw[0]), Z: int8(raw[1])}
	}
}

// walkPart codes the parts of a patch that only an entity with a motor has.
func (c *Codec) walkPart(e *core.Entity, part int) {
	if !c.World.HasMotor(e) {
		c.Failf("entity %d has no motor", e.ID)
		return
	}
	switch walk := &e.Walk; part {
	case partDirection:
		c.direction(&walk.Direction)
	case partLook:
		c.direction(&walk.Look)
	case partSteered:
		bin.Uint(&c.Coder, &e.Steered)
	case partPath:
		hasLinks := walk.Crossing || move.HasLinks(walk.Path)
		c.Flags(&hasLinks, &walk.Crossing, &walk.Secret, &walk.Short)
		if walk.Secret {
			c.direction(&walk.Bearing)
		} else if c.Reading() {
			walk.Bearing = move.Direction{}
		}
		if walk.Short {
			c.vec(&walk.Goal)
		} else if c.Reading() {
			walk.Goal = core.Vec{}
		}
		c.waypoints(&walk.Path, hasLinks)
		if walk.Crossing && (len(walk.Path) == 0 || !walk.Path[0].Link) {
			c.Failf("entity %d is on a link that its path lacks", e.ID)
		}
	}
}

// waypoints codes each by its offset from the one before.
func (c *Codec) waypoints(path *[]move.Waypoint, hasLinks bool) {
	var last core.Vec
	for i := range bin.List(&c.Coder, path, move.MaxPath) {
		point := (*path)[i]
		offset := point.At.Sub(last)
		c.Value(&offset.X)
		c.Value(&offset.Y)
		c.Value(&offset.Z)
		point.At, point.Link = last.Add(offset), point.Link && hasLinks
		if hasLinks {
			c.Flags(&point.Link)
		}
		if !point.At.Valid() {
			c.Fail(core.ErrOutOfBounds)
		}
		if c.Reading() {
			(*path)[i] = point
		}
		last = point.At
	}
}

func (c *Codec) route(path *[]move.Waypoint) {
	hasLinks := move.HasLinks(*path)
	c.Flags(&hasLinks)
	c.waypoints(path, hasLinks)
}

func (c *Codec) trip(p *core.Private) {
	c.Flags(&p.Unrouted)
	bin.Range(&c.Coder, &p.Trip.Stage, core.NoTrip, core.CutOff)
	if p.Trip.Stage != core.NoTrip {
		c.vec(&p.Trip.Destination)
	} else if c.Reading() {
		p.Trip = core.Trip{}
	}
}

// MotorInput codes what a body is told.
func (c *Codec) MotorInput(in *move.Input) {
	if c.Reading() {
		*in = move.Input{}
	}
	walks, looks, goes, halts := !in.Direction.IsZero(), !in.Look.IsZero(), in.Order == move.GoTo, in.Order == move.Halt
	c.Flags(&walks, &looks, &goes, &halts)
	if walks {
		c.direction(&in.Direction)
	}
	if looks {
		c.direction(&in.Look)
	}
	switch {
	case goes && halts:
		c.Failf("an input has two orders")
	case goes:
		in.Order = move.GoTo
		c.vec(&in.Destination)
	case halts:
		in.Order = move.Halt
	}
}

func (c *Codec) steering(s *core.Steering) {
	bin.Uint(&c.Coder, &s.Seq)
	c.Flags(&s.Early)
	c.MotorInput(&s.Input)
}

// Steer is one of a client's inputs to a motor.
type Steer struct {
	move.Input
	Seq  uint32
	Tick core.Tick // whose step it is for
}

// MaxSteers bounds an entity's inputs in one message.
const MaxSteers = 8

// Steers codes an entity's inputs, whose numbers and ticks both ascend.
func (c *Codec) Steers(id *core.EntityID, list *[]Steer) {
	c.ID(id)
	var last Steer
	for i := range bin.List(&c.Coder, list, MaxSteers) {
		s := &(*list)[i]
		bin.Range(&c.Coder, &s.Seq, last.Seq+1, 1<<31)
		bin.Range(&c.Coder, &s.Tick, last.Tick+1, MaxTick)
		c.MotorInput(&s.Input)
		last = *s
	}
}

// AddSteer appends an input to a list, in place of those that were for its tick or a later one. Both ends do so.
func AddSteer(list []Steer, s Steer) []Steer {
	for n := len(list); n > 0 && list[n-1].Tick >= s.Tick; n-- {
		s.Input = list[n-1].Then(s.Input)
		list = list[:n-1]
	}
	return append(list, s)
}
