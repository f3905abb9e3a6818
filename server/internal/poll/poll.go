// Package poll has a server's rooms and shared sockets keep time together, so that the process wakes once for each tick.
//
// Each room has a [Turn]. Turns follow each other closely, so the rooms run in one burst,
// and yet each reads, steps and writes at its own time, which its clients know.
package poll

import (
	"slices"
	"sync"
	"sync/atomic"

	"github.com/gasmirror/gasmirror/mirrorproto"
)

// Group is a server's turns, and its transports that can be polled. Any goroutine may call its methods.
type Group struct {
	reading chan struct{} // a lock that can be given up on
	readFor atomic.Int64  // all that had arrived by this time has been read

	mu      sync.Mutex
	pollers []mirrorproto.Poller // replaced, never changed
	places  map[int]bool         // that turns hold
}

// NewGroup returns an empty group.
func NewGroup() *Group { return &Group{reading: make(chan struct{}, 1), places: map[int]bool{}} }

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

func (g *Group) members() (pollers []mirrorproto.Poller, turns int) {
	g.mu.Lock()
	defer g.mu.Unlock()
	return g.pollers, len(g.places)
}

// Write sends what a tick has left with the transports.
func (g *Group) Write() {
	pollers, _ := g.members()
	for _, p := range pollers {
		p.Flush()
	}
}
