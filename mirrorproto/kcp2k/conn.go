package kcp2k

import (
	"encoding/binary"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"os"
	"sync"
	"time"

	"github.com/xtaci/kcp-go/v5"

	"github.com/gasmirror/gasmirror/internal/limit"
	"github.com/gasmirror/gasmirror/mirrorproto"
	"github.com/gasmirror/gasmirror/mirrorproto/internal/burst"
)

const (
	lengthSize = 2 // precedes each datagram in conn.out
	// maxOut bounds the datagrams that wait for the socket. Any more are lost,
	// as they would be in the kernel.
	maxOut   = 2 * window * maxDatagram
	smallOut = 512 // capacity in bytes that is kept without being needed
	// goodbyes is how often a disconnect is sent, since nothing acknowledges it.
	goodbyes = 5
)

var errClosed = fmt.Errorf("kcp2k: %w", net.ErrClosed)

// messages lends a *[]byte for one message at a time.
var messages = sync.Pool{New: func() any { return new([]byte) }}

type state uint8

const (
	greeting state = iota // a dialler waits for the server's hello
	open
	closing // waits for what was sent to be acknowledged
	ended   // waits for the update loop to send the rest and tell the handler
	gone
)

// conn is one peer. It has no goroutine: the socket's reader calls input, and
// the hub's loop calls update and sweep.
type conn struct {
	hub    *hub
	socket socket
	addr   netip.AddrPort
	accept mirrorproto.Accept

	calls   sync.Mutex // keeps the handler's calls apart; taken before mu
	handler mirrorproto.Handler

	mu     sync.Mutex
	state  state
	cause  error // nil for a goodbye
	cookie uint32
	kcp    *kcp.KCP
	pushed bool // since the last flush
	out    []byte
	bursts burst.Allowance
	meter  meter
	listed [2]bool // in the hub's queues, by urgency

	heard    time.Time // the last whole message
	spoke    time.Time // our last reliable message
	advanced time.Time // the last time that nothing waited, or something was acknowledged
	closeBy  time.Time
}

func newConn(h *hub, s socket, addr netip.AddrPort, accept mirrorproto.Accept) *conn {
	now := time.Now()
	c := &conn{hub: h, socket: s, addr: addr, accept: accept, heard: now, spoke: now, meter: meter{start: now}}
	c.kcp = newKCP(func(segments []byte) { c.emit(channelReliable, nil, segments) })
	return c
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
		c.emit(channelUnreliable, []byte{kindUnreliable}, batch)
	default:
		if most := c.bursts.Limit(c.hub.opts.MaxOutboxBytes, c.queued(), len(batch)); c.queued()+len(batch) > most {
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

// update appends the datagrams that are due to out, and reports whether they are the last.
func (c *conn) update(when urgency, out []byte) (_ []byte, last bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.listed[when] = false
	// Bare datagrams leave KCP alone: its acknowledgements and repeats are listed for soon.
	if bare := when == atOnce && c.state == open && !c.pushed; c.state < ended && !bare {
		c.pushed = false
		flush(c.kcp)
		switch waiting := c.kcp.WaitSnd() > 0; {
		case c.state == closing && (!waiting || time.Now().After(c.closeBy)):
			c.end(nil)
		case waiting:
			c.schedule(soon)
		}
	}
	out = append(out, c.out...)
	if c.out = c.out[:0]; cap(c.out) > smallOut {
		c.out = nil
	}
	if last = c.state == ended; last {
		c.state, c.kcp = gone, nil
	}
	return out, last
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
	case c.kcp.WaitSnd() > 0 && now.Sub(c.advanced) >= wait:
		c.end(limit.NotReading.Errorf("peer acknowledged nothing for %v: %w", wait, os.ErrDeadlineExceeded))
	case now.Sub(c.spoke) >= pingInterval:
		c.push(kindPing, nil)
		c.schedule(atOnce)
	}
}

// The methods below need mu.

// queued returns the bytes that wait to be acknowledged, in whole segments.
func (c *conn) queued() int { return c.kcp.WaitSnd() * maxSegment }

// push queues a reliable message.
func (c *conn) push(kind byte, batch []byte) {
	if c.spoke = time.Now(); c.kcp.WaitSnd() == 0 {
		c.advanced = c.spoke
	}
	buf := messages.Get().(*[]byte)
	*buf = append(append((*buf)[:0], kind), batch...)
	c.kcp.Send(*buf) // refuses only sizes that Send has
	c.pushed = true
	messages.Put(buf)
}

// emit queues a datagram for the update loop, which alone waits for the socket.
func (c *conn) emit(channel byte, kind, body []byte) {
	if len(c.out) < maxOut {
		c.out = binary.LittleEndian.AppendUint16(c.out, uint16(headerSize+len(kind)+len(body)))
		c.out = append(append(appendHeader(c.out, channel, c.cookie), kind...), body...)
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
		c.emit(channelUnreliable, []byte{kindDisconnect}, nil)
	}
	c.schedule(atOnce)
}

func (c *conn) schedule(when urgency) {
	if !c.listed[when] {
		c.listed[when] = true
		c.hub.enqueue(c, when)
	}
}
