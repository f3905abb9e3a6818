package trial

import (
	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/gas"
)

// rounding covers a transform's precision.
const rounding = 0.03

func (r *run) radius(e gas.AbilitySystemComponent) attributes.Value {
	tables := r.engine().Rules
	return tables.Units[tables.UnitByName[e.Unit()]].Radius
}

// checkBodies looks at every entity on the server.
func (r *run) checkBodies() {
	for e := range r.world().View().Entities() {
		at := e.Position()
		r.Judged[OnGround]++
		if depth := (r.terrain.ground - at.Y).Float64(); depth > rounding {
			r.failf(OnGround, "at tick %d entity %d is at %v, %.2f under it", r.world().Tick(), e.ID(), at, depth)
		}
		if len(r.terrain.walls) == 0 {
			continue
		}
		r.Judged[OutOfWalls]++
		if depth := r.terrain.depth(at, r.radius(e)); depth > rounding {
			r.failf(OutOfWalls, "at tick %d entity %d is at %v, %.2f into one", r.world().Tick(), e.ID(), at, depth)
		}
	}
}
