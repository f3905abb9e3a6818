package client_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/gas"
)

// slowestCast casts again and again for a while, and returns the longest wait for a verdict.
func (r *rig) slowestCast(period time.Duration) (slowest time.Duration) {
	for end := r.Now() + period; r.Now() < end; {
		start := r.Now()
		require.Equal(r.t, gas.OK, r.await(r.wave()))
		slowest = max(slowest, r.Now()-start)
	}
	return slowest
}

// lead returns how far the view is ahead of the server.
func (r *rig) lead() time.Duration { return time.Duration(r.View().Tick()-r.world().Tick()) * tick }

func TestCastsAfterAStallWaitNoLongerThanBefore(t *testing.T) {
	for name, stall := range map[string]func(*rig, time.Duration){
		"up":   func(r *rig, d time.Duration) { r.wire.Up.Hold(d) },
		"down": func(r *rig, d time.Duration) { r.wire.Down.Hold(d) },
		"both ways": func(r *rig, d time.Duration) {
			r.wire.Up.Hold(d)
			r.wire.Down.Hold(d)
		},
		"of the client's frames": func(r *rig, d time.Duration) { r.clientWakes = r.Now() + d },
		"of the room":            func(r *rig, d time.Duration) { r.serverWakes = r.Now() + d },
		"of the server's process": func(r *rig, d time.Duration) {
			r.wire.Up.Hold(d)
			r.serverWakes = r.Now() + d
		},
	} {
		t.Run(name, func(t *testing.T) {
			for _, played := range []time.Duration{200 * ms, 4 * time.Second} {
				r := connect(t, waveGame)
				r.run(played)
				for _, length := range []time.Duration{4 * time.Second, time.Second, 400 * ms, 9 * time.Second} {
					stall(r, length)
					r.run(length + 2*roundTrip)
					assert.LessOrEqual(t, r.RoundTrip(), roundTrip+2*tick, length)
					assert.LessOrEqual(t, r.slowestCast(4*time.Second), roundTrip+3*tick, length)
				}
			}
		})
	}
}

func TestAStallOfTheFirstPingsLeavesNoLead(t *testing.T) {
	r := connect(t, waveGame)
	r.wire.Up.Hold(4 * time.Second)
	r.run(4*time.Second + 2*roundTrip)
	assert.LessOrEqual(t, r.slowestCast(4*time.Second), roundTrip+3*tick)
}

func TestTheViewFollowsALastingChangeInLatency(t *testing.T) {
	r := join(t, waveGame)
	for _, oneWay := range []time.Duration{500 * ms, 30 * ms, 200 * ms} {
		r.wire.RoundTrip = 2 * oneWay
		highest := max(r.lead(), oneWay)
		for range 250 {
			r.run(frame)
			require.LessOrEqual(t, r.lead(), highest+2*tick, "it overshoots on the way to %v", oneWay)
		}
		assert.InDelta(t, oneWay, r.lead(), float64(2*tick))
	}
}
