package sim_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/client"
	"github.com/gasmirror/gasmirror/internal/testkit/sim"
)

func TestASilentClientStandsUntilItIsHeardAgain(t *testing.T) {
	s := startRunners(t, "", 1)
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
