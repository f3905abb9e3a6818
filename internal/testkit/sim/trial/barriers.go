package trial

import (
	"math"
	"slices"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
	"github.com/gasmirror/gasmirror/internal/engine/space"
	"github.com/gasmirror/gasmirror/internal/testkit/sim/randomgame"
)

// barrier is the wall of an entity or an area, placed by this package's own geometry.
type barrier struct {
	space.Wall
	entity gas.EntityID
}

// findBarriers applies docs/walls.md to the server's world, and holds IsWall to that.
func (r *run) findBarriers() (barriers []barrier) {
	tables, view := r.engine().Rules, r.world().View()
	for e := range view.Entities() {
		def := tables.Units[tables.UnitByName[e.Unit()]].Barrier
		stands := def != nil && meets(e, tables, &def.Require)
		if stands != e.IsWall() {
			r.failf(OutOfWalls, "at tick %d IsWall is %v for entity %d", view.Tick(), e.IsWall(), e.ID())
		}
		if stands {
			barriers = append(barriers, barrier{carriedTo(def.Wall, e.Position(), e.Facing()), e.ID()})
		}
	}
	for o := range view.Objects() {
		def := tables.Objects[slices.IndexFunc(tables.Objects, func(def rules.Object) bool { return def.Name == o.Name })].Barrier
		if def != nil {
			barriers = append(barriers, barrier{Wall: carriedTo(def.Wall, o.Position, o.Facing)})
		}
	}
	return barriers
}

func meets(e gas.AbilitySystemComponent, tables *rules.Rules, q *rules.Requirement) bool {
	has := func(tag rules.TagID) bool { return e.HasTag(tables.Tags[tag].Name) }
	lacks := func(tag rules.TagID) bool { return !has(tag) }
	alive := !e.Dead() || slices.Contains(q.All, rules.TagDead)
	return alive && !slices.ContainsFunc(q.All, lacks) && !slices.ContainsFunc(q.Not, has)
}

func carriedTo(wall space.Wall, position, facing gas.Vec) space.Wall {
	yaw := fromFloat(math.Atan2(facing.X.Float64(), facing.Z.Float64()) * 180 / math.Pi)
	z, x := unturn(wall.Center.Z.Float64(), wall.Center.X.Float64(), -yaw)
	wall.Center = space.Vec(position).Add(space.Vec{X: fromFloat(x), Y: wall.Center.Y, Z: fromFloat(z)})
	wall.Rotation.Y += yaw
	return wall
}

func fromFloat(f float64) attributes.Value { return attributes.Value(math.Round(f * attributes.Scale)) }

// terrainFor returns the terrain with the barriers that are not an entity's own.
// A motor keeps to a ground mesh, even through a barrier that it could step onto.
func (r *run) terrainFor(id gas.EntityID) terrain {
	t := r.terrain
	t.walls = slices.Clone(t.walls)
	body := r.world().Entity(id)
	onMesh := body.HasMotor() && r.Game.HasLevel()
	for _, b := range r.barriers {
		rise := (b.Center.Y - body.Position().Y).Float64() + halfHeight(&b.Wall)
		if wadesThrough := onMesh && rise <= stepHeight+sunk; b.entity != id && !wadesThrough {
			t.walls = append(t.walls, b.Wall)
		}
	}
	return t
}

// isFixed reports whether e is a wall that is never put out of another.
func (r *run) isFixed(e gas.AbilitySystemComponent) bool {
	hasSpeed := r.Game.Value("speedAttribute") != nil && e.HasAttribute("Speed")
	return r.Game.Value("units", e.Unit(), "wall") != nil && !hasSpeed
}

// isHemmedIn reports whether e is in barriers alone, and each way out of them comes near another wall or the floor's edge.
func (r *run) isHemmedIn(e gas.AbilitySystemComponent) bool {
	const bearings, stride, margin = 16, attributes.One / 10, 0.3
	var around terrain
	others := terrain{walls: slices.Clone(r.terrain.walls)}
	for _, b := range r.barriers {
		switch alone := (terrain{walls: []space.Wall{b.Wall}}); {
		case b.entity == e.ID():
		case alone.depth(e.Position(), e.Radius()) > rounding: // one that it only touches is in its way
			around.walls = append(around.walls, b.Wall)
		default:
			others.walls = append(others.walls, b.Wall)
		}
	}
	leadsOut := func(way gas.Vec) bool {
		for at := e.Position(); others.depth(at, e.Radius()) < -margin && r.hasFloorAt(at); at = at.Add(way) {
			if around.depth(at, e.Radius()) < -margin {
				return true
			}
		}
		return false
	}
	for bearing := range attributes.Value(bearings) {
		if leadsOut(gas.Vec(space.Heading(bearing * 360 * attributes.One / bearings).WithLen(stride))) {
			return false
		}
	}
	return r.terrain.depth(e.Position(), e.Radius()) <= rounding
}

func (r *run) hasFloorAt(at gas.Vec) bool {
	nearItsHeight := func(height float64) bool { return math.Abs(height-at.Y.Float64()) < 1 }
	return !r.Game.HasLevel() || slices.ContainsFunc(randomgame.Floors(at.X.Float64(), at.Z.Float64(), 0), nearItsHeight)
}
