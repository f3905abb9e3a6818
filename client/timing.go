package client

import (
	"math"
	"time"

	"github.com/gasmirror/gasmirror/mirrorproto"
)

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
