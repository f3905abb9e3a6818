package sim_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/client"
	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/testkit/sim"
)

const fenced = "walls: [{box: [10, 4, 1], at: [0, 0, 5]}]\n"

func TestAClickIsCorrectedOnlyIfItsStraightWayIsBlocked(t *testing.T) {
	s := startRunners(t, fenced, 1)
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
	s := startRunners(t, fenced, 1)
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
