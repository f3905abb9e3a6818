package predict

import (
	"slices"
	"time"

	"github.com/gasmirror/gasmirror/internal/engine/core"
)

// phase is a time in parts of a tick.
type phase int64

const wholeTick phase = 1024

func phaseOf(tick core.Tick) phase { return phase(tick) * wholeTick }

// maxSlew is the most that the lead is eased by. A greater change is made at once.
const maxSlew = 100 * time.Millisecond

// frame is the time that the display shows. Only a game with motors keeps it.
type frame struct {
	now, began, length time.Duration // by the client's own clock
	// lead takes now to when a message arrives. It follows its estimate gently, since each jump would show in the player's walk.
	lead time.Duration
	// start and end are the view's time in the last frame and in this one.
	start, end phase
}

// SetNow gives the client's own time, before each Update. Only what motors show depends on it.
func (p *Predictor) SetNow(now time.Duration) { p.frame.now = now }

// beginFrame returns the tick that the view is to reach. A second Update at the same time goes on with the same frame.
func (p *Predictor) beginFrame(arrival time.Duration) core.Tick {
	if !p.rules.HasMotor {
		return p.clock.tickFor(arrival)
	}
	f := &p.frame
	f.began, f.length = f.now, min(max(f.now-f.began, 0), time.Second)
	p.playback.advance(f.length, p.confirmed.Tick, &p.clock)
	p.clock.relax(p.view.Tick)
	change := arrival + p.clock.margin - f.now - f.lead
	if change.Abs() <= maxSlew && p.showsMovement() {
		change = min(max(change, -f.length/16), f.length/8)
	}
	f.lead += change
	if f.length > 0 {
		f.start = f.end
	}
	f.end = p.clock.phaseAt(f.now + f.lead)
	if f.end < f.start && f.start <= phaseOf(p.view.Tick) {
		f.end = f.start // the view stands still, and so does the display
	}
	return p.clock.tickFor(f.now + f.lead - p.clock.margin)
}

// showsMovement reports whether a jump of the view's time would be seen.
func (p *Predictor) showsMovement() bool {
	inMotion := func(e *core.Entity) bool { return e.Motion.End != 0 }
	return len(p.view.Walkers) > 0 || slices.ContainsFunc(p.view.Entities, inMotion)
}

// withinTick returns how far a time is into the view's tick.
func (p *Predictor) withinTick(at phase) phase {
	return min(max(at-phaseOf(p.view.Tick-1), 0), wholeTick)
}

func (p *Predictor) frameStart() phase { return p.withinTick(p.frame.start) }
func (p *Predictor) frameEnd() phase   { return p.withinTick(p.frame.end) }

const (
	// The others are shown so far behind the latest tick that the next is there in time, with half a tick to spare.
	spareDelay = wholeTick / 2
	firstDelay = 2 * wholeTick
	// After a stall they catch up at double speed until within longDelay, and at once until within maxDelay.
	longDelay = 200 * time.Millisecond
	maxDelay  = time.Second
)

// playback is the time at which the others' motors are shown. It runs evenly, whatever the jitter.
type playback struct {
	at phase
	// least is the least delay since the window began, a second ago at most.
	least  phase
	window time.Duration
	// excess is the delay that it is working off, or if negative building up.
	excess phase
}

func (b *playback) advance(length time.Duration, latest core.Tick, c *clock) {
	newest, step := phaseOf(latest), c.phases(length)
	if b.at == 0 {
		b.at, b.least = max(newest-firstDelay, 1), spareDelay
		return
	}
	haste := min(max(b.excess, -step/16), step/16)
	b.excess -= haste
	if newest-b.at > c.phases(longDelay)+step {
		haste, b.excess = step, 0
	}
	b.at = min(max(b.at+step+haste, newest-c.phases(maxDelay)), newest)
	b.least = min(b.least, newest-b.at)
	if b.window += length; b.window >= time.Second {
		b.excess, b.least, b.window = b.least-spareDelay, newest-b.at, 0
	}
}

// tick returns the nearest.
func (b *playback) tick() core.Tick { return core.Tick((b.at + wholeTick/2) / wholeTick) }
