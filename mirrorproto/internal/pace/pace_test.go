package pace

import (
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/require"
)

// steadyAfter notes a tick after each pause.
func steadyAfter(t *testing.T, pauses ...time.Duration) (steady bool) {
	synctest.Test(t, func(*testing.T) {
		var p Pace
		for _, pause := range pauses {
			time.Sleep(pause)
			p.Note()
		}
		steady = p.Steady()
	})
	return steady
}

func TestOnlyFastTicksAreSteady(t *testing.T) {
	const ms = time.Millisecond
	require.False(t, steadyAfter(t))
	require.False(t, steadyAfter(t, 0))
	require.True(t, steadyAfter(t, 0, 50*ms))
	require.True(t, steadyAfter(t, 0, 16*ms, 16*ms))
	require.False(t, steadyAfter(t, 0, 50*ms, 100*ms))
	require.False(t, steadyAfter(t, 0, 2*ms, 2*ms, 96*ms, 2*ms, 2*ms), "three shifts of slow rooms")
}

func TestAPaceEndsWithItsTicks(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var p Pace
		for range 2 {
			p.Note()
			time.Sleep(MaxInterval - 1)
		}
		require.True(t, p.Steady())
		time.Sleep(time.Nanosecond)
		require.False(t, p.Steady())
	})
}
