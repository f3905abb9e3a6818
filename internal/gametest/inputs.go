package gametest

import (
	"cmp"
	"fmt"
	"strconv"

	"github.com/gasmirror/gasmirror/gas"
)

// The commands here are the server's inputs. They run in its next tick.

func (r *runner) spawn(a arguments) error {
	name := a.words[0]
	if err := r.claim(name); err != nil {
		return err
	}
	id, err := r.world.Spawn(gas.Spawn{Unit: a.word("UNIT"), Team: a.word("team"), Position: a.point, Facing: a.facingFrom(a.point)})
	r.entities[name] = id
	return err
}

// facingFrom returns the direction to the place of the option facing, or zero without it.
func (a *arguments) facingFrom(position gas.Vec) gas.Vec {
	place, given := a.places["facing"]
	if !given {
		return gas.Vec{}
	}
	return level(place.Sub(position))
}

func level(v gas.Vec) gas.Vec { return gas.Vec{X: v.X, Z: v.Z} }

func (r *runner) despawn(a arguments) error { return r.world.Despawn(a.entities[0]) }

func (r *runner) set(a arguments) error {
	id, attribute := a.entities[0], a.words[1]
	if e := r.world.Entity(id); e.Exists() && !e.HasAttribute(attribute) {
		return fmt.Errorf("the unit %s has no %s", e.Unit(), attribute)
	}
	return r.world.SetBase(id, attribute, a.number)
}

func (r *runner) apply(a arguments) error {
	target, source := a.entities[0], a.entities[len(a.entities)-1]
	return r.world.Apply(gas.Application{Effect: a.words[1], Target: target, Source: source})
}

func (r *runner) remove(a arguments) error { return r.world.RemoveEffect(a.entities[0], a.words[1]) }

func (r *runner) grant(a arguments) error {
	level, _ := strconv.Atoi(cmp.Or(a.word("COUNT"), "1")) // the parser has seen it
	return r.world.Grant(a.entities[0], a.words[1], level)
}

func (r *runner) signal(a arguments) error {
	var source gas.EntityID
	if a.word("from") != "" {
		source = a.entities[1]
	}
	return r.world.Signal(a.entities[0], a.words[1], source, a.number)
}

func (r *runner) teleport(a arguments) error {
	place, err := r.place(a.words[1])
	if err != nil {
		return err
	}
	return r.world.Teleport(a.entities[0], place, a.facingFrom(place))
}

func (r *runner) face(a arguments) error {
	e, absent := r.present(a.entities[0])
	place, err := r.place(a.words[1])
	if err = cmp.Or(absent, err); err != nil {
		return err
	}
	return r.world.Teleport(e.ID(), e.Position(), level(place.Sub(e.Position())))
}
