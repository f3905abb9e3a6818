package navmesh_test

import (
	"flag"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/internal/engine/level"
	"github.com/gasmirror/gasmirror/internal/engine/move"
	"github.com/gasmirror/gasmirror/internal/engine/nav/navmesh"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
	"github.com/gasmirror/gasmirror/internal/engine/space"
	"github.com/gasmirror/gasmirror/internal/testkit/meshes"
)

var (
	meshDir  = flag.String("meshes", "", "a folder of OBJ grounds to use in place of the tests' own")
	pairs    = flag.Int("pairs", 100, "random pairs of points for each ground")
	measured = flag.Int("measured", 10, "how many of those are compared with the shortest way")
)

const (
	one    = attributes.One
	radius = one / 2
)

type namedGround struct {
	name string
	obj  meshes.OBJ
}

func grounds(t testing.TB) (all []namedGround) {
	if *meshDir == "" {
		return []namedGround{
			{"yard", meshes.Yard()}, {"storeys", meshes.Storeys()}, {"islands", meshes.Islands()}, {"terrain", meshes.Terrain(1, 24, 0.2)},
		}
	}
	files := meshes.InFolder(t, *meshDir)
	require.NotEmpty(t, files, "no OBJ file in %s", *meshDir)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		all = append(all, namedGround{name, files[name]})
	}
	return all
}

func randomPoint(rng *rand.Rand, ground *level.Ground) (level.PolygonID, space.Vec) {
	id := level.PolygonID(rng.IntN(ground.Len()))
	p := ground.Polygon(id)
	i := 2 + rng.IntN(len(p)-2)
	at := space.Lerp(p[0], space.Lerp(p[i-1], p[i], rng.Int64N(1000), 1000), 1+rng.Int64N(999), 1000)
	return id, p.Closest(at)
}

// walk runs the motor along a path at a random speed, and says why it did not get to its end in time.
func walk(rng *rand.Rand, t *rules.Terrain, from space.Vec, path []move.Waypoint) error {
	body, w := move.Body{Position: from, Radius: radius}, move.Walk{Path: slices.Clone(path)}
	step := one/10 + attributes.Value(rng.Int64N(int64(one/3)))
	for range int(1.05*lengthOf(from, path)/step.Float64()) + len(path) + 3 {
		move.Step(&body, &w, step, t)
	}
	if len(w.Path) > 0 {
		return fmt.Errorf("at %v, in steps of %v, it has yet to reach %v, waypoint %d of %v", body.Position, step, w.Path[0].At, len(path)-len(w.Path), path)
	}
	return nil
}

func lengthOf(from space.Vec, path []move.Waypoint) (length float64) {
	for _, point := range path {
		if point.Link {
			length += from.Dist(point.At).Float64()
		} else {
			length += flat(from, point.At)
		}
		from = point.At
	}
	return length
}

// trial searches, walks and measures paths on one map.
type trial struct {
	t         *testing.T
	rng       *rand.Rand
	terrain   *rules.Terrain
	m         *navmesh.Map
	reference *reference
	search    navmesh.Search

	tried, connected int
	ratios           []float64
}

func newTrial(t *testing.T, rng *rand.Rand, terrain *rules.Terrain, m *navmesh.Map) *trial {
	return &trial{t: t, rng: rng, terrain: terrain, m: m, reference: newReference(terrain, radius)}
}

func (tr *trial) try(from, to space.Vec, measure bool) (reaches bool) {
	path := tr.search.Find(tr.m, from, to)
	assert.NoError(tr.t, walk(tr.rng, tr.terrain, from, path.Waypoints), "from %v to %v", from, to)
	assert.Equal(tr.t, path.Reaches, tr.m.Reachable(from, to))
	if tr.tried++; !path.Reaches {
		return false
	}
	tr.connected++
	assert.Less(tr.t, path.Waypoints[len(path.Waypoints)-1].At.Dist(to), level.Step, "from %v to %v", from, to)
	if length := lengthOf(from, path.Waypoints); measure && length > 0 {
		shortest, found := tr.reference.shortest(from, to)
		if assert.True(tr.t, found, "the reference finds no way from %v to %v", from, to) {
			tr.ratios = append(tr.ratios, length/shortest)
		}
	}
	return true
}

func requireShort(t *testing.T, tried, connected int, ratios []float64) {
	require.NotEmpty(t, ratios)
	slices.Sort(ratios)
	over := func(share float64) float64 { return 100 * (ratios[int(share*float64(len(ratios)-1))] - 1) }
	t.Logf("%d of %d pairs are connected; %d paths are longer than the shortest by %.2f%% at the median, %.2f%% at the 95th percentile and %.2f%% at most",
		connected, tried, len(ratios), over(0.5), over(0.95), over(1))
	require.Less(t, over(0.5), 5.0)
}

func TestTheMotorWalksShortPathsBetweenConnectedPoints(t *testing.T) {
	for _, g := range grounds(t) {
		t.Run(g.name, func(t *testing.T) {
			rng, terrain := rand.New(rand.NewPCG(1, 2)), &rules.Terrain{Mesh: g.obj.Ground()}
			tr := newTrial(t, rng, terrain, navmesh.New(terrain, radius))
			for range *pairs {
				start, from := randomPoint(rng, terrain.Mesh)
				end, to := randomPoint(rng, terrain.Mesh)
				reaches := tr.try(from, to, len(tr.ratios) < *measured)
				assert.True(t, reaches || !connects(terrain.Mesh, start, end), "no path from %v to %v", from, to)
			}
			requireShort(t, tr.tried, tr.connected, tr.ratios)
		})
	}
}

// randomWalls are within reach of the origin. Half are on a grid, where edges coincide.
func randomWalls(rng *rand.Rand, count int, reach float64) *space.Walls {
	var walls []space.Wall
	for range count {
		onGrid := rng.IntN(2) == 0
		number := func(low, high float64) float64 {
			if n := low + rng.Float64()*(high-low); !onGrid {
				return n
			}
			return math.Ceil(low + rng.Float64()*(high-low))
		}
		w := space.Wall{Center: meshes.At(number(-reach, reach), 1, number(-reach, reach)), Size: meshes.At(number(0.1, 14), 12, number(0.1, 2))}
		w.Rotation = meshes.At(0, 90*number(0, 4), 0)
		switch rng.IntN(8) {
		case 0:
			w.Kind, w.Radius = space.SphereWall, meshes.At(number(1, 3), 0, 0).X
		case 1:
			w.Kind, w.Radius, w.Height, w.Rotation.X = space.CapsuleWall, one, 6*one, 70*one
		}
		walls = append(walls, w)
	}
	return space.NewWalls(walls)
}

func TestTheMotorWalksShortPathsRoundWallsAndDoors(t *testing.T) {
	const reach, pairsPerGame = 20, 50
	var tried, connected int
	var ratios []float64
	games := max(*pairs/pairsPerGame, 4)
	for seed := range uint64(games) {
		rng := rand.New(rand.NewPCG(seed, 3))
		scenery := rules.Terrain{Obstacles: randomWalls(rng, 5+rng.IntN(35), reach)}
		if seed%4 == 3 {
			scenery.Mesh = meshes.Yard().Ground()
		}
		doors, terrain := randomWalls(rng, 1+rng.IntN(10), reach), scenery
		terrain.Obstacles = space.Join(scenery.Obstacles, doors)
		tr := newTrial(t, rng, &terrain, navmesh.New(&scenery, radius).With(doors, nil))
		// A gap that is only just wide enough may count as closed.
		wide := newReference(&terrain, radius+one/20)
		place := func() space.Vec {
			for {
				if at, ok := wide.ground(meshes.At(reach*(2*rng.Float64()-1), 0, reach*(2*rng.Float64()-1))); ok && wide.sees(at, at) {
					return at
				}
			}
		}
		for refusals := 0; tr.tried < pairsPerGame; {
			from, to := place(), place()
			if tr.try(from, to, len(tr.ratios)*games < *measured) {
				continue
			}
			if refusals++; refusals == 1 {
				_, found := wide.shortest(from, to)
				assert.False(t, found, "seed %d: no path from %v to %v", seed, from, to)
			}
		}
		tried, connected, ratios = tried+tr.tried, connected+tr.connected, append(ratios, tr.ratios...)
	}
	requireShort(t, tried, connected, ratios)
}
