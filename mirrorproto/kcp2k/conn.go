package kcp2k

import (
	"errors"
	"fmt"
	"net"
	"net/netip"
	"os"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gasmirror/gasmirror/internal/limit"
	"github.com/gasmirror/gasmirror/mirrorproto"
	"github.com/gasmirror/gasmirror/mirrorproto/internal/burst"
	"github.com/gasmirror/gasmirror/mirrorproto/internal/pace"
)

// goodbyes is how often a disconnect is sent, since nothing acknowledges it.
const goodbyes = 5

var errClosed = fmt.Errorf("kcp2k: %w", net.ErrClosed)

type state uint8

const (
	greeting state = iota // a dialler waits for the server's hello
	open
	closing // waits for what was sent to be acknowledged
	ended   // waits for the writer to send the rest and tell the handler
	gone
)

// conn is one peer. It has no goroutine: the hub's reader calls input, and its writer update and sweep.
type conn struct {
	hub    *hub
	addr   netip.AddrPort
	accept mirrorproto.Accept

	calls     sync.Mutex // keeps the handler's calls apart; taken before mu
	handler   mirrorproto.Handler
	countedIn *atomic.Int32 // those turned away, if it is one of them

	mu       sync.Mutex
	state    state
	cause    error // nil for a goodbye
	cookie   uint32
	out      sendWindow
	in       receiveWindow
	segments queue
	bare     queue
	bursts   burst.Allowance
	meter    meter
	listed   [2]bool // in the hub's queues, by urgency

	arrived  time.Time // the last datagram
	heard    time.Time // the last whole message
	spoke    time.Time // our last reliable message
	visited  time.Time // the last time that the writer took our datagrams
	advanced time.Time // the last time that nothing waited, or something was acknowledged
	closeBy  time.Time
}

func newConn(h *hub, addr netip.AddrPort, accept mirrorproto.Accept) *conn {
	now := time.Now()
	c := &conn{hub: h, addr: addr, accept: accept, heard: now, spoke: now, meter: meter{start: now}}
	c.out.peerWindow = firstPeerWindow
	return c
}

func (c *conn) Poller() mirrorproto.Poller { return c.hub }

func (c *conn) Arrived() time.Time {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.arrived
}

func (c *conn) Limits(ch mirrorproto.Channel) mirrorproto.Limits {
	if ch == mirrorproto.Reliable {
		return mirrorproto.Limits{MaxBatch: maxReliable, Threshold: maxUnreliable}
	}
	return mirrorproto.Limits{MaxBatch: maxUnreliable, Threshold: maxUnreliable}
}

func (c *conn) Multiplexed() bool { return false }

func (c *conn) RemoteAddr() string {
	return netip.AddrPortFrom(c.addr.Addr().Unmap(), c.addr.Port()).String()
}

func (c *conn) Send(ch mirrorproto.Channel, batch []byte) error {
	if len(batch) == 0 {
		return errors.New("kcp2k: cannot send an empty batch")
	}
	if limit := c.Limits(ch).MaxBatch; len(batch) > limit {
		return fmt.Errorf("kcp2k: batch is %w: %d bytes, limit %d", mirrorproto.ErrTooLarge, len(batch), limit)
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	switch {
	case c.state != open:
		return errClosed
	case ch != mirrorproto.Reliable:
		c.emitBare(kindUnreliable, batch)
	default:
		most := c.bursts.Limit(c.hub.opts.MaxOutboxBytes, c.queued(), len(batch))
		if c.queued()+len(batch) > most {
			c.end(limit.Outbox.Errorf("outbox is full: over %d bytes wait for the peer", most))
			return c.cause
		}
		c.push(kindReliable, batch)
	}
	c.schedule(atOnce)
	return nil
}

func (c *conn) Stretch(bytes int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.bursts.Announce(bytes)
}

func (c *conn) Stretched() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.state == open && c.bursts.Lasts(c.hub.opts.MaxOutboxBytes, c.queued())
}

func (c *conn) Close() {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.state < closing {
		c.state, c.closeBy = closing, time.Now().Add(closeTimeout)
		c.schedule(atOnce)
	}
}

// update gives out the datagrams that are due, and reports whether they are the last.
// It leaves them for the peer's next tick, if that is sure to come.
func (c *conn) update(when urgency, now time.Time, paced bool, to *sender) (last bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.listed[when] = false
	if c.state == gone {
		return false
	}
	tickIsComing := when == soon && paced && now.Sub(c.visited) < pace.MaxInterval
	if !tickIsComing {
		c.visited = now
		c.flush(now)
		if c.state == closing && (!c.waiting() || now.After(c.closeBy)) {
			c.end(nil)
		}
		to.take(&c.segments, c.addr)
		to.take(&c.bare, c.addr)
		if c.state == ended {
			c.state, c.out = gone, sendWindow{}
			return true
		}
	}
	if c.waiting() || len(c.segments.bytes) > 0 || c.state == closing {
		c.schedule(soon)
	}
	return false
}

// sweep keeps the connection alive, or notices that it is not.
func (c *conn) sweep(now time.Time) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.meter.refill(now)
	switch wait := c.hub.opts.IdleTimeout; {
	case c.state != open:
	case now.Sub(c.heard) >= wait:
		c.end(fmt.Errorf("peer was idle for %v: %w", wait, os.ErrDeadlineExceeded))
	case c.waiting() && now.Sub(c.advanced) >= wait:
		c.end(limit.NotReading.Errorf("peer acknowledged nothing for %v: %w", wait, os.ErrDeadlineExceeded))
	case now.Sub(c.spoke) >= pingInterval:
		c.push(kindPing, nil)
		c.schedule(atOnce)
	}
}

// The methods below need mu.

// waiting reports whether anything has yet to be acknowledged.
func (c *conn) waiting() bool { return len(c.out.segments) > 0 }

// queued returns the bytes that wait to be acknowledged, in whole segments.
func (c *conn) queued() int { return len(c.out.segments) * maxSegment }

// push queues a reliable message.
func (c *conn) push(kind byte, batch []byte) {
	c.spoke = time.Now()
	if !c.waiting() {
		c.advanced = c.spoke
	}
	c.out.push(kind, batch)
}

func (c *conn) flush(now time.Time) {
	if c.state == greeting { // a hello is small, and its next copy is all that finds a link that is back
		c.out.forgetLosses()
	}
	if c.state < ended {
		c.out.flush(stampOf(now), c.emit)
	}
}

// emit adds to a datagram that waits if it can, so that acknowledgements and data share one.
func (c *conn) emit(s segment) {
	s.received = c.in.next
	q := &c.segments
	if q.fits(segmentHeader+len(s.data)) || q.begin(channelReliable, c.cookie) {
		q.extend(s.appendTo(q.bytes))
	}
}

func (c *conn) emitBare(kind byte, body []byte) {
	if q := &c.bare; q.begin(channelUnreliable, c.cookie) {
		q.extend(append(q.bytes, kind))
		q.extend(append(q.bytes, body...))
	}
}

// end says goodbye and drops what is unacknowledged. The first cause counts,
// and none does after a local Close.
func (c *conn) end(cause error) {
	if c.state >= ended {
		return
	}
	if cause != nil && c.state != closing {
		c.cause = fmt.Errorf("kcp2k: %w", cause)
	}
	c.state = ended
	for range goodbyes {
		c.emitBare(kindDisconnect, nil)
	}
	c.schedule(atOnce)
}

func (c *conn) schedule(when urgency) {
	if !c.listed[when] {
		c.listed[when] = true
		c.hub.enqueue(c, when)
	}
}
