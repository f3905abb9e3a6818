package encryption

import (
	"cmp"
	"container/list"
	"errors"
	"fmt"
	"os"
	"sync"
	"time"

	"github.com/gasmirror/gasmirror/internal/limit"
	"github.com/gasmirror/gasmirror/mirrorproto"
)

const (
	defaultTimeout = 5 * time.Second
	// repeatInterval is how often a client repeats its last packet of the handshake.
	repeatInterval = 50 * time.Millisecond
)

// farewellRate bounds the handshakes that go on only so that a peer which was turned away can hear why.
var farewellRate = limit.Rate{Count: 10, Period: time.Second, Burst: time.Second}

// Options tune [Accept]. A zero field takes its default.
type Options struct {
	// HandshakeTimeout drops a peer that takes longer. The default is 5 s.
	HandshakeTimeout time.Duration
	// MaxHandshakes bounds those that are under way. A further one ends the oldest. The default is 4096.
	MaxHandshakes int
	// HandshakesPerSecond bounds the key agreements, which run on the transport's reader. A client
	// past that is answered when it repeats itself. The default is 2000, and the least is 20.
	HandshakesPerSecond int
	// Refuse, if set, may write to a client that does not encrypt, in the clear, before it is dropped.
	Refuse func(plain mirrorproto.Conn)
}

// Accept returns an Accept for a transport's Listen, which encrypts with key and passes each connection on to accept.
//
// It does so at once, so that accept's limits apply before any costly work. What is sent meanwhile waits for
// the handshake, and if that fails, the handler's Closed says why. Transports that share the result share its limits.
func Accept(key *Key, accept mirrorproto.Accept, opts Options) (mirrorproto.Accept, error) {
	opts.HandshakeTimeout = cmp.Or(opts.HandshakeTimeout, defaultTimeout)
	opts.MaxHandshakes = cmp.Or(opts.MaxHandshakes, 4096)
	opts.HandshakesPerSecond = cmp.Or(opts.HandshakesPerSecond, 2000)
	switch least := int(time.Second / repeatInterval); {
	case key == nil:
		return nil, errors.New("encryption: there is no key")
	case opts.HandshakeTimeout < 0 || opts.MaxHandshakes < 0:
		return nil, errors.New("encryption: HandshakeTimeout or MaxHandshakes is negative")
	case opts.HandshakesPerSecond < least:
		return nil, fmt.Errorf("encryption: HandshakesPerSecond is below %d", least)
	}
	a := &acceptor{key: key, next: accept, opts: opts, epoch: time.Now()}
	return a.accept, nil
}

// acceptor bounds the handshakes of a server.
type acceptor struct {
	key   *Key
	next  mirrorproto.Accept
	opts  Options
	epoch time.Time

	mu                    sync.Mutex
	pending               list.List // of *serverConn, oldest first
	agreements, farewells limit.Bucket
}

func (a *acceptor) accept(inner mirrorproto.Conn) mirrorproto.Handler {
	c := &serverConn{conn: conn{inner: inner}, acceptor: a}
	c.handler = a.next(withTicks(c, inner))
	c.timeout = time.AfterFunc(a.opts.HandshakeTimeout, func() {
		c.abandon(fmt.Errorf("the handshake took over %v: %w", a.opts.HandshakeTimeout, os.ErrDeadlineExceeded))
	})
	if c.isClosed() { // one that is turned away pushes out no other
		return c
	}
	if oldest := a.begin(c); oldest != nil {
		oldest.abandon(limit.Handshakes.Errorf("over %d handshakes are under way, and this was the oldest", a.opts.MaxHandshakes))
	}
	return c
}

// begin counts a handshake, and returns the one that must make room for it, if any.
func (a *acceptor) begin(c *serverConn) (oldest *serverConn) {
	a.mu.Lock()
	defer a.mu.Unlock()
	c.place = a.pending.PushBack(c)
	if a.pending.Len() <= a.opts.MaxHandshakes {
		return nil
	}
	return a.pending.Remove(a.pending.Front()).(*serverConn)
}

// finish may be called more than once.
func (a *acceptor) finish(c *serverConn) {
	c.timeout.Stop()
	a.mu.Lock()
	defer a.mu.Unlock()
	if c.place != nil {
		a.pending.Remove(c.place)
	}
}

// mayAgree lets only a short burst through, since a tick may be waiting for the reader.
func (a *acceptor) mayAgree() bool {
	return a.take(&a.agreements, limit.Rate{Count: a.opts.HandshakesPerSecond, Period: time.Second, Burst: repeatInterval})
}

func (a *acceptor) mayBidFarewell() bool { return a.take(&a.farewells, farewellRate) }

func (a *acceptor) take(bucket *limit.Bucket, rate limit.Rate) bool {
	a.mu.Lock()
	defer a.mu.Unlock()
	return bucket.Take(rate, time.Since(a.epoch), 1)
}
