package trial

import (
	"math"
	"slices"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/gas/ruleset"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
	"github.com/gasmirror/gasmirror/internal/engine/space"
	"github.com/gasmirror/gasmirror/internal/testkit/sim/randomgame"
)

// terrain measures in floats, and so shares no geometry with the engine.
type terrain struct {
	ground attributes.Value
	walls  []space.Wall
}

func terrainOf(text randomgame.Game, game *ruleset.Game, loaded ...string) terrain {
	var t terrain
	var grounds []attributes.Value
	for i, scene := range game.Scenes() {
		if !slices.Contains(loaded, scene.Name) {
			continue
		}
		t.walls = append(t.walls, (*rules.Sealed)(game.Rules).Full().Scenes[i].Walls...)
		written := text.Value("scenes", scene.Name, "ground")
		if i == 0 {
			written = text.Value("ground")
		}
		if height, given := written.(float64); given {
			grounds = append(grounds, attributes.Value(math.Round(height*attributes.Scale)))
			continue
		}
		for _, start := range scene.Starts {
			grounds = append(grounds, start.Position.Y)
		}
	}
	if len(grounds) > 0 {
		t.ground = slices.Min(grounds)
	}
	return t
}

// carries reports whether a body is near enough to the ground or a wall to be standing on it.
func (t terrain) carries(at gas.Vec, radius attributes.Value) bool {
	reach := stepHeight + rounding
	for i := range t.walls {
		if x, y, z := offset(&t.walls[i], at); distanceTo(&t.walls[i], x, y, z) <= radius.Float64()+reach {
			return true
		}
	}
	return (at.Y - t.ground).Float64() <= reach
}

// point takes a place whose height counts from the ground.
func (t terrain) point(place gas.Vec) gas.Vec { return place.Add(gas.Vec{Y: t.ground}) }

// The figures of docs/rules.md. A step or slope is underfoot, and so stops only a body's middle.
const (
	sunk        = 0.02 // every wall, below where it is described
	stepHeight  = 0.3
	leastSlopeY = 0.49 // of the normal: 60 degrees, with room for rounding
)

// depth returns how far a body reaches into a wall. It is negative if the body is clear of all.
func (t terrain) depth(at gas.Vec, radius attributes.Value) float64 {
	const lift = 0.001
	deepest := math.Inf(-1)
	for i := range t.walls {
		wall := &t.walls[i]
		x, y, z := offset(wall, at)
		gap := distanceTo(wall, x, y, z)
		slope := (distanceTo(wall, x, y+lift, z) - gap) / lift
		if underfoot := halfHeight(wall) <= y+stepHeight+lift || slope >= leastSlopeY; underfoot {
			deepest = max(deepest, -gap)
		} else {
			deepest = max(deepest, radius.Float64()-gap)
		}
	}
	return deepest
}

func offset(wall *space.Wall, at gas.Vec) (x, y, z float64) {
	way := space.Vec(at).Sub(wall.Center)
	return way.X.Float64(), way.Y.Float64() + sunk, way.Z.Float64()
}

// distanceTo takes an offset from the wall's centre. It is negative inside the wall.
func distanceTo(wall *space.Wall, x, y, z float64) float64 {
	x, y, z = local(wall, x, y, z)
	halfX, halfY, halfZ, radius := measure(wall)
	x, y, z = math.Abs(x)-halfX, math.Abs(y)-halfY, math.Abs(z)-halfZ
	inside := min(max(x, y, z), 0)
	return math.Hypot(math.Hypot(max(x, 0), max(y, 0)), max(z, 0)) + inside - radius
}

func halfHeight(wall *space.Wall) float64 {
	x, y, z := local(wall, 0, 1, 0)
	halfX, halfY, halfZ, radius := measure(wall)
	return math.Abs(x)*halfX + math.Abs(y)*halfY + math.Abs(z)*halfZ + radius
}

// measure describes any wall as a box with a rounded skin.
func measure(wall *space.Wall) (halfX, halfY, halfZ, radius float64) {
	if wall.Kind == space.BoxWall {
		return wall.Size.X.Float64() / 2, wall.Size.Y.Float64() / 2, wall.Size.Z.Float64() / 2, 0
	}
	radius = wall.Radius.Float64()
	return 0, max(wall.Height.Float64()/2-radius, 0), 0, radius
}

// local undoes the wall's rotation, which Unity makes about z, then x, then y.
func local(wall *space.Wall, x, y, z float64) (float64, float64, float64) {
	z, x = unturn(z, x, wall.Rotation.Y)
	y, z = unturn(y, z, wall.Rotation.X)
	x, y = unturn(x, y, wall.Rotation.Z)
	return x, y, z
}

// unturn takes back a turn from a plane's first axis toward its second.
func unturn(a, b float64, degrees attributes.Value) (float64, float64) {
	sin, cos := math.Sincos(degrees.Float64() * math.Pi / 180)
	return a*cos + b*sin, b*cos - a*sin
}

func levelDistance(a, b gas.Vec) float64 {
	return math.Hypot((a.X - b.X).Float64(), (a.Z - b.Z).Float64())
}
