package nav_test

import (
	"flag"
	"math/rand/v2"
	"os"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/engine/level"
	"github.com/gasmirror/gasmirror/internal/engine/nav"
	"github.com/gasmirror/gasmirror/internal/engine/space"
	"github.com/gasmirror/gasmirror/internal/testkit/meshes"
)

var groundFile = flag.String("ground", "", "an OBJ file to benchmark on, in place of made-up ground")

// BenchmarkWanderers times the navigator alone, as each of 500 NPCs is sent anywhere on the level every three seconds.
func BenchmarkWanderers(b *testing.B) {
	ground := meshes.Terrain(1, 100, 0.1)
	if *groundFile != "" {
		text, err := os.ReadFile(*groundFile)
		require.NoError(b, err)
		ground = meshes.OBJ(text)
	}
	coarse := load(b, "", ground)
	places := connectedPlaces(play(b, coarse))
	b.Run("as it is", func(b *testing.B) { wander(b, play(b, coarse), places) })
	b.Run("nine times the triangles", func(b *testing.B) { wander(b, play(b, load(b, "", ground.Finer(3))), places) })
}

// connectedPlaces are in random polygons, on what is probably the largest island.
func connectedPlaces(s *scene) (largest []gas.Vec) {
	paths, err := s.View().Paths("Walker")
	s.ok(err)
	mesh, rng := s.engine.Scenery.Mesh, rand.New(rand.NewPCG(1, 2))
	places := make([]gas.Vec, 2000)
	for i := range places {
		p := mesh.Polygon(level.PolygonID(rng.IntN(mesh.Len())))
		places[i] = gas.Vec(p.Closest(space.Lerp(p[0], space.Lerp(p[1], p[2], 1, 2), 2, 3)))
	}
	for _, from := range places[:10] {
		if island := slices.DeleteFunc(slices.Clone(places), func(to gas.Vec) bool { return !paths.Reachable(from, to) }); len(island) > len(largest) {
			largest = island
		}
	}
	return largest
}

func wander(b *testing.B, s *scene, places []gas.Vec) {
	const npcs, every = 500, 3 * second
	rng := rand.New(rand.NewPCG(3, 4))
	place := func() gas.Vec { return places[rng.IntN(len(places))] }
	for range npcs {
		s.spawn("Walker", place())
	}
	var spent []time.Duration
	var total time.Duration
	routes, navigator := 0, nav.Of(s.engine)
	tick := func() {
		for id := 1 + s.Tick()%every; id <= npcs; id += every {
			s.ok(s.GoTo(gas.EntityID(id), place()))
		}
		s.engine.Step()
		start := time.Now()
		navigator.Run()
		took := time.Since(start)
		spent, total, routes = append(spent, took), total+took, routes+len(s.engine.Inputs)
	}
	for range every {
		tick()
	}
	spent, total, routes, navigator.Steps = nil, 0, 0, 0
	for b.Loop() {
		tick()
	}
	slices.Sort(spent)
	b.ReportMetric(float64(total.Nanoseconds())/float64(b.N), "ns/op")
	b.ReportMetric(float64(spent[len(spent)/2].Nanoseconds()), "median-ns")
	b.ReportMetric(float64(navigator.Steps)/float64(b.N), "steps/op")
	b.ReportMetric(float64(routes)/float64(b.N), "routes/op")
}
