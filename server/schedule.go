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
func (r *Room) due() time.Duration { return r.rules().Duration(r.world.Tick() + 1 + r.offset) }

// anchor makes the next tick due within one tick after now.
func (r *Room) anchor(now time.Duration) {
	rate := time.Duration(r.rules().TickRate())
	passed := gas.Tick(now/time.Second*rate + now%time.Second*rate/time.Second)
	r.offset = passed - r.world.Tick()
	r.replicas.Replicator.SetClock(r.world.Tick()+1, r.due())
}

// run is the room's goroutine. Its timer is the only one that fires while a small room plays over KCP.
func (r *Room) run() {
	timer := time.NewTimer(0)
	defer timer.Stop()
	for !r.ended {
		select {
		case <-timer.C:
		case <-r.wake:
		}
		r.catchUp()
		timer.Reset(r.due() - r.server.now())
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
		s.polled.Read(r.due())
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
