// Package poll has a server's transports keep to its ticks, so that the process wakes once for each.
package poll

import (
	"slices"
	"sync"
	"time"

	"github.com/gasmirror/gasmirror/mirrorproto"
)

// maxWait is how long a room waits for another's read. Past that it ticks with what it has.
const maxWait = 10 * time.Millisecond

// Group is the transports that can be polled. Rooms tick together, so the first to wake
// reads for all. Any goroutine may call its methods, and the zero value is ready.
type Group struct {
	mu      sync.Mutex
	pollers []mirrorproto.Poller // replaced, never changed
	readFor time.Duration        // when the latest tick that was read for was due
	reading bool

	// Rooms that wake during a read share one timer, since one each would be most of a server's garbage.
	waiters sync.Cond
	timer   *time.Timer
	timing  bool
	overdue bool // the read in progress has outlasted the timer
}

// Add takes in conn's transport, if it can be polled.
func (g *Group) Add(conn mirrorproto.Conn) {
	polled, ok := conn.(mirrorproto.Polled)
	if !ok {
		return
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	if p := polled.Poller(); !slices.Contains(g.pollers, p) {
		g.pollers = append(slices.Clone(g.pollers), p)
	}
}

func (g *Group) remove(closed mirrorproto.Poller) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.pollers = slices.DeleteFunc(slices.Clone(g.pollers), func(p mirrorproto.Poller) bool { return p == closed })
}

// Read returns once the handlers have what arrived for a tick that is due now or was due earlier.
func (g *Group) Read(due time.Duration) {
	g.mu.Lock()
	defer g.mu.Unlock()
	switch {
	case g.reading:
		g.await()
	case due > g.readFor:
		g.readFor, g.reading, g.overdue = due, true, false
		g.read(g.pollers)
		g.reading = false
		if g.timing {
			g.timing = false
			g.timer.Stop()
			g.waiters.Broadcast()
		}
	}
}

// read lets go of mu while the handlers run.
func (g *Group) read(pollers []mirrorproto.Poller) {
	g.mu.Unlock()
	defer g.mu.Lock()
	for _, p := range pollers {
		if open := p.Poll(); !open {
			g.remove(p)
		}
	}
}

// await needs mu.
func (g *Group) await() {
	if g.timer == nil {
		g.waiters.L = &g.mu
		g.timer = time.AfterFunc(maxWait, g.giveUp)
	}
	for g.reading && !g.overdue {
		if !g.timing {
			g.timing = true
			g.timer.Reset(maxWait)
		}
		g.waiters.Wait()
	}
}

func (g *Group) giveUp() {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.overdue = true
	g.waiters.Broadcast()
}

// Write sends what a tick has left with the transports.
func (g *Group) Write() {
	g.mu.Lock()
	pollers := g.pollers
	g.mu.Unlock()
	for _, p := range pollers {
		p.Flush()
	}
}
