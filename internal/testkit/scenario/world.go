package scenario

import (
	"cmp"
	"fmt"
	"strings"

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

func onEntity(run func(r *runner, id gas.EntityID, args []string) error) func(*runner, []string) error {
	return func(r *runner, args []string) error {
		id, err := r.entity(args[0])
		if err != nil {
			return err
		}
		return run(r, id, args[1:])
	}
}

// target reads entities, or a pair that serves as both point and direction.
func (r *runner) target(args []string) (t gas.Target, err error) {
	for _, arg := range args {
		if strings.Contains(arg, ",") {
			t.Point, err = parsePoint(arg)
			t.Direction = t.Point
		} else {
			var id gas.EntityID
			id, err = r.entity(arg)
			t.Entities = append(t.Entities, id)
		}
		if err != nil {
			return t, err
		}
	}
	return t, nil
}

func (r *runner) spawn(args []string) error {
	point, err := parsePoint(args[2])
	if err = cmp.Or(err, r.claim(args[0])); err == nil {
		r.entities[args[0]], err = r.sim.World().Spawn(gas.Spawn{Unit: args[1], Position: point})
	}
	return err
}

func (r *runner) despawn(id gas.EntityID, _ []string) error { return r.sim.World().Despawn(id) }

func (r *runner) apply(id gas.EntityID, args []string) (err error) {
	a := gas.Application{Effect: args[0], Target: id, Source: id}
	if len(args) > 1 {
		if a.Source, err = r.entity(args[1]); err != nil {
			return err
		}
	}
	return r.sim.World().Apply(a)
}

func (r *runner) remove(id gas.EntityID, args []string) error {
	return r.sim.World().RemoveEffect(id, args[0])
}

func (r *runner) grant(id gas.EntityID, args []string) error {
	return r.sim.World().Grant(id, args[0], 1)
}

func (r *runner) activate(id gas.EntityID, args []string) error {
	target, err := r.target(args[1:])
	if err == nil {
		_, err = r.sim.World().Activate(id, args[0], target)
	}
	return err
}

func (r *runner) teleport(id gas.EntityID, args []string) error {
	point, err := parsePoint(args[0])
	if err != nil {
		return err
	}
	return r.sim.World().Teleport(id, point, gas.Vec{})
}
