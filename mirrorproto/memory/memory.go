// Package memory connects a client to a server in the same process, for a
// listen server's own player and for games played alone. It uses no socket, no
// clock and, while a connection is open, no goroutine.
package memory

import (
	"bytes"
	"errors"
	"fmt"
	"net"
	"sync"

	"github.com/gasmirror/gasmirror/mirrorproto"
)

const (
	// maxBatch is that of the TCP transports, so what works here works on all.
	maxBatch = 16384
	// maxQueued bounds the bytes that wait for a busy handler.
	maxQueued = 32 << 20
)

var errClosed = fmt.Errorf("memory: %w", net.ErrClosed)

// Pipe makes one connection, and calls server and then client with its two ends.
//
// Send calls the other end's Receive before it returns, unless that handler is
// not there yet or is busy: the batch then waits its turn, and whoever made it
// wait delivers it. So handlers may answer each other from Receive, but they
// must not block. An answer can arrive during the Send that prompted it: do not
// start an exchange while holding a lock that your own Receive takes.
//
// Both handlers' Closed are called on a new goroutine, after all that was sent
// before Close has reached the other end.
func Pipe(server, client mirrorproto.Accept) {
	p := new(pipe)
	a, b := &end{pipe: p, busy: true}, &end{pipe: p, busy: true}
	a.other, b.other = b, a
	a.handler = server(a)
	b.handler = client(b)
	p.mu.Lock()
	defer p.mu.Unlock()
	a.drain()
	b.drain()
}

type pipe struct {
	mu     sync.Mutex // guards both ends; never held during a call of a handler
	closed bool
	cause  error
	told   bool
}

// end is one side's Conn, and the batches on their way to its handler.
type end struct {
	*pipe
	other   *end
	handler mirrorproto.Handler

	busy   bool // a caller is delivering to handler, and will drain the queue
	muted  bool // this side closed, and wants no more batches
	queue  []delivery
	queued int // bytes
	spare  []byte
}

type delivery struct {
	channel mirrorproto.Channel
	batch   []byte
}

func (*end) Limits(mirrorproto.Channel) mirrorproto.Limits {
	return mirrorproto.Limits{MaxBatch: maxBatch, Threshold: maxBatch}
}

func (*end) Multiplexed() bool { return true }

func (*end) RemoteAddr() string { return "memory" }

func (e *end) Send(ch mirrorproto.Channel, batch []byte) error {
	if len(batch) == 0 {
		return errors.New("memory: cannot send an empty batch")
	}
	if len(batch) > maxBatch {
		return fmt.Errorf("memory: batch is %w: %d bytes, limit %d", mirrorproto.ErrTooLarge, len(batch), maxBatch)
	}
	e.mu.Lock()
	defer e.mu.Unlock()
	switch to := e.other; {
	case e.closed:
		return errClosed
	case !to.busy:
		to.busy = true
		to.spare = append(to.spare[:0], batch...)
		to.deliver(delivery{channel: ch, batch: to.spare})
		to.drain()
	case to.queued+len(batch) > maxQueued:
		e.closed, e.muted, to.muted = true, true, true
		e.cause = fmt.Errorf("memory: outbox is full: over %d bytes wait for the peer", maxQueued)
		return e.cause
	default:
		to.queue = append(to.queue, delivery{channel: ch, batch: bytes.Clone(batch)})
		to.queued += len(batch)
	}
	return nil
}

func (e *end) Close() {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.closed, e.muted = true, true
	e.tellIfOver()
}

// deliver lets go of the lock while the handler runs.
func (e *end) deliver(d delivery) {
	if !e.muted {
		e.mu.Unlock()
		defer e.mu.Lock()
		e.handler.Receive(d.channel, d.batch)
	}
}

// drain is for the caller that set busy.
func (e *end) drain() {
	for len(e.queue) > 0 {
		next := e.queue[0]
		e.queue, e.queued = e.queue[1:], e.queued-len(next.batch)
		e.deliver(next)
	}
	e.queue, e.busy = nil, false
	e.tellIfOver()
}

func (e *end) tellIfOver() {
	if e.closed && !e.told && !e.busy && !e.other.busy {
		e.told = true
		go e.handler.Closed(e.cause)
		go e.other.handler.Closed(e.cause)
	}
}
