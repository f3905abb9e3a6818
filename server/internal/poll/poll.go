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
	reading chan struct{}        // nil, or closed when the read in progress ends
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
	pollers, reading := g.pollers, g.reading
	first := reading == nil && due > g.readFor && len(pollers) > 0
	if first {
		g.readFor, g.reading = due, make(chan struct{})
	}
	g.mu.Unlock()

	switch {
	case first:
		g.read(pollers)
	case reading != nil:
		select {
		case <-reading:
		case <-time.After(maxWait):
		}
	}
}

func (g *Group) read(pollers []mirrorproto.Poller) {
	for _, p := range pollers {
		if open := p.Poll(); !open {
			g.remove(p)
		}
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	close(g.reading)
	g.reading = nil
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
