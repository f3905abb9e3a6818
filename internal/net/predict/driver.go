package predict

import (
	"slices"
	"time"

	"github.com/gasmirror/gasmirror/internal/engine/codec"
	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/engine/move"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
)

// driver turns what a player holds, from frame to frame, into an owned motor's inputs, one a tick.
//
// While the view is at a tick, the display shows the step into the next. That step's input is the mean of what was held
// over the tick. So a key that goes down or up shows in its own frame, with no jump, and takes the body as far at any frame rate.
type driver struct {
	entity core.EntityID
	held   move.Direction
	look   move.Direction
	facing core.Vec // look, exactly

	// In the view's tick, sum adds up what was held before the phase since.
	tick       core.Tick
	since      phase
	sumX, sumZ int64

	// pending are the inputs that the server has yet to acknowledge. The view has run the first few.
	pending []codec.Steer
	applied int

	sends   int // since pending last grew
	sentSeq uint32
	sentAt  time.Duration
}

// begin starts the sum of a tick, unless it has.
func (d *driver) begin(tick core.Tick) {
	if d.tick != tick {
		d.tick, d.since, d.sumX, d.sumZ = tick, 0, 0, 0
	}
}

// hold changes the direction, as of a phase of the tick.
func (d *driver) hold(direction move.Direction, at phase) {
	at = max(at, d.since)
	d.sumX += int64(d.held.X) * int64(at-d.since)
	d.sumZ += int64(d.held.Z) * int64(at-d.since)
	d.held, d.since = direction, at
}

// release forgets what was held in this tick, which would otherwise undo an order.
func (d *driver) release() { d.held, d.sumX, d.sumZ = move.Direction{}, 0, 0 }

// mean returns the mean of what was held in the tick, up to a phase.
func (d *driver) mean(until phase) move.Direction {
	if until <= d.since {
		until = d.since
	}
	if until == 0 {
		return d.held
	}
	rest := int64(until - d.since)
	return move.Direction{
		X: int8((d.sumX + int64(d.held.X)*rest) / int64(until)),
		Z: int8((d.sumZ + int64(d.held.Z)*rest) / int64(until)),
	}
}

// maxSteers is more inputs than the longest lead has ticks.
const maxSteers = maxLead*rules.MaxTickRate + 2

// add makes an input pending. If there are too many, the oldest are long late, and become one.
func (d *driver) add(s codec.Steer) {
	d.pending = codec.AddSteer(d.pending, s)
	d.applied = min(d.applied, len(d.pending)-1)
	if len(d.pending) > maxSteers {
		d.pending[1].Input = d.pending[0].Then(d.pending[1].Input)
		d.pending = slices.Delete(d.pending, 0, 1)
		d.applied = max(d.applied-1, 0)
	}
	d.sends = 0
}

// acknowledge drops the inputs up to a number, for a view that is to be built again.
func (d *driver) acknowledge(seq uint32) {
	d.pending = slices.DeleteFunc(d.pending, func(s codec.Steer) bool { return s.Seq <= seq })
	d.applied = 0
}

// due returns the inputs that the view has yet to run by a tick.
func (d *driver) due(tick core.Tick) []codec.Steer {
	end := d.applied
	for end < len(d.pending) && d.pending[end].Tick <= tick {
		end++
	}
	return d.pending[d.applied:end]
}
