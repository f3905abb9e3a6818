package nav_test

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/engine/nav"
	"github.com/gasmirror/gasmirror/internal/testkit/meshes"
)

// maze also returns a source of random points that are connected.
func maze(t testing.TB, r *gas.Rules) (*scene, func() gas.Vec) {
	s, rng := play(t, r), rand.New(rand.NewPCG(1, 2))
	paths, err := s.View().Paths("Walker")
	s.ok(err)
	return s, func() gas.Vec {
		for {
			if point, _ := paths.Nearest(at(120*rng.Float64()-60, 120*rng.Float64()-60)); paths.Reachable(gas.Vec{}, point) {
				return point
			}
		}
	}
}

// mazeRules are loaded once, so that the tests share one map.
func mazeRules(t testing.TB) *gas.Rules {
	if loadedMaze == nil {
		loadedMaze = load(t, "", meshes.Terrain(1, 80, 0.2))
	}
	return loadedMaze
}

var loadedMaze *gas.Rules

func (s *scene) isRouted(id gas.EntityID) bool { return !s.engine.Entity(id).Private.Unrouted }

func TestManySearchesKeepToTheBudgetAndAllArrive(t *testing.T) {
	r := mazeRules(t)
	run := func() uint64 {
		s, place := maze(t, r)
		var ids []gas.EntityID
		for range 100 {
			ids = append(ids, s.send(place(), place()))
		}
		s.run(1)
		player := s.spawnPlayer(place())
		s.click(player, place())
		s.run(2)
		require.True(t, s.isRouted(player), "a player comes first")
		require.False(t, s.isRouted(ids[len(ids)-1]))
		for tick := 4; len(s.ends) <= len(ids) && tick < 60*second; tick++ {
			s.run(1)
			require.Less(t, s.steps(), (tick+1)*nav.Budget)
		}
		for _, id := range ids {
			s.requireEnds(id, gas.Arrived)
		}
		sum, err := s.Checksum()
		s.ok(err)
		return sum
	}
	require.Equal(t, run(), run(), "the same seed gives the same run")
}

func TestClientsThatClickInEveryFrameHoldUpNobody(t *testing.T) {
	r := mazeRules(t)
	clickFor := func(clients int) *scene {
		s, place := maze(t, r)
		var clickers []gas.EntityID
		for range clients {
			clickers = append(clickers, s.spawnPlayer(place()))
		}
		for range second {
			for _, id := range clickers {
				s.click(id, place())
			}
			s.run(1)
		}
		if clients == 1 {
			return s
		}
		npc, honest := s.send(place(), place()), s.spawnPlayer(place())
		s.click(honest, place())
		for range second / 2 {
			for _, id := range clickers {
				s.click(id, place())
			}
			s.run(1)
		}
		require.True(t, s.isRouted(npc))
		require.True(t, s.isRouted(honest))
		return s
	}
	require.Less(t, clickFor(1).steps(), second*nav.Budget/8)
	clickFor(40)
}

func TestALongSearchGoesOnInLaterTicks(t *testing.T) {
	s, _ := maze(t, mazeRules(t))
	for x := -80.0; x < 64; x += 4 {
		for _, y := range []float64{-6, -2, 2, 6} {
			s.spawn("Door", gas.Vec(meshes.At(x, y, 20)))
		}
	}
	paths, err := s.View().Paths("Walker")
	s.ok(err)
	s.run(1)
	from, _ := paths.Nearest(at(-70, 10))
	to, _ := paths.Nearest(at(-70, 30))
	first := s.send(from, to)
	s.run(2)
	require.True(t, s.isRouted(first))
	alone := s.steps()
	require.Greater(t, alone, nav.Budget*2/3)

	s.run(3 * second)
	s.send(from, to)
	last := s.send(from, to)
	s.run(2)
	require.False(t, s.isRouted(last))
	s.run(1)
	require.True(t, s.isRouted(last))
	require.Less(t, s.steps(), 3*alone+100, "it does not start again")
	s.run(80 * second)
	s.requireEnds(last, gas.Arrived)
}
