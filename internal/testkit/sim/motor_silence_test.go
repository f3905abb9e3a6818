package sim_test

import (
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/client"
	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/testkit/sim"
	"github.com/gasmirror/gasmirror/server"
)

func TestASilentClientStandsUntilItIsHeardAgain(t *testing.T) {
	s := startRunners(t, "")
	c := joined(t, s, sim.Link{RoundTrip: 100 * time.Millisecond}, client.Options{})
	onNextFrame(t, s, c, func() error { return c.Walk(east, still) })
	require.NoError(t, s.Run(time.Second))

	c.Wire.Up.Hold(4 * time.Second)
	silentFrom := truth(s, c)
	require.NoError(t, s.Run(4*time.Second))
	stoodAt := truth(s, c)
	assert.InDelta(t, runSpeed, apart(silentFrom, stoodAt), 1, "it walks on for a second")

	require.NoError(t, s.Run(time.Second))
	assert.InDelta(t, runSpeed, apart(stoodAt, truth(s, c)), 1, "the direction that it never took back counts again")
}

func TestAChangeOfSceneLeavesNobodyWalking(t *testing.T) {
	config := runnersConfig(t, "firstScene: Town\nscenes: {Town: {path: Town.unity}, Cave: {path: Cave.unity}}\n")
	config.Hooks.Spawn = func(_ *server.Room, o *server.Object) { assert.NoError(t, o.DontDestroyOnLoad()) }
	s, err := sim.New(config, 1)
	require.NoError(t, err)
	// The simulator's checks know of no change of scene, so this client is not one of its own.
	c := client.New(client.Options{Clock: s.Now, Room: s.Room.Name()})
	s.Connect(sim.Link{RoundTrip: 100 * time.Millisecond}, s.Server.Accept, c.Accept)
	play := func(seconds int, script func()) {
		for range seconds * 60 {
			require.NoError(t, s.Run(time.Second/60))
			_, err := c.Update()
			require.NoError(t, err)
			script()
			require.NoError(t, c.Flush())
		}
	}
	play(1, func() {})

	// It turns in every frame until it hears of the change, as a script of the old scene does.
	turns, heard := []gas.Vec{east, north}, false
	turn := func() {
		slices.Reverse(turns)
		heard = heard || c.Walk(turns[0], still) != nil
	}
	play(1, turn)
	require.NoError(t, s.Room.ChangeScene("Cave"))
	play(2, turn)
	require.True(t, heard)
	self := s.World().Entity(c.Self().ID())
	assert.True(t, self.Exists() && !self.Walking())
	assert.Less(t, apart(gas.Vec{}, self.Position()), 2.0)
}
