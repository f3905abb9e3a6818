package nav_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/engine/move"
	"github.com/gasmirror/gasmirror/internal/testkit/meshes"
)

func TestAWalkerGoesRoundAWallOnOneRoute(t *testing.T) {
	s := play(t, load(t, twoGates, ""))
	id := s.send(at(-10, -5), at(-10, 5))
	s.run(2)
	destination, bound := s.Entity(id).Destination()
	require.True(t, bound)
	require.Equal(t, at(-10, 5), destination)
	require.Greater(t, len(s.Entity(id).AppendPath(nil)), 2)

	s.run(5 * second)
	s.requireEnds(id, gas.Arrived)
	require.Equal(t, at(-10, 5), s.position(id))
	require.Equal(t, map[core.InputKind]int{core.InputSpawn: 1, core.InputSteer: 1, core.InputRoute: 1}, s.inputs)
	_, bound = s.Entity(id).Destination()
	require.False(t, bound)
}

func TestOnlyAUnitWithAMotorCanBeSent(t *testing.T) {
	s := play(t, load(t, "", ""))
	statue := s.spawn("Statue", at(0, 0))
	require.ErrorContains(t, s.GoTo(statue, at(1, 1)), "Statue, needs `movement: server`")
	require.ErrorContains(t, s.Halt(statue), "movement: server")
	require.ErrorContains(t, s.GoTo(9, at(1, 1)), "no entity 9")
	require.Error(t, s.GoTo(s.spawn("Walker", at(0, 0)), at(60000, 0)))
	_, err := s.View().Paths("Waker")
	require.ErrorContains(t, err, "Waker")
}

func TestWhatEndsATrip(t *testing.T) {
	for name, end := range map[string]func(*scene, gas.EntityID){
		"halt":     func(s *scene, id gas.EntityID) { s.ok(s.Halt(id)) },
		"teleport": func(s *scene, id gas.EntityID) { s.ok(s.Teleport(id, at(5, 5), gas.Vec{})) },
		"death":    func(s *scene, id gas.EntityID) { s.apply(id, "Kill") },
		"despawn":  func(s *scene, id gas.EntityID) { s.ok(s.Despawn(id)) },
		"a cast":   func(s *scene, id gas.EntityID) { _, _ = s.Activate(id, "Pray", gas.Target{}) },
	} {
		t.Run(name, func(t *testing.T) {
			s := play(t, load(t, "", ""))
			id := s.send(at(0, 0), at(0, 10))
			s.run(3)
			s.ok(s.GoTo(id, at(0, 10.5))) // which is held back
			s.run(1)
			end(s, id)
			s.run(1)
			stood := s.position(id)
			s.run(3 * second)
			require.Equal(t, stood, s.position(id))
			s.requireEnds(id)
		})
	}
}

func TestARootOrADashOnlyDelaysATrip(t *testing.T) {
	s := play(t, load(t, twoGates, ""))
	id := s.send(at(-10, -5), at(-10, 5))
	s.run(10)
	s.apply(id, "Root")
	s.run(1)
	rooted := s.position(id)
	s.run(2*second - 2)
	require.Equal(t, rooted, s.position(id))
	_, err := s.Activate(id, "Dash", gas.Target{Direction: at(-1, 0)})
	s.ok(err)
	s.run(6 * second)
	s.requireEnds(id, gas.Arrived)
	require.Equal(t, 2, s.inputs[core.InputRoute])
}

func TestDoorsChangeTheWay(t *testing.T) {
	s := play(t, load(t, twoGates, ""))
	near, far := s.spawn("Door", at(0, 0)), s.spawn("Door", at(12, 0))
	s.apply(near, "Open")
	s.apply(far, "Open")
	id, goal := s.send(at(0, -15), at(0, 10)), at(0, 10)
	paths, err := s.View().Paths("Walker")
	s.ok(err)
	s.run(second)
	require.Len(t, s.Entity(id).AppendPath(nil), 1)

	s.ok(s.RemoveEffect(near, "Open"))
	s.run(2)
	require.Greater(t, s.Entity(id).AppendPath(nil)[0].Position.X, 10*one)
	require.True(t, paths.Reachable(s.position(id), goal))

	s.ok(s.RemoveEffect(far, "Open"))
	s.run(5 * second)
	s.requireEnds(id, gas.Stranded)
	require.InDelta(t, 10.75, apart(s.position(id), goal), 0.05)
	require.False(t, paths.Reachable(s.position(id), goal))

	routes := s.inputs[core.InputRoute]
	elsewhere := s.spawn("Door", at(-10, -10))
	s.run(second)
	s.ok(s.Despawn(elsewhere))
	s.run(second)
	require.Equal(t, routes, s.inputs[core.InputRoute], "a door that opens no way is no news")

	s.apply(near, "Open")
	s.run(3 * second)
	s.requireEnds(id, gas.Stranded, gas.Arrived)
}

func TestADoorThatShutsOnAWalkerLeavesItItsTrip(t *testing.T) {
	s := play(t, load(t, twoGates, ""))
	id := s.send(at(0, -5), at(0, 10))
	s.run(second)
	s.spawn("Door", at(0, 0))
	s.run(8 * second)
	s.requireEnds(id, gas.Arrived)
}

func TestAWallThatWalksIsNotInItsOwnWay(t *testing.T) {
	s := play(t, load(t, twoGates, ""))
	ram := s.spawn("Ram", at(-10, -5))
	s.ok(s.GoTo(ram, at(-10, 5)))
	s.run(5 * second)
	s.requireEnds(ram, gas.Arrived)
	require.Equal(t, 1, s.inputs[core.InputRoute])
}

func TestANewSceneChangesTheWay(t *testing.T) {
	s := play(t, load(t, "firstScene: A\nscenes: {A: {path: A}, B: {path: B, walls: [{box: [20, 4, 1], at: [0, 0, 8]}, {box: [2, 4, 2], at: [30, 0, 5]}]}}", ""))
	id, buried := s.send(at(0, 0), at(0, 12)), s.send(at(30, 0), at(30, 7))
	s.run(second)
	s.ok(s.SetScenes("A", "B"))
	s.run(6 * second)
	s.requireEnds(id, gas.Arrived)
	s.requireEnds(buried, gas.Arrived)
}

func TestAWalkerTakesLinksTheWayTheyLead(t *testing.T) {
	s := play(t, load(t, "", meshes.Islands()))
	below := gas.Vec(meshes.At(35, -3, 2))
	id := s.send(at(2, 2), below)
	s.run(9 * second)
	require.Equal(t, below, s.position(id))
	s.ok(s.GoTo(id, at(2, 2)))
	s.run(3 * second)
	s.requireEnds(id, gas.Arrived, gas.Stranded)
	require.InDelta(t, 30, s.position(id).X.Float64(), 0.01)
}

func TestAWalkerThatMakesNoHeadwayFindsANewWay(t *testing.T) {
	s := play(t, load(t, twoGates, ""))
	id := s.send(at(-10, -2), at(-10, 5))
	s.run(1)
	s.engine.Inputs[0].Path = []move.Waypoint{{At: meshes.At(-10, 0, 5)}} // through the wall
	s.run(6 * second)
	s.requireEnds(id, gas.Arrived)
}

func TestAWalkerThatNeverMakesHeadwayGivesUp(t *testing.T) {
	s := play(t, load(t, twoGates, ""))
	id := s.send(at(-10, -2), at(-10, 5))
	for range 5 * second {
		s.run(1)
		if in := s.engine.Inputs; len(in) > 0 && len(in[0].Path) > 0 {
			in[0].Path = []move.Waypoint{{At: meshes.At(-10, 0, 5)}}
		}
	}
	s.requireEnds(id, gas.Stranded)
	require.Equal(t, 4, s.inputs[core.InputRoute])
}

func TestChasingCostsLittle(t *testing.T) {
	s := play(t, load(t, twoGates, ""))
	id := s.spawn("Walker", at(-15, -15))
	var prey gas.Vec
	const ticks = 20 * second
	for tick := range ticks {
		sin, cos := math.Sincos(float64(tick) / 60)
		prey = at(8*cos, 10+8*sin)
		s.ok(s.GoTo(id, prey))
		s.run(1)
	}
	require.Less(t, apart(s.position(id), prey), 2.0)
	require.LessOrEqual(t, s.inputs[core.InputSteer], ticks/6)
	require.Less(t, s.steps(), 2*ticks)

	// The last destination counts, and repeating it is free.
	s.run(2 * second)
	require.Equal(t, prey, s.position(id))
	s.ok(s.GoTo(id, prey))
	s.run(2)
	clear(s.inputs)
	for range 3 * second {
		s.ok(s.GoTo(id, prey))
		s.run(1)
	}
	for range second {
		s.ok(s.Halt(id))
		s.run(1)
	}
	require.Empty(t, s.inputs)
}

func TestARepeatedOrderOutlastsATeleport(t *testing.T) {
	s := play(t, load(t, "", ""))
	id := s.spawn("Walker", at(0, 0))
	for tick := range 6 * second {
		if tick%(2*second) == 10 {
			s.ok(s.Teleport(id, at(5, 0), gas.Vec{}))
		}
		s.ok(s.GoTo(id, at(0, 4)))
		s.run(1)
	}
	s.requireEnds(id, gas.Arrived, gas.Arrived, gas.Arrived)
}

func TestARestoredWorldGoesOnWalking(t *testing.T) {
	r := load(t, twoGates, "")
	s := play(t, r)
	door := s.spawn("Door", at(0, 0))
	s.spawn("Door", at(12, 0))
	var ids []gas.EntityID
	for range 5 {
		ids = append(ids, s.send(at(-5, -10), at(-10, 10)))
	}
	for tick := range 15 * second {
		if tick == 6*second {
			s.apply(door, "Open")
		}
		if tick%7 == 0 {
			saved, err := s.Save()
			s.ok(err)
			restored := play(t, r)
			s.ok(restored.Restore(saved))
			restored.ends, s = s.ends, restored
		}
		s.run(1)
	}
	for _, id := range ids {
		require.Equal(t, gas.Arrived, s.ends[id][len(s.ends[id])-1])
		require.Less(t, apart(s.position(id), at(-10, 10)), 3.0)
	}
	require.Zero(t, s.overlaps(ids, 0.99))
}

func TestASaveHoldsADestinationThatIsHeldBack(t *testing.T) {
	s := play(t, load(t, "", ""))
	id := s.send(at(0, 0), at(0, 10))
	s.run(2)
	s.ok(s.GoTo(id, at(0, 10.5)))
	saved, err := s.Save()
	s.ok(err)
	require.Empty(t, s.engine.Inputs)
	s.ok(s.Restore(saved))
	s.run(3 * second)
	require.Equal(t, at(0, 10.5), s.position(id))
}

func TestAPathOfMoreCornersThanARouteHoldsIsSentInParts(t *testing.T) {
	const bends = 700
	var zigzag meshes.OBJ
	for i := range bends {
		x, z := float64(i), float64(i%2)
		zigzag += meshes.Floor(x, 0, x+0.5, 1.5, 0) + meshes.Floor(x+0.5, z, x+1, z+0.5, 0)
	}
	s := play(t, load(t, "", zigzag))
	id := s.send(at(0, 0), at(bends-1, 0))
	s.run(250 * second)
	s.requireEnds(id, gas.Arrived)
	require.Equal(t, 2, s.inputs[core.InputRoute])
}
