package grid

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/gas"
)

func TestNearAgreesWithASearchOfEverything(t *testing.T) {
	for seed := range uint64(20) {
		random := rand.New(rand.NewPCG(seed, 0))
		span := []attributes.Value{20, 200, 100000}[seed%3] * attributes.One
		upTo := func(most attributes.Value) attributes.Value { return attributes.Value(random.Int64N(int64(most) + 1)) }
		somewhere := func() gas.Vec { return gas.Vec{X: upTo(span) - span/2, Z: upTo(span) - span/2} }
		var g Grid[int]
		held := map[int]gas.Vec{}
		for range 500 {
			item := random.IntN(60)
			if at, ok := held[item]; ok {
				g.Remove(item, CellOf(at))
				delete(held, item)
			}
			if at := somewhere(); random.IntN(4) > 0 {
				g.Insert(item, CellOf(at))
				held[item] = at
			}

			eye, radius := somewhere(), upTo(upTo(span/2))
			found, count := g.Near(nil, eye, radius), 0
			for item, at := range held {
				away, has := max(at.X-eye.X, eye.X-at.X, at.Z-eye.Z, eye.Z-at.Z), slices.Contains(found, item)
				if has {
					count++
				}
				if !has && away <= radius || has && away > radius+1<<cellBits {
					t.Fatalf("seed %d: an item %v away, with a radius of %v: found is %v", seed, away, radius, has)
				}
			}
			require.Len(t, found, count, "seed %d: each comes once, and none that was removed", seed)
			require.LessOrEqual(t, len(g.cells), len(held), "seed %d: empty cells are let go", seed)
		}
	}
}
