package navmesh_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/internal/engine/level"
	"github.com/gasmirror/gasmirror/internal/engine/move"
	"github.com/gasmirror/gasmirror/internal/engine/nav/navmesh"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
	"github.com/gasmirror/gasmirror/internal/engine/space"
	"github.com/gasmirror/gasmirror/internal/testkit/meshes"
)

func mapOf(ground meshes.OBJ) *navmesh.Map {
	return navmesh.New(&rules.Terrain{Mesh: ground.Ground()}, radius)
}

func box(center, size space.Vec) *space.Walls {
	return space.NewWalls([]space.Wall{{Center: center, Size: size}})
}

func TestTheGroundsOfScenesJoinWhereTheyMeet(t *testing.T) {
	for name, second := range map[string]meshes.OBJ{
		"edge to edge":     meshes.Floor(10, 6, 14, 30, 0),
		"across a crack":   meshes.Floor(10.005, 6, 14, 30, 0),
		"up a step":        meshes.Floor(10, 6, 14, 30, 0.3),
		"one over both":    meshes.Floor(8, 6, 14, 30, 0),
		"one right across": meshes.Floor(4, -20, 6, 30, 0),
	} {
		t.Run(name, func(t *testing.T) {
			rng := rand.New(rand.NewPCG(1, 2))
			terrain := &rules.Terrain{Mesh: level.Join(meshes.Floor(0, 0, 10, 10, 0).Ground(), second.Ground())}
			tr := newTrial(t, rng, terrain, navmesh.New(terrain, radius))
			for range 50 {
				_, from := randomPoint(rng, terrain.Mesh)
				_, to := randomPoint(rng, terrain.Mesh)
				require.True(t, tr.try(from, to, false))
			}
		})
	}
}

func TestAWallStopsOnlyItsOwnFloor(t *testing.T) {
	m := mapOf(meshes.Storeys()).With(box(meshes.At(5, 5, 5), meshes.At(1, 2, 12)), nil)
	require.True(t, m.Reachable(meshes.At(8, 0, 5), meshes.At(2, 0, 5)))
	require.False(t, m.Reachable(meshes.At(8, 4, 5), meshes.At(2, 4, 5)))
	require.True(t, m.Reachable(meshes.At(2, 0, 5), meshes.At(8, 4, 5)))
}

func TestAKerbAndALintelStopNobody(t *testing.T) {
	for _, height := range []float64{-0.3, 2.1} {
		m := mapOf(meshes.Floor(0, 0, 10, 10, 0)).With(box(meshes.At(5, height, 5), meshes.At(1, 1, 12)), nil)
		require.True(t, m.Reachable(meshes.At(8, 0, 5), meshes.At(2, 0, 5)))
	}
}

func TestAWallBarsALink(t *testing.T) {
	static, from, to := mapOf(meshes.Islands()), meshes.At(2, 0, 2), meshes.At(20, 0, 2)
	require.False(t, static.With(box(meshes.At(12.5, 0, 5), meshes.At(1, 4, 4)), nil).Reachable(from, to))

	beside := static.With(box(meshes.At(7, 0, 3), meshes.At(1, 4, 4)), nil)
	path := new(navmesh.Search).Find(beside, from, to)
	require.True(t, path.Reaches)
	require.True(t, move.HasLinks(path.Waypoints))
}

func TestAPathToWhatIsCutOffEndsAsNearAsItCan(t *testing.T) {
	path := new(navmesh.Search).Find(mapOf(meshes.Islands()), meshes.At(35, -3, 8), meshes.At(2, 0, 2))
	require.False(t, path.Reaches)
	require.Len(t, path.Waypoints, 1)
	require.Less(t, path.Waypoints[0].At.Dist(meshes.At(30, -3, 2)), one/100)
}

func TestAMapWithNoRoomHasNoPaths(t *testing.T) {
	m := mapOf(meshes.Floor(0, 0, 2, 2, 0)).With(box(meshes.At(1, 0, 1), meshes.At(4, 4, 4)), nil)
	_, found := m.Nearest(space.Vec{})
	require.False(t, found)
	require.Equal(t, navmesh.Path{}, new(navmesh.Search).Find(m, space.Vec{}, space.Vec{}))
}

func TestAPointOnTheGroundIsItsOwnNearest(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	var heights [13][13]float64
	for x := range heights {
		for z := range heights[x] {
			heights[x][z] = float64(rng.IntN(3)) * 4
		}
	}
	var saddles meshes.OBJ
	corner := func(x, z int) meshes.Point { return meshes.Point{float64(10 * x), heights[x][z], float64(10 * z)} }
	for x := range 12 {
		for z := range 12 {
			saddles += meshes.Face(corner(x, z), corner(x+1, z), corner(x+1, z+1)) + meshes.Face(corner(x, z), corner(x+1, z+1), corner(x, z+1))
		}
	}
	for _, g := range append(grounds(t), namedGround{"saddles", saddles}) {
		ground, m := g.obj.Ground(), mapOf(g.obj)
		for range 20 * *pairs {
			_, at := randomPoint(rng, ground)
			if nearest, _ := m.Nearest(at); nearest.Dist(at) > one/20 {
				t.Fatalf("%s: the nearest to %v is %v", g.name, at, nearest)
			}
		}
	}
}

func TestMoreTrianglesCostASearchLittle(t *testing.T) {
	obj := meshes.Terrain(1, 20, 0.2)
	ground := obj.Ground()
	stepsOn := func(m *navmesh.Map) (steps int) {
		rng := rand.New(rand.NewPCG(1, 2))
		var search navmesh.Search
		for range 100 {
			_, from := randomPoint(rng, ground)
			_, to := randomPoint(rng, ground)
			steps += search.Begin(m, from, to) + search.Run(math.MaxInt)
		}
		return steps
	}
	require.Less(t, stepsOn(mapOf(obj.Finer(3))), stepsOn(mapOf(obj))*5/4)
}
