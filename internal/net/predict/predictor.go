// Package predict is a client's side of the ability system.
//
// The view is the confirmed state plus the pending requests, run again by the
// same engine as the server's. Nothing is ever undone: a verdict takes a
// request off the list, and the next view is built without it. Events come
// from comparing views and from a ledger of what has been shown, so game code
// hears of each thing once, however often it is replayed.
//
// Most programs use package client, which feeds a Predictor from a connection.
package predict

import (
	"time"

	"github.com/google/uuid"

	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/engine/codec"
	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/engine/move"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
)

// maxLead is how many seconds the view may run ahead of the confirmed state.
// Past that the link is as good as dead, and the view stands still.
const maxLead = 2

// Predictor holds one connection's confirmed state and view. One goroutine uses it at a time.
type Predictor struct {
	rules     *rules.Rules
	confirmed *core.World
	view      *core.World
	codec     codec.Codec
	stream    codec.Stream
	clock     clock

	disabled bool
	started  bool // the first snapshot has come
	midTick  bool // a snapshot has come, and the changes of its tick have not
	stale    bool // the view must be built again
	updated  bool // since the last changes
	away     bool // the connection was lost, and the first changes of the next have not come

	unsent  []uint64               // the counters of requests that were lost before they left
	wasDead map[core.EntityID]bool // of entities that have left the confirmed state since game code was last told

	lastSeq uint64
	turned  core.Tick // of the last request that turned a hold
	pending []pending
	delayed core.Private            // only its delay, as the verdicts have told it
	claims  []claim                 // of the player, applied to the view
	places  map[core.EntityID]claim // of carried entities, applied to the confirmed state
	seen    core.Tick
	bases   map[core.EntityID]toldBasis
	outbox  []core.Request
	encoded []byte

	// Of motors.
	drivers    []*driver
	lastSteer  uint32
	repeatedAt time.Duration
	frame      frame
	playback   playback
	tracks     map[core.EntityID]*track
	foreseen   []foresight
	scratch    move.Walk
	sending    []codec.Steer

	// Events on their way to game code.
	arrived   []core.Event // from the server
	predicted []core.Event // from running the view
	ledger    []entry
	queues    []queue
	misses    []core.Event // corrections
	shown     shown
	out       []core.Event
}

// New returns a predictor that waits for its first snapshot.
func New(r *gas.Rules) *Predictor {
	sealed := (*rules.Sealed)(r)
	p := &Predictor{
		rules:     sealed.Client(),
		tracks:    map[core.EntityID]*track{},
		bases:     map[core.EntityID]toldBasis{},
		wasDead:   map[core.EntityID]bool{},
		places:    map[core.EntityID]claim{},
		confirmed: core.New(sealed, core.Derive, 0, core.Extensions{}),
		view:      core.New(sealed, core.Predict, 0, core.Extensions{}),
	}
	p.codec.World = p.confirmed
	p.clock.rate = time.Duration(p.rules.TickRate)
	return p
}

// View returns what to show. It changes in Update, Snapshot and the methods that make requests.
func (p *Predictor) View() *gas.View { return (*gas.View)(p.view.Seal()) }

// Confirmed returns the server's state as of its latest message.
func (p *Predictor) Confirmed() *gas.View { return (*gas.View)(p.confirmed.Seal()) }

// Pending returns how many requests have had no verdict.
func (p *Predictor) Pending() int { return len(p.pending) }

// SetEnabled switches prediction, which starts on. Without it the view is the
// confirmed state, and every request is sent and shows when the server answers.
func (p *Predictor) SetEnabled(on bool) {
	p.stale = p.stale || p.disabled == on
	p.disabled = !on
}

// SetClock records that a tick ran at a time on the server's batch clock.
func (p *Predictor) SetClock(tick gas.Tick, at time.Duration) { p.clock.tick, p.clock.at = tick, at }

// Update brings the view up to date; call it once a frame. arrival is when, on
// the server's batch clock, a message sent now would get there, allowing for jitter.
func (p *Predictor) Update(arrival time.Duration) {
	if !p.started || p.midTick {
		return
	}
	p.updated = true
	tick := p.beginFrame(arrival)
	p.refresh()
	if !p.disabled {
		p.placeOthers(p.view, p.playback.tick())
		p.advance(p.bound(tick), nil)
	}
	p.reassert()
	p.fade()
	p.publish()
}

// AppendEvents appends the events since its last call, in order.
func (p *Predictor) AppendEvents(dst []gas.Event) []gas.Event {
	// Only package gas can make its events, from the list of a world.
	p.out, p.confirmed.Events = p.confirmed.Events, p.out
	dst = (*gas.World)(p.confirmed.Seal()).AppendEvents(dst)
	p.out, p.confirmed.Events = p.confirmed.Events[:0], p.out
	return dst
}

// bound keeps the view's tick past the confirmed one, within maxLead, and from going back.
func (p *Predictor) bound(tick core.Tick) core.Tick {
	known := p.confirmed.Tick
	return min(max(tick, p.view.Tick, known+1), known+core.Tick(maxLead*p.rules.TickRate))
}

// refresh builds a stale view again, for the same tick if it can, so that any
// difference is the server's doing and not that of time.
func (p *Predictor) refresh() {
	if !p.stale || p.midTick {
		return
	}
	p.stale = false
	p.confirmQueues()
	tick := p.view.Tick
	for i := range p.pending {
		tick = max(tick, p.pending[i].Tick) // the view falls behind them while prediction is off
	}
	tick = p.bound(tick)
	foreseenAt := p.view.Tick
	p.noteForesight()
	p.acknowledge()
	p.applyPlaces()
	p.view.CopyFrom(p.confirmed)
	p.placeOthers(p.view, p.playback.tick())
	for i := range p.pending {
		if e := p.view.Entity(p.pending[i].Entity); e != nil {
			e.Private.Delay, e.Private.DelayUntil = p.delayed.Delay, p.delayed.DelayUntil
		}
	}
	p.predicted = p.predicted[:0]
	for i := range p.ledger {
		p.ledger[i].current = false
	}
	if !p.disabled {
		p.advance(tick, p.pending)
	}
	p.applyClaims(p.view)
	p.keepVisibleMisses()
	p.correctMoves(foreseenAt)
}

// advance runs the view up to a tick, with each of requests at its own. One
// that the server has not run by the confirmed tick can only run after it.
func (p *Predictor) advance(to core.Tick, requests []pending) {
	for ; len(requests) > 0; requests = requests[1:] {
		r := &requests[0]
		if !r.predicted || !p.view.Rebuffer(&r.Request, r.early, r.overtaken) {
			break
		}
	}
	for p.view.Tick < to {
		waiting := len(requests)
		for ; len(requests) > 0 && requests[0].Tick <= p.view.Tick+1; requests = requests[1:] {
			if r := &requests[0]; r.predicted {
				p.rewindFor(&r.Request)
				p.view.Queue(&core.Input{Kind: core.InputRequest, Subject: r.Entity, Request: r.Request})
			}
		}
		p.queueSteering()
		p.view.Step()
		if len(requests) < waiting {
			p.placeOthers(p.view, p.playback.tick())
		}
		p.collect()
	}
}

// collect takes the events that the view has raised.
func (p *Predictor) collect() {
	for i := range p.view.Events {
		switch ev := &p.view.Events[i]; {
		case ev.Kind == core.AttributeChanged:
			p.blameExecution(ev, p.view.Events[:i])
			p.expect(ev)
		case p.momentary(ev) && hasRoom(len(p.predicted), ev):
			p.predicted = append(p.predicted, *ev)
		}
	}
	p.view.Events = p.view.Events[:0]
}

// publish turns all that has changed into events: first who and what there is,
// then what happened, then the state that it left.
func (p *Predictor) publish() {
	if p.stale {
		return // what has arrived must not be told before the view shows it
	}
	p.showArrivals()
	for i := 0; i < len(p.arrived); i++ { // confirming can add to the list
		p.confirm(&p.arrived[i])
	}
	for i := range p.predicted {
		p.foresee(&p.predicted[i])
	}
	p.arrived, p.predicted = p.arrived[:0], p.predicted[:0]
	p.cancel(func(told entry) bool { return !told.current && !p.mayStillCome(&told.event) })
	p.out, p.misses = append(p.out, p.misses...), p.misses[:0]
	p.showState()
	p.shown.gap = false
	clear(p.wasDead)
}

func (p *Predictor) emit(ev core.Event) {
	if ev.Tick == 0 {
		ev.Tick = p.view.Tick
	}
	if ev.Key.Seq != 0 && ev.GUID == uuid.Nil {
		ev.GUID = p.confirmed.GUID(ev.Key.Activation)
	}
	p.out = append(p.out, ev)
}
