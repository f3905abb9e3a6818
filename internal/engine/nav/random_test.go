package nav_test

import (
	"flag"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/testkit/meshes"
)

var seeds = flag.Uint64("seeds", 6, "how many random runs")

func TestEveryTripEndsWhateverHappensOnTheWay(t *testing.T) {
	games := []*gas.Rules{load(t, twoGates, ""), load(t, "", meshes.Islands()), load(t, "", meshes.Storeys())}
	for seed := range *seeds {
		s, rng := play(t, games[seed%3]), rand.New(rand.NewPCG(seed, 1))
		place := func() gas.Vec { return gas.Vec(meshes.At(40*rng.Float64()-5, 4*rng.Float64(), 20*rng.Float64()-5)) }
		var walkers, doors []gas.EntityID
		for range 4 {
			walkers = append(walkers, s.spawn("Walker", place()), s.spawn("Walker", place()), s.spawnPlayer(place()))
			doors = append(doors, s.spawn("Door", place()))
		}
		rally := place()
		for range 10 * second {
			s.disturb(rng, walkers[rng.IntN(len(walkers))], doors[rng.IntN(len(doors))], []gas.Vec{rally, place()}[rng.IntN(2)])
			s.run(1)
		}
		s.run(30 * second)

		paths, err := s.View().Paths("Walker")
		s.ok(err)
		for _, id := range walkers {
			trip := s.engine.Entity(id).Private.Trip
			isCutOff := trip.Stage == core.CutOff && !paths.Reachable(s.position(id), gas.Vec(trip.Destination))
			require.True(t, trip.Stage == core.NoTrip || isCutOff, "seed %d: entity %d is at %v, on the trip %+v", seed, id, s.position(id), trip)
		}
	}
}

func (s *scene) disturb(rng *rand.Rand, walker, door gas.EntityID, place gas.Vec) {
	switch rng.IntN(24) {
	case 0, 1, 2, 3, 4:
		s.ok(s.GoTo(walker, place))
	case 5:
		s.click(walker, place)
	case 6:
		s.ok(s.Halt(walker))
	case 7:
		s.ok(s.Teleport(walker, place, gas.Vec{}))
	case 8:
		_, _ = s.Activate(walker, "Dash", gas.Target{Direction: place})
	case 9:
		s.apply(walker, "Root")
	case 10:
		s.apply(door, "Open")
	case 11:
		s.ok(s.RemoveEffect(door, "Open"))
	case 12:
		s.ok(s.Teleport(door, place, place))
	case 13:
		saved, err := s.Save()
		s.ok(err)
		s.ok(s.Restore(saved))
	}
}
