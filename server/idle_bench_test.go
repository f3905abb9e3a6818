package server_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/gas/ruleset"
)

// newIdleCrowd is ten players who walk and cast, in the middle of a field of
// statues. More statues make a larger field, not a denser one.
func newIdleCrowd(b *testing.B, statues int, replication string) *crowd {
	game, err := ruleset.Parse(strings.NewReplacer(
		"units:\n", "units:\n  Statue: {attributes: {Health: 10000}, prefab: Beast}\n",
		"{distance: 20, hysteresis: 2}", replication,
	).Replace(crowdGame))
	require.NoError(b, err)
	random, side := rand.New(rand.NewPCG(1, 1)), math.Sqrt(float64(statues)*areaEach)
	across := func() attributes.Value { return attributes.Value((random.Float64() - 0.5) * side * attributes.Scale) }
	for range statues {
		game.NPCs = append(game.NPCs, gas.Spawn{Unit: "Statue", Position: gas.Vec{X: across(), Z: across()}})
	}
	c := &crowd{game: game, players: 10}
	c.record(b)
	require.GreaterOrEqual(b, c.accepted, 0.95)
	return c
}

// BenchmarkIdle fails if ten times the idle entities cost a whole tick, from the
// clients' batches in to theirs out, more than half as much again.
func BenchmarkIdle(b *testing.B) {
	for _, c := range []struct{ name, replication string }{
		{"distance", "{distance: 20, hysteresis: 2}"},
		{"all-in-view", "{}"},
	} {
		b.Run(c.name, func(b *testing.B) {
			crowds := [2]*crowd{newIdleCrowd(b, 500, c.replication), newIdleCrowd(b, 5000, c.replication)}
			var means [2][]time.Duration
			for b.Loop() {
				for i, c := range crowds {
					ticks, _ := c.play(b, false)
					var total time.Duration
					for _, d := range ticks {
						total += d
					}
					means[i] = append(means[i], total/time.Duration(len(ticks)))
				}
			}
			var median [2]float64
			for i, name := range [...]string{"1x", "10x"} {
				slices.Sort(means[i])
				median[i] = means[i][len(means[i])/2].Seconds()
				b.ReportMetric(1e6*median[i], name+"-µs/tick")
				b.ReportMetric(crowds[i].seen, name+"-seen")
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(median[1]/median[0], "10x/1x")
			assert.LessOrEqual(b, median[1]/median[0], 1.5)
		})
	}
}
