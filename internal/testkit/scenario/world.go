package scenario

import (
	"fmt"

	"github.com/gasmirror/gasmirror/gas"
)

// The commands here are the server's inputs. They run in its next tick.

func (r *runner) claim(name string) error {
	if r.entities[name] != 0 {
		return fmt.Errorf("the name %q is taken", name)
	}
	return nil
}

func (r *runner) entity(name string) (gas.EntityID, error) {
	if id := r.entities[name]; id != 0 {
		return id, nil
	}
	return 0, fmt.Errorf("there is no entity %q", name)
}

func (r *runner) spawn(a arguments) (err error) {
	name, unit := a.words[0], a.words[1]
	if err = r.claim(name); err == nil {
		r.entities[name], err = r.sim.World().Spawn(gas.Spawn{Unit: unit, Position: a.point})
	}
	return err
}

func (r *runner) despawn(a arguments) error { return r.sim.World().Despawn(a.entities[0]) }

func (r *runner) apply(a arguments) error {
	target, source := a.entities[0], a.entities[len(a.entities)-1]
	return r.sim.World().Apply(gas.Application{Effect: a.words[1], Target: target, Source: source})
}

func (r *runner) remove(a arguments) error {
	return r.sim.World().RemoveEffect(a.entities[0], a.words[1])
}

func (r *runner) grant(a arguments) error { return r.sim.World().Grant(a.entities[0], a.words[1], 1) }

func (r *runner) activate(a arguments) error {
	_, err := r.sim.World().Activate(a.entities[0], a.words[1], a.target)
	return err
}

func (r *runner) teleport(a arguments) error {
	return r.sim.World().Teleport(a.entities[0], a.point, gas.Vec{})
}
