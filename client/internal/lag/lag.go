// Package lag adds delay, jitter and loss to a connection, in real time.
package lag

import (
	"bytes"
	"math/rand/v2"
	"sync"
	"time"

	"github.com/gasmirror/gasmirror/mirrorproto"
)

// minTimeout is how long TCP waits, at least, before it sends again.
const minTimeout = 200 * time.Millisecond

type Link struct {
	Latency, Jitter time.Duration
	Loss            float64
	Seed            uint64
}

// Wrap puts the link between a transport and accept.
func Wrap(link Link, accept mirrorproto.Accept) mirrorproto.Accept {
	return func(inner mirrorproto.Conn) mirrorproto.Handler {
		direction := func(stream uint64) *pipe {
			return &pipe{link: link, lossy: !inner.Multiplexed(), random: rand.New(rand.NewPCG(link.Seed, stream))}
		}
		return &handler{inner: accept(&conn{Conn: inner, pipe: direction(0)}), pipe: direction(1)}
	}
}

type conn struct {
	mirrorproto.Conn
	pipe *pipe
}

// Send leaves it to the handler's Closed to report a connection that has ended.
func (c *conn) Send(ch mirrorproto.Channel, batch []byte) error {
	batch = bytes.Clone(batch)
	c.pipe.put(ch, func() { _ = c.Conn.Send(ch, batch) })
	return nil
}

func (c *conn) Close() { c.pipe.put(mirrorproto.Reliable, c.Conn.Close) }

type handler struct {
	inner mirrorproto.Handler
	pipe  *pipe
}

func (h *handler) Receive(ch mirrorproto.Channel, batch []byte) {
	batch = bytes.Clone(batch)
	h.pipe.put(ch, func() { h.inner.Receive(ch, batch) })
}

func (h *handler) Closed(err error) {
	h.pipe.put(mirrorproto.Reliable, func() { h.inner.Closed(err) })
}

// pipe runs deliveries in order, each no earlier than it is due. It has a goroutine only while some wait.
type pipe struct {
	link  Link
	lossy bool // unreliable batches can vanish

	mu      sync.Mutex
	random  *rand.Rand
	queue   []delivery
	running bool
}

type delivery struct {
	due time.Time
	run func()
}

func (p *pipe) put(ch mirrorproto.Channel, run func()) {
	p.mu.Lock()
	defer p.mu.Unlock()
	delay := p.link.Latency/2 + time.Duration(p.random.Float64()*float64(p.link.Jitter))
	for p.random.Float64() < p.link.Loss {
		if p.lossy && ch == mirrorproto.Unreliable {
			return
		}
		delay += max(minTimeout, p.link.Latency)
	}
	p.queue = append(p.queue, delivery{due: time.Now().Add(delay), run: run})
	if !p.running {
		p.running = true
		go p.drain()
	}
}

func (p *pipe) drain() {
	for {
		p.mu.Lock()
		p.running = len(p.queue) > 0
		if !p.running {
			p.mu.Unlock()
			return
		}
		next := p.queue[0]
		p.queue = p.queue[1:]
		p.mu.Unlock()
		time.Sleep(time.Until(next.due))
		next.run()
	}
}
