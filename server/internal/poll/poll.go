// Package poll has a server's rooms and shared sockets keep time together, so that the process wakes once for each tick.
//
// Each room has a [Turn]. Turns follow each other closely, so the rooms run in one burst,
// and yet each reads, steps and writes at its own time, which its clients know.
package poll

import (
	"slices"
	"sync"
	"time"

	"github.com/gasmirror/gasmirror/mirrorproto"
)

// Group is a server's turns, and its transports that can be polled. Any goroutine may call its methods.
type Group struct {
	mu      sync.Mutex
	pollers []mirrorproto.Poller // replaced, never changed
	reading chan struct{}        // during a read
	readFor time.Duration        // all that had arrived by then has been read
	places  map[int]bool         // that turns hold
}

// NewGroup returns an empty group.
func NewGroup() *Group { return &Group{places: map[int]bool{}} }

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

// read reads if a tick needs that. If another room is reading, it returns a channel that closes when that is done.
func (g *Group) read(due time.Duration, now func() time.Duration) <-chan struct{} {
	g.mu.Lock()
	defer g.mu.Unlock()
	if len(g.pollers) == 0 || g.readFor >= due {
		return nil
	}
	if g.reading != nil {
		return g.reading
	}
	g.reading = make(chan struct{})
	start := now()
	for _, p := range g.pollers {
		if open := g.poll(p); !open {
			g.pollers = slices.DeleteFunc(slices.Clone(g.pollers), func(other mirrorproto.Poller) bool { return other == p })
		}
	}
	close(g.reading)
	g.reading, g.readFor = nil, start
	return nil
}

// poll lets go of mu while the handlers run.
func (g *Group) poll(p mirrorproto.Poller) (open bool) {
	g.mu.Unlock()
	defer g.mu.Lock()
	return p.Poll()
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
