package server_test

import (
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/gas/ruleset"
	"github.com/gasmirror/gasmirror/internal/engine/space"
	"github.com/gasmirror/gasmirror/internal/testkit/meshes"
	"github.com/gasmirror/gasmirror/server"
)

var crowdGround = flag.String("ground", "", "the OBJ file that BenchmarkLevel's crowd walks on; the default is made-up terrain")

// motorCrowdGame is the crowd's game with motors, in which entities are seen from that far.
func motorCrowdGame(b *testing.B, ground meshes.OBJ, sight float64) *ruleset.Game {
	text := strings.NewReplacer(
		"[Mirror.NetworkTransformReliable]", "[{type: Mirror.NetworkTransformReliable, syncDirection: serverToClient}]",
		"Hero: {attributes", "Hero: {movement: server, attributes",
		"Beast: {attributes: {", "Beast: {movement: server, attributes: {Speed: 3, ",
		"distance: 20, hysteresis: 2", fmt.Sprintf("distance: %.1f, hysteresis: %.1f", sight, sight/10),
	).Replace(crowdGame)
	game, err := ruleset.Load(meshes.Game(text+"ground: ground.obj\n", ground, ""))
	require.NoError(b, err)
	return game
}

// scatter returns places that are spread evenly over the largest connected part of a ground.
func scatter(b *testing.B, ground meshes.OBJ, count int) []gas.Vec {
	world, err := gas.NewWorld(motorCrowdGame(b, ground, 1).Rules, 1, gas.Extensions{})
	require.NoError(b, err)
	paths, err := world.View().Paths("Hero")
	require.NoError(b, err)
	triangles := ground.Ground().Triangles()
	sums := make([]float64, len(triangles))
	var area float64
	for i, t := range triangles {
		u, v := t[1].Sub(t[0]), t[2].Sub(t[0])
		area += math.Abs(u.X.Float64()*v.Z.Float64() - u.Z.Float64()*v.X.Float64())
		sums[i] = area
	}
	random := rand.New(rand.NewPCG(1, 1))
	var parts [][]gas.Vec
	for {
		i, _ := slices.BinarySearch(sums, random.Float64()*area)
		t := triangles[i]
		onEdge := space.Lerp(t[1], t[2], random.Int64N(1000), 1000)
		at := gas.Vec(space.Lerp(t[0], onEdge, int64(1000*math.Sqrt(random.Float64())), 1000))
		part := slices.IndexFunc(parts, func(places []gas.Vec) bool { return paths.Reachable(places[0], at) })
		if part < 0 {
			part, parts = len(parts), append(parts, nil)
		}
		if parts[part] = append(parts[part], at); len(parts[part]) == count {
			return parts[part]
		}
	}
}

// sightFor returns the distance within which each of the places has so many others, on average.
func sightFor(places []gas.Vec, others int) float64 {
	var distances []attributes.Value
	for _, from := range places {
		for _, to := range places {
			distances = append(distances, to.Sub(from).Len())
		}
	}
	slices.Sort(distances)
	return distances[len(places)*(others+1)].Float64()
}

// newMotorCrowd has 200 players who steer, mostly by a path, and 500 NPCs who go from place to place.
func newMotorCrowd(b *testing.B, ground meshes.OBJ, places []gas.Vec) *crowd {
	const players, inSight, trip = 200, 26, 40 * attributes.One
	game := motorCrowdGame(b, ground, sightFor(places, inSight))
	for _, at := range places[:players] {
		game.Starts = append(game.Starts, ruleset.Start{Position: at})
	}
	for _, at := range places[players:] {
		game.NPCs = append(game.NPCs, gas.Spawn{Unit: "Beast", Position: at})
	}
	roam := func() func(*server.Room, gas.AbilitySystemComponent) {
		random := rand.New(rand.NewPCG(2, 2))
		return func(r *server.Room, npc gas.AbilitySystemComponent) {
			// Each is sent anew every five seconds, or once it has arrived.
			if _, underWay := npc.Destination(); underWay && (int(r.World().Tick())+int(npc.ID()))%150 != 0 {
				return
			}
			to := places[random.IntN(len(places))]
			for to.Sub(npc.Position()).Len() > trip {
				to = places[random.IntN(len(places))]
			}
			_ = r.World().GoTo(npc.ID(), to)
		}
	}
	c := &crowd{game: game, players: players, entities: len(places), roam: roam}
	c.record(b)
	return c
}

// refined returns the same ground with each triangle in ten, made uneven so that baking cannot join them again.
func refined(ground meshes.OBJ) meshes.OBJ {
	var text strings.Builder
	for _, t := range ground.Ground().Triangles() {
		// i and j are in thirds of two sides.
		point := func(i, j float64) meshes.Point {
			mix := func(a, b, c attributes.Value) float64 {
				return (a.Float64()*(3-i-j) + b.Float64()*i + c.Float64()*j) / 3
			}
			x, z := mix(t[0].X, t[1].X, t[2].X), mix(t[0].Z, t[1].Z, t[2].Z)
			return meshes.Point{x, mix(t[0].Y, t[1].Y, t[2].Y) + 0.04*math.Sin(7*x)*math.Sin(5*z), z}
		}
		text.WriteString(string(meshes.Face(point(0, 0), point(1, 0), point(0.5, 0.5)) + meshes.Face(point(0, 0), point(0.5, 0.5), point(0, 1))))
		for _, corner := range [][2]float64{{1, 0}, {2, 0}, {0, 1}, {1, 1}, {0, 2}} {
			i, j := corner[0], corner[1]
			text.WriteString(string(meshes.Face(point(i, j), point(i+1, j), point(i, j+1))))
		}
		for _, corner := range [][2]float64{{0, 0}, {1, 0}, {0, 1}} {
			i, j := corner[0], corner[1]
			text.WriteString(string(meshes.Face(point(i+1, j), point(i+1, j+1), point(i, j+1))))
		}
	}
	return meshes.OBJ(text.String())
}

// BenchmarkLevel compares the crowd on flat ground, moved by its owners and World.Move,
// with the same crowd's motors on a mesh, and on that mesh with ten times the triangles.
func BenchmarkLevel(b *testing.B) {
	ground := meshes.Terrain(1, 90, 0.05)
	if *crowdGround != "" {
		text, err := os.ReadFile(*crowdGround)
		require.NoError(b, err)
		ground = meshes.OBJ(text)
	}
	places, fine := scatter(b, ground, 700), refined(ground)
	b.Logf("%d polygons, and refined %d", ground.Ground().Len(), fine.Ground().Len())
	crowds := [...]*crowd{newCrowd(b, 1), newMotorCrowd(b, ground, places), newMotorCrowd(b, fine, places)}
	for _, sockets := range []bool{true, false} {
		b.Run(map[bool]string{true: "sockets", false: "bare"}[sockets], func(b *testing.B) { compareLevels(b, crowds, sockets) })
	}
}

func compareLevels(b *testing.B, crowds [3]*crowd, sockets bool) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	var (
		total   [3]time.Duration
		ticks   [3]int
		traffic [3]float64
	)
	for b.Loop() {
		for i, c := range crowds {
			played, bytes := c.play(b, sockets)
			ticks[i], traffic[i] = ticks[i]+len(played), bytes
			for _, d := range played {
				total[i] += d
			}
		}
	}
	for i, name := range [...]string{"flat", "mesh", "fine"} {
		b.ReportMetric(1000*total[i].Seconds()/float64(ticks[i]), name+"-ms/tick")
		b.ReportMetric(traffic[i], name+"-B/s/client")
		b.ReportMetric(crowds[i].seen, name+"-seen")
		b.ReportMetric(100*crowds[i].accepted, name+"-%accepted")
	}
	b.ReportMetric(total[1].Seconds()/total[0].Seconds(), "mesh/flat")
	b.ReportMetric(total[2].Seconds()/total[1].Seconds(), "fine/mesh")
	b.ReportMetric(0, "ns/op")
}
