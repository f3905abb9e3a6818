package encryption

import (
	"bytes"
	"errors"
	"fmt"
	"net"
	"slices"
	"sync"

	"github.com/gasmirror/gasmirror/internal/limit"
	"github.com/gasmirror/gasmirror/mirrorproto"
)

const (
	// maxHeldBytes bounds what is sent before the handshake is over.
	maxHeldBytes = 1 << 20
	// maxHandshakePackets is well above the 80 that Mirror repeats before it gives up. No handler sees these, to limit them.
	maxHandshakePackets = 256
)

var errClosed = fmt.Errorf("encryption: %w", net.ErrClosed)

// greeting is a batch with a timestamp and no message. A client counts as connected
// only once it has had data, so the server sends this as its handshake ends.
var greeting = make([]byte, 8)

var buffers = sync.Pool{New: func() any { return new([]byte) }}

// borrow returns a buffer of at least that capacity, to be put back in buffers.
func borrow(size int) *[]byte {
	buffer := buffers.Get().(*[]byte)
	*buffer = slices.Grow(*buffer, size)
	return buffer
}

// conn is what both ends share. It holds what is sent until release, and from then on seals it.
// Its lock is never held during a call of inner, which may deliver an answer from within Send.
type conn struct {
	inner mirrorproto.Conn

	// The receiver's own. Senders read cipher once they have seen released.
	cipher           *packetCipher
	handshakePackets int

	mu        sync.Mutex
	released  bool
	closed    bool
	cause     error
	held      []heldBatch
	heldBytes int
}

type heldBatch struct {
	channel mirrorproto.Channel
	batch   []byte
}

func (c *conn) Limits(ch mirrorproto.Channel) mirrorproto.Limits {
	limits := c.inner.Limits(ch)
	return mirrorproto.Limits{MaxBatch: limits.MaxBatch - Overhead, Threshold: limits.Threshold - Overhead}
}

func (c *conn) Multiplexed() bool { return c.inner.Multiplexed() }

func (c *conn) RemoteAddr() string { return c.inner.RemoteAddr() }

func (c *conn) Stretch(bytes int) {
	if elastic, ok := c.inner.(mirrorproto.Elastic); ok {
		elastic.Stretch(bytes)
	}
}

func (c *conn) Stretched() bool {
	elastic, ok := c.inner.(mirrorproto.Elastic)
	return ok && elastic.Stretched()
}

func (c *conn) Send(ch mirrorproto.Channel, batch []byte) error {
	if len(batch) == 0 {
		return errors.New("encryption: cannot send an empty batch")
	}
	if most := c.Limits(ch).MaxBatch; len(batch) > most {
		return fmt.Errorf("encryption: batch is %w: %d bytes, limit %d", mirrorproto.ErrTooLarge, len(batch), most)
	}
	c.mu.Lock()
	switch {
	case c.closed:
		c.mu.Unlock()
		return errClosed
	case c.released:
		c.mu.Unlock()
		return c.sendSealed(ch, batch)
	case c.heldBytes+len(batch) > maxHeldBytes:
		c.mu.Unlock()
		return c.fail(limit.Outbox.Errorf("outbox is full: over %d bytes wait for the handshake", maxHeldBytes))
	}
	c.held = append(c.held, heldBatch{ch, bytes.Clone(batch)})
	c.heldBytes += len(batch)
	c.mu.Unlock()
	return nil
}

func (c *conn) sendSealed(ch mirrorproto.Channel, batch []byte) error {
	buffer := borrow(len(batch) + Overhead)
	defer buffers.Put(buffer)
	return c.inner.Send(ch, c.cipher.seal(*buffer, batch))
}

// release sends what is held, and what is added meanwhile, and reports whether a Close has waited for that.
func (c *conn) release() (closed bool) {
	for {
		c.mu.Lock()
		held, closed := c.held, c.closed
		c.held, c.released = nil, len(held) == 0
		c.mu.Unlock()
		if len(held) == 0 {
			return closed
		}
		for _, h := range held {
			_ = c.sendSealed(h.channel, h.batch) // a failure closes inner, which tells why
		}
	}
}

// fail ends the connection at once, and returns err as it will be reported. Only the first
// cause counts, and none does after a local Close.
func (c *conn) fail(err error) error {
	err = fmt.Errorf("encryption: %w", err)
	c.mu.Lock()
	if !c.closed {
		c.closed, c.cause = true, err
	}
	c.held = nil
	c.mu.Unlock()
	c.inner.Close()
	return err
}

// end follows the end of inner, and returns what to tell the handler.
func (c *conn) end(innerErr error) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	if !c.closed || c.cause == nil && c.released {
		c.cause = innerErr
	}
	c.closed, c.held = true, nil
	return c.cause
}

// countHandshakePacket fails once there have been too many.
func (c *conn) countHandshakePacket() error {
	c.handshakePackets++
	if c.handshakePackets > maxHandshakePackets {
		return limit.MessageRate.Errorf("received over %d packets of the handshake", maxHandshakePackets)
	}
	return nil
}

// deliver opens a data packet and passes on its batch.
func (c *conn) deliver(ch mirrorproto.Channel, packet []byte, to func(mirrorproto.Channel, []byte)) error {
	buffer := borrow(len(packet))
	defer buffers.Put(buffer)
	batch, err := c.cipher.open(*buffer, packet)
	if err == nil {
		to(ch, slices.Clip(batch))
	}
	if ch == mirrorproto.Unreliable && errors.Is(err, errReplayed) {
		return nil // a network may double a datagram
	}
	return err
}

type elasticConn interface {
	mirrorproto.Conn
	mirrorproto.Elastic
}

// withTicks gives a wrapper the means that inner has to read and write with its user's ticks.
func withTicks(wrapper elasticConn, inner mirrorproto.Conn) mirrorproto.Conn {
	switch inner := inner.(type) {
	case mirrorproto.Polled:
		return struct {
			elasticConn
			mirrorproto.Polled
		}{wrapper, inner}
	case mirrorproto.Paced:
		return struct {
			elasticConn
			mirrorproto.Paced
		}{wrapper, inner}
	}
	return wrapper
}
