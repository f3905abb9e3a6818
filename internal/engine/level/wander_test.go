package level_test

import (
	"flag"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/internal/engine/level"
	"github.com/gasmirror/gasmirror/internal/engine/move"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
	"github.com/gasmirror/gasmirror/internal/testkit/meshes"
)

var meshDir = flag.String("meshes", "", "a folder of OBJ grounds to test on, with a million steps each, in place of made-up ones")

// grounds returns the meshes to test on, by name.
func grounds(t testing.TB) map[string]meshes.OBJ {
	if *meshDir == "" {
		return map[string]meshes.OBJ{
			"yard": meshes.Yard(), "storeys": meshes.Storeys(), "terrain": meshes.Terrain(1, 20, 0.25), "tiles": meshes.Tiles(1, 8), "slivers": meshes.Slivers(60),
		}
	}
	found := meshes.InFolder(t, *meshDir)
	require.NotEmpty(t, found)
	return found
}

func TestNoBodyLeavesTheGroundOrSticks(t *testing.T) {
	steps := 8000
	if *meshDir != "" {
		steps = 1_000_000
	}
	for name, text := range grounds(t) {
		t.Run(name, func(t *testing.T) {
			w := wanderer{T: t, oracle: newOracle(text), terrain: rules.Terrain{Mesh: text.Ground()}, random: rand.New(rand.NewPCG(1, 2))}
			for w.steps < steps {
				w.wander()
			}
			t.Logf("%d triangles, %d polygons, %d steps, %d of them at an edge", len(w.triangles), w.terrain.Mesh.Len(), w.steps, w.atEdge)
			require.Positive(t, w.atEdge)
		})
	}
}

type wanderer struct {
	*testing.T
	*oracle
	terrain       rules.Terrain
	random        *rand.Rand
	steps, atEdge int
}

// wander starts at a corner, on an edge or inside a triangle, and walks a few straight legs.
func (w *wanderer) wander() {
	t := w.triangles[w.random.IntN(len(w.triangles))]
	start := t[0]
	for _, corner := range t[1 : 1+w.random.IntN(3)] {
		start = start.plus(corner.minus(start).times(w.random.Float64()))
	}
	at, found := w.terrain.Mesh.Nearest(start.vec(), attributes.One)
	if !found {
		require.Greater(w, t.slope(), 6.0, "no ground at %v", start)
		return
	}
	body := move.Body{Position: at}
	for range 8 {
		angle := w.random.Float64() * 2 * math.Pi
		if alongTileBorders := w.random.IntN(4) == 0; alongTileBorders {
			angle = float64(w.random.IntN(8)) * math.Pi / 4
		}
		distance := []float64{0.003, 0.03, 0.17, 0.17, 0.3, 1}[w.random.IntN(6)]
		for range w.random.IntN(30) {
			w.step(&body, move.DirectionOf(heading(angle, 2).vec()), distance)
		}
	}
}

func (w *wanderer) step(body *move.Body, direction move.Direction, distance float64) {
	before := body.Position
	move.Step(body, &move.Walk{Direction: direction}, meshes.At(distance, 0, 0).X, &w.terrain)
	w.steps++
	from, to := pointOf(before), pointOf(body.Position)
	angle := math.Atan2(float64(direction.X), float64(direction.Z))
	way, moved := heading(angle, distance), to.minus(from)
	check := func(ok bool, fault string) {
		if !ok {
			w.Fatalf("step %d, by %v from %v to %v: %s", w.steps, way.vec(), before, body.Position, fault)
		}
	}
	const rounding = 0.0003
	again, _ := w.terrain.Mesh.Nearest(body.Position, 0)
	_, stands := w.terrain.Mesh.Under(body.Position, 0, 0)
	check(w.onGround(to), "it left the ground")
	check(stands && again == body.Position, "the ground does not own its place")
	check(moved.flatLen() <= distance+rounding, "it went too far")
	check(math.Abs(moved.y) <= 2*stepHeight+2*distance || w.climbs(from, to), "it changed floors")
	if moved.minus(way).flatLen() <= rounding {
		return
	}
	w.atEdge++
	check(!w.walks(from, way, stepHeight-0.05), "it stopped short on open ground")
	if moved.flatLen() < distance/100 {
		for _, aside := range []float64{-1, 1} { // radians
			check(!w.walks(from, heading(angle+aside, distance), stepHeight-0.05), "it stuck where it could slide")
		}
	}
}

const stepHeight = float64(level.Step) / attributes.Scale

// Paths rely on this.
func TestEveryPortalCanBeWalked(t *testing.T) {
	for name, text := range grounds(t) {
		g, portals, shut := text.Ground(), 0, 0
		for id := range level.PolygonID(g.Len()) {
			for _, portal := range g.Portals(id) {
				portals++
				middle := pointOf(portal.Left).plus(pointOf(portal.Right)).times(0.5).vec()
				goal := centerOf(g.Polygon(portal.Neighbor))
				end, _ := g.Slide(middle, goal)
				if end.Flat() != goal.Flat() || (end.Y-goal.Y).Abs() > level.Step {
					shut++
					t.Errorf("%s: from %v, on a portal of %v, a body gets to %v and not to %v in %v", name, middle, g.Polygon(id), end, goal, g.Polygon(portal.Neighbor))
					require.Less(t, shut, 4)
				}
			}
		}
		require.Positive(t, portals, name)
	}
}

func centerOf(p level.Polygon) level.Vec {
	var sum point
	for _, corner := range p {
		sum = sum.plus(pointOf(corner))
	}
	return p.On(sum.times(1 / float64(len(p))).vec())
}
