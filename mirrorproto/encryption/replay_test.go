package encryption

import (
	"math"
	"math/rand/v2"
	"testing"
)

func FuzzReplayWindow(f *testing.F) {
	for seed, first := range []uint64{0, 12345, math.MaxInt64, math.MaxUint64 - windowSize} {
		f.Add(uint64(seed), first)
	}
	f.Fuzz(func(t *testing.T, seed, first uint64) {
		var w replayWindow
		w.add(first)
		random, newest, seen := rand.New(rand.NewPCG(seed, 0)), 0, map[int]bool{0: true}
		for range 20_000 {
			reach := []int{2, 70, 200, windowSize + 100}[random.IntN(4)]
			n := newest + random.IntN(2*reach+1) - reach
			counter := first + uint64(n)
			fresh := !seen[n] && newest-n < windowSize
			if w.isFresh(counter) != fresh {
				t.Fatalf("packet %d after %d: fresh should be %v", n, newest, fresh)
			}
			if fresh {
				w.add(counter)
				seen[n], newest = true, max(newest, n)
			}
		}
	})
}
