package grid

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestNearAgreesWithASearchOfEverything(t *testing.T) {
	type point struct{ x, z float32 }
	for seed := range uint64(20) {
		random := rand.New(rand.NewPCG(seed, 0))
		span := []float32{20, 200, 100000}[seed%3]
		somewhere := func() point { return point{(random.Float32() - 0.5) * span, (random.Float32() - 0.5) * span} }
		var g Grid[int]
		held := map[int]point{}
		for range 500 {
			item := random.IntN(60)
			if at, ok := held[item]; ok {
				g.Remove(item, CellOf(at.x, at.z))
				delete(held, item)
			}
			if at := somewhere(); random.IntN(4) > 0 {
				g.Insert(item, CellOf(at.x, at.z))
				held[item] = at
			}

			eye, radius := somewhere(), random.Float32()*random.Float32()*span/2
			found, count := g.Near(nil, eye.x, eye.z, radius), 0
			for item, at := range held {
				away, has := max(at.x-eye.x, eye.x-at.x, at.z-eye.z, eye.z-at.z), slices.Contains(found, item)
				if has {
					count++
				}
				if !has && away <= radius || has && away > radius+cellSize {
					t.Fatalf("seed %d: an item %v away, with a radius of %v: found is %v", seed, away, radius, has)
				}
			}
			require.Len(t, found, count, "seed %d: each comes once, and none that was removed", seed)
			require.LessOrEqual(t, len(g.cells), len(held), "seed %d: empty cells are let go", seed)
		}
	}
}
