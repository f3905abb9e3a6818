package server

import (
	"runtime/debug"
	"sync"
	"time"

	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/server/internal/tally"
)

// maxBacklog is how many ticks a late room runs back to back. Further behind, it lets its clock slip.
const maxBacklog = 8

// due returns when the next tick is to run.
func (r *Room) due() time.Duration { return r.rules().Duration(r.world.Tick()+1+r.offset) + r.shift }

// anchor makes the next tick due within one tick after now.
func (r *Room) anchor(now time.Duration) {
	now -= r.shift
	rate := time.Duration(r.rules().TickRate())
	passed := gas.Tick(now/time.Second*rate + now%time.Second*rate/time.Second)
	r.offset = passed - r.world.Tick()
	r.replicas.Replicator.SetClock(r.world.Tick()+1, r.due())
}

// run is the room's goroutine.
func (r *Room) run() {
	r.turn = r.server.polled.Join()
	defer r.turn.Leave()
	r.shift = r.turn.Shift(r.rules().Duration(1))
	r.anchor(r.server.now())
	for !r.ended {
		r.turn.Sleep(r.due()-r.server.now(), r.wake)
		r.catchUp()
	}
}

// eventLists lends a *[]gas.Event for one tick, so that rooms share one that is in the cache.
var eventLists = sync.Pool{New: func() any { return new([]gas.Event) }}

// catchUp runs the ticks that are due, and ends the room if it is to end.
func (r *Room) catchUp() {
	s := r.server
	for r.stopped() == nil {
		if s.now() < r.due() {
			return
		}
		if r.turn != nil {
			r.turn.Read(r.due(), s.now)
			r.players.fetch()
		}
		now := s.now()
		behind := now - r.due()
		if behind > r.rules().Duration(maxBacklog) {
			r.log.Warn("the room fell behind and lets its clock slip", "behind", behind)
			r.anchor(now - r.rules().Duration(1))
		}
		r.guard(func() { r.countedTick(now, behind) })
		s.polled.Write()
		r.endIfVacant(now)
	}
	r.finish()
	s.polled.Write()
}

// countedTick runs a tick that begins at start, which is behind its time by that much.
func (r *Room) countedTick(start, behind time.Duration) {
	lent := eventLists.Get().(*[]gas.Event)
	r.events = *lent
	r.tick(start)

	end := r.server.now()
	late := behind >= r.rules().Duration(1)
	r.tickedAt.Store(int64(end))
	tally.Of(r.server).CountTick(end-start, late, r.events)

	*lent, r.events = r.events, nil
	eventLists.Put(lent)
}

// guard turns a panic, in game code or ours, into the end of this room.
func (r *Room) guard(work func()) {
	defer func() {
		if cause := recover(); cause != nil {
			r.log.Error("the room panicked and ends", "panic", cause, "stack", string(debug.Stack()))
			r.stop(errFailed)
		}
	}()
	work()
}
