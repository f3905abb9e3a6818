package predict

import (
	"time"

	"github.com/gasmirror/gasmirror/internal/engine/core"
)

const (
	maxMargin = 200 * time.Millisecond
	// calmVerdicts is how many requests in a row must have a tick to spare before the margin shrinks.
	calmVerdicts = 8
	calmSeconds  = 10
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
	// So were the inputs to motors up to this tick.
	lateUntil core.Tick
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
	p.slipDrivers()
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

// phaseAt returns a time on the server's batch clock in parts of a tick.
func (c *clock) phaseAt(at time.Duration) phase { return phaseOf(c.tick) + c.phases(at-c.at) }

func (c *clock) phases(d time.Duration) phase {
	perSecond := c.rate * time.Duration(wholeTick)
	return phase(d/time.Second*perSecond + d%time.Second*perSecond/time.Second)
}

// steerByInput takes in that the input for a tick was late, as the view is at another.
func (c *clock) steerByInput(late, now core.Tick) {
	if late > c.lateUntil {
		c.margin = min(c.margin+time.Second/c.rate, maxMargin)
		c.lateUntil, c.calm = now+2, 0
	}
}

// relax shrinks a margin that late inputs have raised, once they have been on time for a while.
func (c *clock) relax(now core.Tick) {
	if c.lateUntil != 0 && now >= c.lateUntil+calmSeconds*core.Tick(c.rate) {
		c.margin = max(c.margin-time.Second/c.rate/2, 0)
		c.lateUntil = now
	}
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
