package stream

import (
	"sync"

	"github.com/gasmirror/gasmirror/mirrorproto"
)

// Group is a listener's connections. The zero value is ready.
type Group struct {
	running sync.WaitGroup

	mu     sync.Mutex
	closed bool
	conns  map[*Conn]struct{}
}

// Serve calls accept and runs c on a new goroutine, or drops c if the group is closed.
func (g *Group) Serve(c *Conn, accept mirrorproto.Accept) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.closed {
		_ = c.socket.Close()
		return
	}
	if g.conns == nil {
		g.conns = map[*Conn]struct{}{}
	}
	g.conns[c] = struct{}{}
	g.running.Go(func() {
		c.Run(accept(c))
		g.mu.Lock()
		defer g.mu.Unlock()
		delete(g.conns, c)
	})
}

// Close closes every connection and waits until each handler's Closed has returned.
func (g *Group) Close() {
	g.mu.Lock()
	g.closed = true
	for c := range g.conns {
		c.Close()
	}
	g.mu.Unlock()
	g.running.Wait()
}
