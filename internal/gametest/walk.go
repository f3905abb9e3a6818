package gametest

import (
	"cmp"
	"fmt"
	"time"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/client"
	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
)

const (
	// nearEnough is how close to a point a body counts as being at it.
	nearEnough = attributes.One / 10
	// freeSpeed is that of a walk in a game with no speedAttribute.
	freeSpeed = 5 * attributes.One
	// standstill is how long a walker may stand, beyond its round trip, before its walk counts as over.
	standstill = 500 * time.Millisecond
)

func (r *runner) move(a arguments) error {
	r.finishesOnArrival(a.client)
	return a.client.Move(a.point, gas.Vec{})
}

func (r *runner) walk(a arguments) error {
	e, absent := r.present(a.entities[0])
	goal, err := r.place(a.words[1])
	if err = cmp.Or(absent, err); err != nil {
		return err
	}
	p, still := a.client, standstill
	switch {
	case p == nil && !e.HasMotor():
		return fmt.Errorf(`%s cannot walk, since %s has no "movement: server"; teleport puts it anywhere`, a.words[0], e.Unit())
	case p == nil:
		err = r.world.GoTo(e.ID(), goal)
	case e.HasMotor():
		err = p.WalkTo(goal)
	case !r.game.reportsMoves(e.Unit()):
		return fmt.Errorf(`%s cannot walk, since %s has neither "movement: server" nor a prefab with a transform that its client moves`, a.words[0], e.Unit())
	default:
		p.route, err = findRoute(p.Client, goal)
	}
	if p != nil {
		still += p.seat.Wire().RoundTrip
	}
	stood, stoodAt := e.Position(), r.net.Now()
	r.finished = func() bool {
		if e.Position() != stood {
			stood, stoodAt = e.Position(), r.net.Now()
		}
		walking := e.Walking() || p != nil && len(p.route) > 0
		arrived := !walking && level(goal.Sub(stood)).Len() <= nearEnough/10
		return arrived || r.net.Now()-stoodAt >= still
	}
	return err
}

func (r *runner) halt(a arguments) error {
	if a.client == nil {
		return r.world.Halt(a.entities[0])
	}
	a.client.route = nil
	r.finishesOnArrival(a.client)
	if a.client.Self().HasMotor() {
		return a.client.Halt()
	}
	return nil
}

// route is what is left of the walk of a player that its own client moves.
type route []gas.Waypoint

func findRoute(c *client.Client, goal gas.Vec) (route, error) {
	paths, err := c.View().Paths(c.Self().Unit())
	if err != nil {
		return nil, err
	}
	return paths.Find(c.Self().Position(), goal).Waypoints, nil
}

// follow takes one frame's step, as a game's own controller would.
func (w *route) follow(c *client.Client, elapsed time.Duration) error {
	self := c.Self()
	if !self.Exists() || self.Dead() {
		*w = nil
	}
	if len(*w) == 0 || self.Motion().End != 0 || c.Reconnecting() {
		return nil
	}
	way := (*w)[0].Position.Sub(self.Position())
	speed := self.Speed()
	if (*rules.Sealed)(c.View().Rules()).Client().Speed == rules.None {
		speed = freeSpeed
	}
	step := speed * attributes.Value(elapsed/time.Microsecond) / attributes.Value(time.Second/time.Microsecond)
	if way.Len() > step {
		return c.Move(self.Position().Add(way.WithLen(step)), level(way))
	}
	*w = (*w)[1:]
	return c.Move(self.Position().Add(way), level(way))
}
