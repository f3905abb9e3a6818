package kcp2k

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/xtaci/kcp-go/v5"

	"github.com/gasmirror/gasmirror/internal/limit"
	"github.com/gasmirror/gasmirror/mirrorproto"
)

// resume brings a new conn to where the listener's welcome left the peer: both hellos are sent.
func (c *conn) resume(cookie uint32) {
	hello := segment{command: kcp.IKCP_CMD_PUSH, data: []byte{kindHello}}
	input(c.kcp.Input, hello.appendTo(nil))
	c.kcp.Recv(hello.data)
	c.push(kindHello, nil)
	c.flush(updateInterval)
	c.segments.reset()
	c.state, c.cookie = open, cookie
}

// confirm tells KCP that our hello has arrived, since the cookie travelled with it.
// That also has it put out what accept has sent, with no wait for an update.
func (c *conn) confirm() {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.state < ended {
		input(c.kcp.Input, segment{command: kcp.IKCP_CMD_WINS, received: 1}.appendTo(nil))
		c.schedule(atOnce)
	}
}

// input takes a datagram from the peer's address. The caller holds calls.
func (c *conn) input(d datagram, arrived time.Time) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.arrived = arrived
	if c.cookie == 0 { // a dialler adopts the first that it sees
		c.cookie = d.cookie
	}
	switch {
	case c.state >= ended || d.cookie != c.cookie:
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

func (c *conn) inputSegments(segments []byte) {
	waiting := c.kcp.WaitSnd()
	input(c.kcp.Input, segments)
	if c.kcp.WaitSnd() < waiting {
		c.advanced = c.arrived
	}
	if len(c.segments.bytes) > maxDatagram { // a large transfer, which must not wait
		c.schedule(atOnce)
	} else {
		c.schedule(soon) // acknowledgements wait for data to travel with
	}
	for c.state < ended {
		size := c.kcp.PeekSize()
		switch {
		case size < 0:
			return
		case size == 0:
			c.end(errors.New("received an empty message"))
		case size > maxMessage:
			c.end(fmt.Errorf("received a message %w: limit %d bytes", mirrorproto.ErrTooLarge, maxMessage))
		default:
			buf := messages.Get().(*[]byte)
			*buf = slices.Grow((*buf)[:0], size)[:size]
			c.kcp.Recv(*buf)
			c.handle((*buf)[0], (*buf)[1:])
			messages.Put(buf)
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
	if c.handler != nil {
		c.handler.Closed(c.cause)
	}
}
