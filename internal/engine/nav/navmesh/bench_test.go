package navmesh_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/gasmirror/gasmirror/internal/engine/nav/navmesh"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
	"github.com/gasmirror/gasmirror/internal/engine/space"
)

func BenchmarkSearch(b *testing.B) {
	for _, g := range grounds(b) {
		b.Run(g.name, func(b *testing.B) {
			ground, rng := g.obj.Ground(), rand.New(rand.NewPCG(1, 2))
			m := navmesh.New(&rules.Terrain{Mesh: ground}, radius)
			var ends [][2]space.Vec
			for len(ends) < 1000 {
				_, from := randomPoint(rng, ground)
				if _, to := randomPoint(rng, ground); m.Reachable(from, to) {
					ends = append(ends, [2]space.Vec{from, to})
				}
			}
			var search navmesh.Search
			steps := 0
			for i := 0; b.Loop(); i++ {
				e := ends[i%len(ends)]
				steps += search.Begin(m, e[0], e[1]) + search.Run(math.MaxInt)
			}
			b.ReportMetric(float64(steps)/float64(b.N), "steps/op")
		})
	}
}

func BenchmarkBuild(b *testing.B) {
	for _, g := range grounds(b) {
		b.Run(g.name, func(b *testing.B) {
			terrain := &rules.Terrain{Mesh: g.obj.Ground()}
			for b.Loop() {
				navmesh.New(terrain, radius)
			}
		})
	}
}

func BenchmarkDoor(b *testing.B) {
	for _, g := range grounds(b) {
		b.Run(g.name, func(b *testing.B) {
			ground, rng := g.obj.Ground(), rand.New(rand.NewPCG(1, 2))
			m := navmesh.New(&rules.Terrain{Mesh: ground}, radius)
			for b.Loop() {
				_, at := randomPoint(rng, ground)
				m.With(box(at, space.Vec{X: 4 * one, Y: 4 * one, Z: one}), nil)
			}
		})
	}
}
