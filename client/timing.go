package client

import (
	"math"
	"slices"
	"time"

	"github.com/gasmirror/gasmirror/mirrorproto"
)

const (
	// window is how many delays are remembered: about three seconds' worth.
	window = 32
	// A delay is not taken for jitter if it is a jump over the longest, or a fall under the shortest.
	jump, fall = 100 * time.Millisecond, 50 * time.Millisecond
	// lastingRise is how many delays in a row must be a jump too long, and alike, to be believed.
	lastingRise = 8
)

// delays follows how long pings take, and leaves out those that a stall held up.
//
// A stall lets its pings through together, so each has waited less than the one
// before. After a real rise they all take equally long. A fall is believed at
// once, since no ping is faster than its link. Either change starts the window anew.
type delays struct {
	recent [window]time.Duration
	count  int // since the window started

	// The run of delays that are too long, and the first of it.
	rising   int
	risingTo time.Duration

	// usual is the median, and longest allows for jitter.
	usual, longest time.Duration
}

func (d *delays) add(delay time.Duration) {
	switch {
	case d.count == 0:
	case delay < slices.Min(d.recent[:min(d.count, window)])-fall:
		d.count = 0
	case delay > d.longest+jump:
		if !d.riseLasts(delay) {
			return
		}
		d.count = 0
	}
	d.recent[d.count%window] = delay
	d.count++
	d.rising = 0
	d.estimate(delay)
}

func (d *delays) riseLasts(delay time.Duration) bool {
	if d.rising == 0 || delay < d.risingTo-jump {
		d.rising, d.risingTo = 0, delay
	}
	d.rising++
	return d.rising == lastingRise
}

func (d *delays) estimate(latest time.Duration) {
	n, sorted := min(d.count, window), d.recent
	slices.Sort(sorted[:n])
	// With even jitter, the slowest message is one interquartile range past the median.
	last := n - 1
	spread := sorted[last*3/4] - sorted[last/4]
	d.usual = sorted[last/2]
	// While a queue drains, the window is wide and lags behind.
	d.longest = min(d.usual+spread*5/4, latest+2*jump)
}

// minMargin covers the time from the start of a frame to its flush.
const minMargin = 2 * time.Millisecond

// timing estimates when a message sent now reaches the server.
type timing struct {
	// offset takes the client's clock to that arrival, on the server's clock.
	offset   time.Duration
	nextPing time.Duration

	// Each of offsets is the way up, plus the difference between the clocks.
	offsets, roundTrips delays
}

// restart is for a new connection. The estimates hold until it gives its own.
func (t *timing) restart() { t.offsets.count, t.roundTrips.count, t.nextPing = 0, 0, 0 }

// observeBatch gives a first estimate, which lacks the delay, until a pong comes.
func (t *timing) observeBatch(sent float64, arrived time.Duration) {
	if t.offsets.count == 0 {
		t.offset = duration(sent) - arrived
	}
}

func (t *timing) observePong(pong *mirrorproto.Pong, arrived time.Duration) {
	t.offsets.add(duration(pong.ErrorUnadjusted))
	t.roundTrips.add(arrived - duration(pong.LocalTime))
	t.offset = t.offsets.longest + minMargin
}

// duration turns what is no time at all into 0.
func duration(seconds float64) time.Duration {
	if !(math.Abs(seconds) < 1e9) {
		return 0
	}
	return time.Duration(math.Round(seconds * float64(time.Second)))
}
