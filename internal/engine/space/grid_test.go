package space

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/attributes"
)

func TestGridFindsEverythingInRangeOnce(t *testing.T) {
	const items = 200
	r := seeded(10)
	var grid Grid[int]
	assert.Empty(t, grid.Near(nil, Vec{}, one))
	places := map[int]Vec{}
	for range 3000 {
		item, to := r.IntN(items), r.vec(100*one)
		switch from, held := places[item]; {
		case !held:
			grid.Remove(item, to) // absent, so nothing happens
			grid.Insert(item, to)
			places[item] = to
		case r.IntN(3) == 0:
			grid.Remove(item, from)
			delete(places, item)
		default:
			grid.Move(item, from, to)
			places[item] = to
		}
		center, radius := r.vec(100*one), r.upTo(300*one>>r.IntN(6))
		var found [items]int
		for _, item := range grid.Near(nil, center, radius) {
			found[item]++
		}
		for item, count := range found {
			place, held := places[item]
			dist := float(place.Sub(center).Flat()).len()
			wanted, allowed := held && dist <= float64(radius), held && dist < 1.5*float64(radius+1<<cellBits)
			if count > 1 || wanted && count == 0 || !allowed && count > 0 {
				t.Fatalf("item %d at %v found %d times within %v of %v", item, place, count, radius, center)
			}
		}
	}
	require.Len(t, grid.Near([]int{-1}, Vec{}, attributes.MaxValue), 1+len(places))
}

func TestWanderingItemsAllocateNothing(t *testing.T) {
	r := seeded(11)
	var grid Grid[int]
	places, near := make([]Vec, 100), make([]int, 0, 100)
	for i := range places {
		grid.Insert(i, Vec{})
	}
	assert.Zero(t, testing.AllocsPerRun(10, func() {
		for step := range 5000 {
			i, to := step%len(places), r.vec(Limit)
			grid.Move(i, places[i], to)
			places[i] = to
			near = grid.Near(near[:0], to, 10*one)
		}
	}))
	assert.LessOrEqual(t, len(grid.index), len(places))
	assert.Len(t, grid.links, 1+len(places))
}

func BenchmarkNear(b *testing.B) {
	for _, far := range []int{0, 1000, 100000} {
		b.Run(fmt.Sprintf("far=%d", far), func(b *testing.B) {
			r := seeded(12)
			var grid Grid[int]
			for i := range 100 {
				grid.Insert(i, r.vec(50*one))
			}
			for i := range far {
				grid.Insert(100+i, Heading(r.upTo(fullTurn)).WithLen(500*one+r.upTo(5000*one)))
			}
			var near []int
			b.ReportAllocs()
			for b.Loop() {
				near = grid.Near(near[:0], r.vec(50*one), 10*one)
			}
		})
	}
}
