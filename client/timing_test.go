package client

import (
	"math"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/gasmirror/gasmirror/mirrorproto"
)

const (
	ms = time.Millisecond
	// skew is how far the server's clock is ahead.
	skew = -time.Hour
)

// pinger feeds a timing one ping after another.
type pinger struct {
	timing
	now time.Duration
}

func (p *pinger) ping(count int, up, down time.Duration) {
	for range count {
		p.now += pingInterval
		p.observePong(&mirrorproto.Pong{LocalTime: p.now.Seconds(), ErrorUnadjusted: (skew + up).Seconds()}, p.now+up+down)
	}
}

func TestTimingOnASteadyLink(t *testing.T) {
	var p pinger
	p.observeBatch(1, time.Hour+time.Second)
	assert.Equal(t, skew, p.offset)
	p.ping(1, 70*ms, 10*ms)
	p.observeBatch(1, 0)
	assert.Equal(t, skew+70*ms+minMargin, p.offset, "only the way up counts")
	assert.Equal(t, 80*ms, p.roundTrips.usual)
}

func TestTimingCoversJitter(t *testing.T) {
	const jitter, pings = 40 * ms, 5000
	var p pinger
	random, late := rand.New(rand.NewPCG(1, 0)), 0
	var spare time.Duration
	for range pings {
		up := 50*ms + time.Duration(random.Int64N(int64(jitter)))
		if skew+up > p.offset {
			late++
		}
		p.ping(1, up, 50*ms)
		spare += p.offset - (skew + 50*ms + jitter)
	}
	assert.Less(t, late, pings/25)
	assert.Less(t, spare/pings, jitter/4, "and does not lead by much more than it must")
}

func TestTimingIgnoresAStall(t *testing.T) {
	// How much less each ping waits than the one before: all come at once, or over a slow link.
	for _, gain := range []time.Duration{pingInterval, pingInterval / 2, pingInterval / 4} {
		var p pinger
		p.ping(window, 20*ms, 20*ms)
		for wait := 4 * time.Second; wait > 0; wait -= gain {
			p.ping(1, 20*ms+wait, 20*ms)
			assert.Equal(t, skew+20*ms+minMargin, p.offset)
			assert.Equal(t, 40*ms, p.roundTrips.usual)
		}
	}
}

func TestTimingFollowsALastingRiseSoonAndAFallAtOnce(t *testing.T) {
	var p pinger
	p.ping(window, 20*ms, 20*ms)
	p.ping(1, 4*time.Second, 20*ms) // the route changes with a stall
	p.ping(lastingRise, 400*ms, 400*ms)
	assert.Equal(t, skew+400*ms+minMargin, p.offset)
	assert.Equal(t, 800*ms, p.roundTrips.usual)
	p.ping(1, 20*ms, 20*ms)
	assert.Equal(t, skew+20*ms+minMargin, p.offset)
}

func TestTimingKeepsCloseToAQueueThatDrainsSlowly(t *testing.T) {
	var p pinger
	for up := time.Second; up > 0; up -= 20 * ms {
		p.ping(1, up, 20*ms)
		assert.LessOrEqual(t, p.offset, skew+up+2*jump+minMargin)
	}
}

func TestTimingSurvivesNonsense(t *testing.T) {
	var p pinger
	p.ping(window, 20*ms, 20*ms)
	for _, bad := range []float64{math.NaN(), math.Inf(1), -1e300} {
		assert.Zero(t, duration(bad))
		p.observePong(&mirrorproto.Pong{LocalTime: bad, ErrorUnadjusted: bad}, p.now)
	}
	assert.Equal(t, skew+20*ms+minMargin, p.offset)
}
