package kcp2k

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/gasmirror/gasmirror/internal/limit"
	"github.com/gasmirror/gasmirror/mirrorproto"
)

// resume brings a new conn to where the listener's welcome left the peer. Both hellos
// have arrived, since the cookie travelled with ours.
func (c *conn) resume(cookie uint32) {
	c.state, c.cookie = open, cookie
	c.in.next, c.out.first = 1, 1
}

// input takes a datagram from the peer's address. The caller holds calls.
func (c *conn) input(d datagram, arrived time.Time) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.cookie == 0 { // a dialler adopts the first that it sees
		c.cookie = d.cookie
	}
	if c.state >= ended || d.cookie != c.cookie {
		return
	}
	if linkIsBack := arrived.Sub(c.arrived) >= minOutage; linkIsBack {
		c.out.forgetLosses()
	}
	c.arrived = arrived
	switch {
	case !c.meter.take(c.hub.opts.MaxDatagramsPerSecond):
		c.end(limit.MessageRate.Errorf("it sent more than %d datagrams a second", c.hub.opts.MaxDatagramsPerSecond))
	case d.channel == channelReliable:
		c.inputSegments(d.body)
	case d.isDisconnect():
		c.end(nil)
	case d.body[0] != kindUnreliable:
		c.end(fmt.Errorf("received an unreliable message of unknown kind %d", d.body[0]))
	case c.state == open:
		c.heard = arrived
		c.deliver(mirrorproto.Unreliable, d.body[1:])
	}
}

// inputSegments keeps those before a malformed one and ignores the rest, as Mirror does.
func (c *conn) inputSegments(segments []byte) {
	for c.state < ended {
		s, rest, ok := parseSegment(segments)
		if !ok {
			break
		}
		segments = rest
		c.inputSegment(s)
	}
	manyAcknowledgements := len(c.segments.bytes) > maxDatagram
	heldBack := c.out.sent < len(c.out.segments)
	if manyAcknowledgements || heldBack { // a large transfer, which should not wait
		c.schedule(atOnce)
	} else {
		c.schedule(soon)
	}
}

func (c *conn) inputSegment(s segment) {
	// Our hello came with the cookie. A peer that lacks it is a new socket at the address of the
	// old, and has taken the cookie from what was meant for that. Both would wait for the timeout.
	if c.state == open && s.received == 0 {
		c.end(errors.New("the peer has begun again at the same address"))
		return
	}
	c.out.peerWindow = int(s.window)
	if c.out.release(s.received) {
		c.advanced = c.arrived
	}
	switch s.command {
	case commandAck:
		c.out.acknowledge(s, stampOf(c.arrived))
	case commandAskWindow:
		c.emit(segment{command: commandTellWindow})
	case commandPush:
		c.inputPush(s)
	}
}

func (c *conn) inputPush(push segment) {
	ready, acknowledge := c.in.admit(push, make([]segment, 0, 1))
	if acknowledge {
		c.emit(segment{command: commandAck, stamp: push.stamp, number: push.number})
	}
	for _, s := range ready {
		message, whole := c.in.assemble(s)
		switch {
		case c.state >= ended:
			return
		case len(message) > maxMessage:
			c.end(fmt.Errorf("received a message %w: limit %d bytes", mirrorproto.ErrTooLarge, maxMessage))
		case !whole:
		case len(message) == 0:
			c.end(errors.New("received an empty message"))
		default:
			c.handle(message[0], message[1:])
		}
	}
}

func (c *conn) handle(kind byte, body []byte) {
	c.heard = c.arrived
	switch {
	case kind == kindPing || c.state == closing:
	case kind == kindHello && c.state == greeting:
		c.state = open
		c.schedule(atOnce) // the server waits for the echo of its cookie
		c.mu.Unlock()
		defer c.mu.Lock()
		c.handler = c.accept(c)
	case kind == kindHello:
		c.end(errors.New("received a second hello"))
	case kind != kindReliable:
		c.end(fmt.Errorf("received a reliable message of unknown kind %d", kind))
	case c.state == greeting:
		c.end(errors.New("received data before the hello"))
	default:
		c.deliver(mirrorproto.Reliable, body)
	}
}

// deliver lets go of mu while the handler runs, so that it can Send.
func (c *conn) deliver(ch mirrorproto.Channel, batch []byte) {
	if len(batch) == 0 {
		c.end(errors.New("received an empty batch"))
		return
	}
	c.mu.Unlock()
	defer c.mu.Lock()
	c.handler.Receive(ch, slices.Clip(batch))
}

// tell follows the last update.
func (c *conn) tell() {
	c.calls.Lock()
	defer c.calls.Unlock()
	if c.countedIn != nil {
		c.countedIn.Add(-1)
	}
	if c.handler != nil {
		c.handler.Closed(c.cause)
	}
}
