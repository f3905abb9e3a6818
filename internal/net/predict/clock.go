package predict

import (
	"time"

	"github.com/gasmirror/gasmirror/internal/engine/core"
)

const (
	maxMargin = 200 * time.Millisecond
	// calmVerdicts is how many requests in a row must have a tick to spare before the margin shrinks.
	calmVerdicts = 8
)

// clock says which tick a request sent now is for.
type clock struct {
	rate time.Duration // ticks a second
	tick core.Tick     // ran at
	at   time.Duration

	// margin is added to the caller's estimate, and steered by the verdicts.
	margin time.Duration
	calm   int
	// Requests up to this one were sent before the margin last grew.
	raisedAt uint64
}

// FollowClock is SetClock for a clock that may have slipped. The view has run on through
// ticks that the room put off, so it goes back by as many: each request would wait for them.
func (p *Predictor) FollowClock(tick core.Tick, at time.Duration) {
	slipped := p.clock.tickAt(at) - tick
	p.SetClock(tick, at)
	if !p.started || slipped <= 0 {
		return
	}
	p.view.Tick = max(p.view.Tick-slipped, p.confirmed.Tick)
	p.stale = true
	for i := range p.pending {
		p.pending[i].Tick = min(p.pending[i].Tick, p.view.Tick)
	}
}

// tickFor returns the first tick that runs at or after an arrival.
func (c *clock) tickFor(arrival time.Duration) core.Tick {
	since := arrival + c.margin - c.at
	part := since % time.Second * c.rate
	ticks := since/time.Second*c.rate + part/time.Second
	if part%time.Second > 0 {
		ticks++
	}
	return c.tick + core.Tick(ticks)
}

// tickAt returns the last tick that ran by a time. The millisecond covers the rounding of batch stamps.
func (c *clock) tickAt(at time.Duration) core.Tick {
	return c.tickFor(at+time.Millisecond-c.margin) - 1
}

// steer takes in how early request seq arrived. A stall makes many requests
// very late at once, so lateness adds one tick for each round trip and no more.
func (c *clock) steer(seq, lastSeq uint64, early core.Tick) {
	tick := time.Second / c.rate
	switch {
	case early < 0 && seq > c.raisedAt:
		c.margin = min(c.margin+tick, maxMargin)
		c.raisedAt = lastSeq
		c.calm = 0
	case early <= 0:
		c.calm = 0
	default:
		c.calm++
		if c.calm == calmVerdicts {
			c.margin, c.calm = max(c.margin-tick/2, 0), 0
		}
	}
}
