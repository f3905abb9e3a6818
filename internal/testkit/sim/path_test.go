package sim_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/client"
	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/testkit/sim"
	"github.com/gasmirror/gasmirror/server"
)

const fenced = "walls: [{box: [10, 4, 1], at: [0, 0, 5]}]\n"

func TestAClickIsCorrectedOnlyIfItsStraightWayIsBlocked(t *testing.T) {
	s := startRunners(t, fenced)
	c := joined(t, s, sim.Link{RoundTrip: 200 * time.Millisecond}, client.Options{})
	corrections := 0
	c.OnEvent = func(ev gas.Event) {
		if ev.Kind == gas.MoveCorrected {
			corrections++
		}
	}
	walkTo := func(destination gas.Vec) {
		onNextFrame(t, s, c, func() error { return c.WalkTo(destination) })
		require.NoError(t, s.Run(4*time.Second))
		require.Equal(t, destination, truth(s, c))
		require.Equal(t, destination, shown(c, c.Self().ID()))
	}
	walkTo(vec(1, 4))
	require.Zero(t, corrections)
	walkTo(vec(0, 10))
	require.Equal(t, 1, corrections)
}

func TestAClientFollowsACrowdOfNPCsAndCanAskTheWay(t *testing.T) {
	s := startRunners(t, fenced)
	c := joined(t, s, sim.Link{RoundTrip: 100 * time.Millisecond}, client.Options{})
	var npcs []gas.EntityID
	for range 8 {
		id, err := s.World().Spawn(gas.Spawn{Unit: "Runner", Position: vec(2, -4)})
		require.NoError(t, err)
		require.NoError(t, s.World().GoTo(id, vec(0, 12)))
		npcs = append(npcs, id)
	}
	require.NoError(t, s.Run(8*time.Second))
	for _, id := range npcs {
		require.Less(t, apart(c.View().Entity(id).Position(), vec(0, 12)), 2.5)
	}

	ours, err := c.View().Paths("Runner")
	require.NoError(t, err)
	theirs, err := s.World().View().Paths("Runner")
	require.NoError(t, err)
	require.Equal(t, theirs.Find(still, vec(1, 9)), ours.Find(still, vec(1, 9)))
}

func TestAHeldPointerKeepsThePath(t *testing.T) {
	const pocket = "walls: [{box: [10, 4, 1], at: [0, 0, 5]}, {box: [8, 4, 8], at: [0, 0, 14]}]\n"
	for name, held := range map[string]struct {
		at, drift   gas.Vec
		corrections int
	}{
		"in the open, drifting":   {at: vec(20, 1), drift: vec(0, 0.003)},
		"behind a wall":           {at: vec(1, 8), corrections: 1},
		"behind a wall, drifting": {at: vec(1, 8), drift: vec(0.001, 0), corrections: 1},
		"in a wall":               {at: vec(1, 12), corrections: 1},
		"in a wall, drifting":     {at: vec(1, 12), drift: vec(0, 0.001), corrections: 1},
	} {
		t.Run(name, func(t *testing.T) {
			config := runnersConfig(t, pocket)
			ends := 0
			config.Hooks.Tick = func(_ *server.Room, events []gas.Event) {
				for _, ev := range events {
					if ev.Kind == gas.Arrived || ev.Kind == gas.Stranded {
						ends++
					}
				}
			}
			s := start(t, config, 1)
			c := joined(t, s, sim.Link{RoundTrip: 400 * time.Millisecond}, client.Options{})
			pointer, visible := held.at, 0
			c.OnEvent = func(ev gas.Event) {
				if ev.Kind == gas.MoveCorrected && ev.Value.Float64() > runSpeed/30 { // a step
					visible++
				}
			}
			c.OnFrame = func() {
				pointer = pointer.Add(held.drift)
				require.NoError(t, c.WalkTo(pointer))
			}
			require.NoError(t, s.Run(5*time.Second))
			require.Less(t, apart(truth(s, c), pointer), 4.0)
			require.Equal(t, held.corrections, visible)
			require.Less(t, c.Tally.MoveCorrections, 15, "a new route may differ by a hair, but not in each of 150 ticks")
			if held.drift == still {
				require.Equal(t, held.corrections, c.Tally.MoveCorrections)
				require.Equal(t, 1, ends, "a pointer that rests is one order")
			}
		})
	}
}

func TestAHaltEndsAWalkThatWaitsForAWayToOpen(t *testing.T) {
	config := runnersConfig(t, "walls: [{box: [8, 4, 8], at: [0, 0, 8]}]\n")
	s := start(t, config, 1)
	c := joined(t, s, sim.Link{RoundTrip: 100 * time.Millisecond}, client.Options{})
	onNextFrame(t, s, c, func() error { return c.WalkTo(vec(0, 7)) })
	require.NoError(t, s.Run(2*time.Second))
	_, waits := s.World().Entity(c.Self().ID()).Destination()
	require.True(t, waits)
	onNextFrame(t, s, c, c.Halt)
	require.NoError(t, s.Run(time.Second))
	_, waits = s.World().Entity(c.Self().ID()).Destination()
	require.False(t, waits)
}
