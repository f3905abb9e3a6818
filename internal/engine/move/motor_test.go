package move_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/internal/engine/move"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
	"github.com/gasmirror/gasmirror/internal/engine/space"
	"github.com/gasmirror/gasmirror/internal/testkit/meshes"
)

const (
	radius = attributes.One / 2
	stride = attributes.One / 5
)

var at = meshes.At

func flat(walls ...space.Wall) *rules.Terrain {
	index := space.NewWalls(walls)
	return &rules.Terrain{Walls: index, Obstacles: index}
}

func on(ground meshes.OBJ, walls ...space.Wall) *rules.Terrain {
	t := flat(walls...)
	t.Mesh = ground.Ground()
	return t
}

func box(center, size space.Vec) space.Wall { return space.Wall{Center: center, Size: size} }

func toward(x, z float64) *move.Walk { return &move.Walk{Direction: move.DirectionOf(at(x, 0, z))} }

func walk(t *rules.Terrain, from space.Vec, w *move.Walk, steps int) space.Vec {
	body := move.Body{Position: from, Radius: radius}
	for range steps {
		move.Step(&body, w, stride, t)
	}
	return body.Position
}

func assertNear(t *testing.T, want, got space.Vec, why ...any) {
	t.Helper()
	if want.Dist(got) > attributes.One/50 {
		assert.Equal(t, want, got, why...)
	}
}

func TestAStickSetsTheSpeedUpToFull(t *testing.T) {
	assertNear(t, at(2, 0, 0), walk(flat(), space.Vec{}, toward(1, 0), 10))
	assertNear(t, at(1, 0, 0), walk(flat(), space.Vec{}, toward(0.5, 0), 10))
	assertNear(t, at(math.Sqrt2, 0, math.Sqrt2), walk(flat(), space.Vec{}, toward(9, 9), 10))
	assertNear(t, at(10*math.Sqrt2, 0, 10*math.Sqrt2), walk(flat(), space.Vec{}, toward(0.7071, 0.7071), 100))
}

func TestABodySlidesAlongAWallAndStopsInACorner(t *testing.T) {
	corner := flat(box(at(2, 0, 0), at(0.02, 4, 20)), box(at(0, 0, 6), at(20, 4, 2)))
	assertNear(t, at(1.49, 0, 2*math.Sqrt2), walk(corner, space.Vec{}, toward(1, 1), 20))
	assertNear(t, at(1.49, 0, 4.5), walk(corner, space.Vec{}, toward(1, 1), 100))
}

func TestOnFlatGroundABodyStepsOntoKerbsAndPassesUnderBeams(t *testing.T) {
	assertNear(t, at(2, 0.25, 0), walk(flat(box(at(2, 0, 0), at(2, 0.5, 9))), space.Vec{}, toward(1, 0), 10))
	assertNear(t, at(4, 0, 0), walk(flat(box(at(2, 2, 0), at(1, 0.5, 9))), space.Vec{}, toward(1, 0), 20))
	assertNear(t, at(1, 0, 0), walk(flat(box(at(2, 1, 0), at(1, 0.5, 9))), space.Vec{}, toward(1, 0), 20))
}

func TestTrianglesStopABodyOnFlatGround(t *testing.T) {
	solids := space.NewMesh(meshes.Level("", meshes.Wall(2, -9, 2, 9, 0, 3)).Solids())
	terrain := &rules.Terrain{Walls: solids, Obstacles: solids}
	assertNear(t, at(1.5, 0, 0), walk(terrain, space.Vec{}, toward(1, 0), 30))
	assertNear(t, at(1.5, 0, 0), move.Travel(space.Vec{}, at(9, 0, 0), radius, terrain))
}

func TestAPathLeadsUpARampToTheFloorAbove(t *testing.T) {
	w := &move.Walk{Path: []move.Waypoint{{At: at(10, 0, 4)}, {At: at(20, 2, 4)}, {At: at(20, 2, 6)}, {At: at(10, 4, 6)}, {At: at(5, 4, 5)}}}
	assert.Equal(t, at(5, 4, 5), walk(on(meshes.Storeys()), at(5, 0, 5), w, 162), "32.2 units, with no time lost at a corner")
	assert.False(t, w.Going())

	w.Obey(move.GoTo, at(5, 0, 5))
	walk(on(meshes.Storeys()), at(5, 4, 5), w, 10)
	assert.True(t, w.Going(), "a place on another floor is not reached from above")
}

func TestASecretPathIsWalkedAsQuicklyByFewBearings(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 100 {
		to := at(random.Float64()*60-30, 0, random.Float64()*60-30)
		w, body := &move.Walk{}, move.Body{Radius: radius}
		w.Steer(move.Input{Order: move.GoTo, Destination: to})
		bearings, steps := map[move.Direction]bool{}, 0
		for ; w.Going() && steps < 1000; steps++ {
			move.Step(&body, w, stride, flat())
			bearings[w.Bearing] = true
		}
		require.Equal(t, to, body.Position)
		require.LessOrEqual(t, steps, int(to.Len()/stride)+2)
		require.LessOrEqual(t, len(bearings), 7)
	}
}

func TestADirectionTakesALinkThatLeadsItsWay(t *testing.T) {
	islands := on(meshes.Islands())
	assertNear(t, at(40, -3, 5), walk(islands, at(5, 0, 5), toward(1, 0), 300))
	assertNear(t, at(10, 0, 8), walk(islands, at(5, 0, 8), toward(1, 0), 300), "too far from it")
	assertNear(t, at(30, -3, 5), walk(islands, at(35, -3, 5), toward(-1, 0), 300), "it leads one way")

	gated := on(meshes.Islands(), box(at(12.5, 0, 5), at(0.2, 6, 6)))
	assertNear(t, at(10, 0, 5), walk(gated, at(5, 0, 5), toward(1, 0), 300), "a gate stands across it")
}

func TestALinkIsFinishedWhateverTheBodyIsTold(t *testing.T) {
	islands, w := on(meshes.Islands()), toward(1, 0)
	midway := walk(islands, at(8, 0, 5), w, 20)
	require.True(t, w.Crossing)
	w.Steer(move.Input{Order: move.Halt})
	assert.Equal(t, at(16, 0, 5), walk(islands, midway, w, 100))
}

func TestADashFollowsTheSlopeAndEndsAtAnEdgeOrObstacle(t *testing.T) {
	assertNear(t, at(15, 1, 2), move.Travel(at(5, 0, 2), at(15, 0, 2), radius, on(meshes.Storeys())))
	assertNear(t, at(10, 0, 5), move.Travel(at(5, 0, 5), at(22, 0, 5), radius, on(meshes.Storeys())))
	door := on(meshes.Storeys(), box(at(15, 1, 2), at(0.02, 3, 4)))
	assertNear(t, at(14.49, 0.898, 2), move.Travel(at(5, 0, 2), at(22, 0, 2), radius, door))
}

func TestAPlaceIsOnTheGroundAndOutOfWalls(t *testing.T) {
	assertNear(t, at(5, 4, 5), move.Place(at(5, 3, 5), radius, on(meshes.Storeys())))
	assertNear(t, at(0, 0, 1.5), move.Place(at(0, 7, 0.2), radius, flat(box(space.Vec{}, at(9, 4, 2)))))
}

func TestOneInputDoesWhatTwoWould(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	input := func() move.Input {
		return move.Input{
			Direction: move.Direction{X: int8(random.IntN(2))}, Order: move.Order(random.IntN(3)), Destination: at(float64(10*random.IntN(9)), 0, 0),
		}
	}
	for range 500 {
		first, second := input(), input()
		both, merged := move.Walk{Path: []move.Waypoint{{At: at(0, 0, 9)}}}, move.Walk{Path: []move.Waypoint{{At: at(0, 0, 9)}}}
		both.Steer(first)
		both.Steer(second)
		merged.Steer(first.Then(second))
		both.Secret, merged.Secret = false, false // which matters only to a path that GoTo made
		require.Equal(t, both, merged, "%+v, then %+v", first, second)
	}
}

func TestAmongRandomWallsNoStepIsTooLongOrEndsInOne(t *testing.T) {
	for seed := range uint64(30) {
		random := rand.New(rand.NewPCG(seed, 2))
		somewhere := func() space.Vec { return at(random.Float64()*16-8, 0, random.Float64()*16-8) }
		var walls []space.Wall
		for range 12 {
			walls = append(walls, space.Wall{
				Kind: space.WallKind(random.IntN(3)), Center: somewhere(), Size: at(random.Float64()*6, 4, random.Float64()),
				Rotation: at(random.Float64()*30, random.Float64()*360, 0), Radius: attributes.One, Height: 4 * attributes.One,
			})
		}
		terrain := flat(walls...)
		body := move.Body{Position: move.Place(somewhere(), radius, terrain), Radius: radius}
		for range 60 {
			w := &move.Walk{Direction: move.DirectionOf(somewhere().Sub(body.Position))}
			distance := attributes.Value(random.Int64N(int64(2 * attributes.One)))
			for range 10 {
				from := body.Position
				move.Step(&body, w, distance, terrain)
				require.LessOrEqual(t, from.Dist(body.Position), distance+10, "seed %d", seed)
				require.False(t, terrain.Walls.Overlaps(body.Position, radius), "seed %d, at %v", seed, body.Position)
			}
		}
	}
}

func TestASlopeUpIntoALowCeilingStopsABodyAndLetsItSlide(t *testing.T) {
	ramp := meshes.OBJ("v -20 0 0\nv 20 0 0\nv 20 5 10\nv -20 5 10\nf 1 2 3 4\n")
	terrain := on(ramp, box(at(0, 5, 5), at(40, 4, 10)))
	stopped := walk(terrain, at(0, 0, 0), toward(0, 1), 30)
	assert.InDelta(t, 3, stopped.Z.Float64(), 0.25)
	assertNear(t, stopped, walk(terrain, stopped, toward(0, 1), 1), "it does not bounce")
	assert.Greater(t, walk(terrain, stopped, toward(1, 1), 10).X.Float64(), 1.0)
}
