package nav_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/testkit/meshes"
)

func TestTwentySentToOnePointKeepApart(t *testing.T) {
	block := func(i int) gas.Vec { return at(-12+1.5*float64(i%5), -15+1.5*float64(i/5)) }
	ring := func(i int) gas.Vec {
		sin, cos := math.Sincos(float64(i) * math.Pi / 10)
		return at(15*cos, 15*sin)
	}
	corridor := meshes.Floor(-15, -18, 0, -8, 0) + meshes.Floor(-0.2, -8, 0, 30, 0)
	for _, c := range []struct {
		name   string
		rules  *gas.Rules
		start  func(i int) gas.Vec
		goal   gas.Vec
		end    gas.EventKind
		spread float64
	}{
		{"through a gate", load(t, twoGates, ""), block, at(-10, 12), gas.Arrived, 3.5},
		{"in the open", load(t, "", ""), block, at(10, 12), gas.Arrived, 3.5},
		{"from all round", load(t, "", ""), ring, at(0, 0), gas.Arrived, 3.5},
		{"from one point", load(t, "", ""), func(int) gas.Vec { return at(0, -30) }, at(0, 0), gas.Arrived, 3.5},
		{"to a shut corner", load(t, twoGates, ""), block, at(21, 21), gas.Stranded, 9},
		{"down a corridor", load(t, "", corridor), block, at(-0.1, 29), gas.Arrived, 23},
	} {
		t.Run(c.name, func(t *testing.T) {
			s := play(t, c.rules)
			var ids []gas.EntityID
			for i := range 20 {
				ids = append(ids, s.send(c.start(i), c.goal))
			}
			s.run(1)
			var inside, ticks int
			for ; len(s.ends) < len(ids) && ticks < 25*second; ticks++ {
				s.run(1)
				hasLeft := func(id gas.EntityID) bool { return s.position(id) != c.start(0) }
				inside += s.overlaps(filter(ids, hasLeft), 0.5)
			}
			t.Logf("%d ticks, %d routes, %d steps; %.2f pairs were half inside each other", ticks, s.inputs[core.InputRoute], s.steps(), float64(inside)/float64(ticks))
			for _, id := range ids {
				s.requireEnds(id, c.end)
				require.Less(t, apart(s.position(id), c.goal), c.spread)
			}
			require.Zero(t, s.overlaps(ids, 0.99))
			require.Less(t, inside, ticks/10)
			require.Less(t, s.inputs[core.InputRoute], 12*len(ids))
		})
	}
}

func filter(ids []gas.EntityID, keep func(gas.EntityID) bool) (kept []gas.EntityID) {
	for _, id := range ids {
		if keep(id) {
			kept = append(kept, id)
		}
	}
	return kept
}

func TestAnNPCStandsBesideABodyButAPlayerGoesWhereItClicks(t *testing.T) {
	s := play(t, load(t, "", ""))
	s.spawn("Walker", at(0, 5))
	npc, player := s.send(at(0, 0), at(0, 5)), s.spawnPlayer(at(0, 0))
	s.click(player, at(0, 5))
	s.run(2 * second)
	require.InDelta(t, 1.05, apart(s.position(npc), at(0, 5)), 0.01)
	require.Equal(t, at(0, 5), s.position(player))
}

func TestAPlayersClearLineIsItsRoute(t *testing.T) {
	// The gap is as wide as a body, and so narrower than a map leaves open.
	const walls = "walls: [{box: [4, 4, 1], at: [-2.5, 0, 0]}, {box: [4, 4, 1], at: [2.5, 0, 0]}]"
	for name, c := range map[string]struct {
		rules    *gas.Rules
		from, to gas.Vec
	}{
		"through a tight gap": {load(t, walls, ""), at(0, -3), at(0, 3)},
		"along a wall":        {load(t, walls, ""), at(-6, -1), at(6, -1)},
		"up to a wall":        {load(t, walls, ""), at(2, -5), at(2, -1)},
		"along an edge":       {load(t, "", meshes.Yard()), at(-10, 2), at(10, 2)},
		"past a corner":       {load(t, "", meshes.Yard()), at(-6, -2), at(2, 6)},
		"a little too high":   {load(t, "", meshes.Yard()), at(-10, 5), gas.Vec(meshes.At(10, 1.2, 7))},
	} {
		t.Run(name, func(t *testing.T) {
			s := play(t, c.rules)
			player := s.spawnPlayer(c.from)
			s.click(player, c.to)
			s.run(2)
			require.Equal(t, 1, s.inputs[core.InputRoute])
			require.Equal(t, []gas.Waypoint{{Position: c.to}}, s.Entity(player).AppendPath(nil))
			s.run(5 * second)
			s.requireEnds(player, gas.Arrived)
		})
	}
}

func TestACrowdThatStartsCrampedSpreadsOut(t *testing.T) {
	bend := meshes.Floor(-0.2, 0, 0, 3, 0) + meshes.Floor(-20, 3, 20, 3.2, 0)
	s := play(t, load(t, "", bend))
	var ids []gas.EntityID
	for i := range 16 {
		ids = append(ids, s.send(at(-4+0.5*float64(i), 3.1), at(-0.1, 0.5)))
	}
	s.run(15 * second)
	for _, id := range ids {
		s.requireEnds(id, gas.Arrived)
	}
	require.Zero(t, s.overlaps(ids, 0.99))
}
