package client

import (
	"math"
	"slices"
	"time"

	"github.com/gasmirror/gasmirror/mirrorproto"
)

const (
	// window is how many pongs are remembered: about three seconds' worth.
	window = 32
	// minMargin covers the time from the start of a frame to its flush.
	minMargin = 2 * time.Millisecond
)

// timing estimates when a message sent now reaches the server.
type timing struct {
	// offset takes the client's clock to that arrival, on the server's clock.
	offset    time.Duration
	roundTrip time.Duration
	nextPing  time.Duration

	pongs               int
	offsets, roundTrips [window]time.Duration
}

// observeBatch gives a first estimate, which lacks the delay, until a pong comes.
func (t *timing) observeBatch(sent float64, arrived time.Duration) {
	if t.pongs == 0 {
		t.offset = duration(sent) - arrived
	}
}

// observePong uses quartiles, so that the few late pongs of a stall move nothing.
func (t *timing) observePong(pong *mirrorproto.Pong, arrived time.Duration) {
	t.offsets[t.pongs%window] = duration(pong.ErrorUnadjusted)
	t.roundTrips[t.pongs%window] = arrived - duration(pong.LocalTime)
	t.pongs++
	n := min(t.pongs, window)
	offsets, roundTrips := t.offsets, t.roundTrips
	slices.Sort(offsets[:n])
	slices.Sort(roundTrips[:n])
	// With even jitter, the slowest message is one interquartile range past the median.
	spread := offsets[n*3/4] - offsets[n/4]
	t.offset = offsets[n/2] + spread*5/4 + minMargin
	t.roundTrip = roundTrips[n/2]
}

// duration turns what is no time at all into 0.
func duration(seconds float64) time.Duration {
	if !(math.Abs(seconds) < 1e9) {
		return 0
	}
	return time.Duration(math.Round(seconds * float64(time.Second)))
}
