package client_test

import (
	"runtime"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/mirrorproto"
)

const floodGame = `
version: 1
tickRate: 50
players: [Hero]
attributes: {Score: {}}
units:
  Hero: {assetId: 1, attributes: {Score: 0}, abilities: [Wave]}
  Post: {attributes: {Score: 0}}
abilities: {Wave: {}}
effects:
  Poke: {}
  Hum: {duration: infinite, period: 1 tick, modifiers: [{attribute: Score, add: 1}]}
`

// floodSize is about the most events that one tick may have.
const floodSize = 60_000

func flood(t *testing.T, w *gas.World, target gas.EntityID) {
	for range floodSize {
		if err := w.Apply(gas.Application{Effect: "Poke", Target: target}); err != nil {
			t.Error(err)
		}
	}
}

func heapInUse() int {
	runtime.GC()
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return int(stats.HeapAlloc)
}

func TestASlowCallerGetsAFloodOverSeveralFrames(t *testing.T) {
	const ticks = 5
	r := join(t, floodGame)
	r.clientWakes = r.Now() + time.Second
	for range ticks {
		flood(t, r.world(), r.Self().ID())
		r.run(tick)
	}
	before := heapInUse()
	r.run(2 * time.Second)
	assert.Less(t, heapInUse()-before, 100<<20)
	require.NoError(t, r.err)
	assert.Equal(t, ticks*floodSize, r.counts[gas.EffectApplied])
	assert.LessOrEqual(t, r.largestFrame, 2*floodSize)
	assert.Equal(t, gas.OK, r.await(r.wave()))
}

func TestEachOfManyPeriodicExecutionsIsToldOnceThroughAStall(t *testing.T) {
	const posts, effects = 40, 30
	r := join(t, floodGame)
	for range posts {
		id, err := r.world().Spawn(gas.Spawn{Unit: "Post"})
		require.NoError(t, err)
		for range effects {
			require.NoError(t, r.world().Apply(gas.Application{Effect: "Hum", Target: id}))
		}
	}
	r.run(3 * tick)
	r.wire.Down.Hold(10 * tick)
	r.run(15 * tick)
	require.NoError(t, r.err)
	executed := 0
	for e := range r.Confirmed().Entities() {
		executed += int(e.Current("Score").Int())
	}
	const foreseen = 1024
	assert.Greater(t, executed, 10*posts*effects)
	assert.GreaterOrEqual(t, r.counts[gas.EffectExecuted], executed)
	assert.LessOrEqual(t, r.counts[gas.EffectExecuted], executed+foreseen)
}

func TestTooManyObjectsEndTheClient(t *testing.T) {
	r := join(t, waveGame)
	out := mirrorproto.NewOutbox(r.wire.Down)
	for id := range uint32(1<<17 + 2) {
		require.NoError(t, mirrorproto.Post(out, mirrorproto.Reliable, mirrorproto.Spawn{NetID: 100 + id, AssetID: 9}))
	}
	_, err := out.Flush()
	require.NoError(t, err)
	r.run(roundTrip)
	assert.ErrorContains(t, r.err, "over 131072 objects")
}
