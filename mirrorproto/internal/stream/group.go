package stream

import (
	"sync"
	"sync/atomic"

	"github.com/gasmirror/gasmirror/mirrorproto"
)

// maxTurnedAway bounds the peers that accept has closed, and that get CloseTimeout to hear why.
const maxTurnedAway = 256

// openingBatches is about a second of a client's traffic, by when it has joined.
const openingBatches = 32

// Group is a listener's connections. The zero value is ready.
type Group struct {
	running    sync.WaitGroup
	turnedAway atomic.Int32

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
	var conn mirrorproto.Conn = c
	if c.socket.direct.usable() {
		conn = pacedConn{c}
	}
	g.conns[c] = struct{}{}
	g.running.Go(func() {
		h := accept(conn)
		if c.muted.Load() {
			defer g.turnedAway.Add(-1)
			if g.turnedAway.Add(1) > maxTurnedAway {
				_ = c.socket.Close()
			}
			g.run(c, h)
			return
		}
		// A login grows the stack, and Go would not shrink it again. A new goroutine needs half as much.
		c.read(h, openingBatches)
		g.running.Go(func() { g.run(c, h) })
	})
}

func (g *Group) run(c *Conn, h mirrorproto.Handler) {
	c.Run(h)
	g.mu.Lock()
	defer g.mu.Unlock()
	delete(g.conns, c)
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
