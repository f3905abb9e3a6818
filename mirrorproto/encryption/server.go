package encryption

import (
	"container/list"
	"crypto/rand"
	"errors"
	"fmt"
	"slices"
	"sync/atomic"
	"time"

	"github.com/gasmirror/gasmirror/mirrorproto"
)

var errPlainClient = errors.New("the client does not encrypt, and this port takes only Mirror's EncryptionTransport")

// serverConn is the server's end, and the handler of inner. It is in one of these states, and only moves down:
//
//   - Waiting for start. Anything else is from a client that does not encrypt.
//   - Waiting for fin: it has a cipher, and answers each start with the same ack. The client's repeats are the only timer.
//   - Open: it has sent the greeting and what was held. Late packets of the handshake are passed over.
//   - Dropped, from any of those: it takes no more packets.
type serverConn struct {
	conn
	acceptor *acceptor
	handler  mirrorproto.Handler
	timeout  *time.Timer
	place    *list.Element // among the acceptor's, under its lock

	ack           []byte // while it waits for fin
	open, dropped atomic.Bool
}

func (c *serverConn) Receive(ch mirrorproto.Channel, packet []byte) {
	if c.dropped.Load() {
		return
	}
	if err := c.take(ch, packet); err != nil {
		c.drop(err)
	}
}

func (c *serverConn) take(ch mirrorproto.Channel, packet []byte) error {
	isStart := mirrorproto.StartsEncryption(packet)
	isFin := len(packet) == 1 && packet[0] == opFin
	switch {
	case isStart:
		return c.takeStart(packet[1:])
	case c.cipher == nil:
		if refuse := c.acceptor.opts.Refuse; refuse != nil {
			refuse(c.inner)
		}
		return errPlainClient
	case isFin:
		return c.takeFin()
	case len(packet) == 0 || packet[0] != opData:
		return errors.New("received a packet of no known kind")
	case !c.open.Load(): // a client sends none until it has had ours
		return errors.New("received data before the end of the handshake")
	}
	return c.deliver(ch, packet, c.handler.Receive)
}

func (c *serverConn) takeStart(publicKey []byte) (err error) {
	if err := c.countHandshakePacket(); err != nil || c.open.Load() {
		return err
	}
	if c.cipher == nil {
		if !c.acceptor.mayAgree() {
			return nil
		}
		salt := make([]byte, saltSize)
		rand.Read(salt)
		if c.cipher, err = agree(c.acceptor.key, publicKey, salt); err != nil {
			return err
		}
		c.ack = slices.Concat([]byte{opAck}, salt, c.acceptor.key.public)
	}
	return c.inner.Send(mirrorproto.Unreliable, c.ack)
}

func (c *serverConn) takeFin() error {
	if err := c.countHandshakePacket(); err != nil || c.open.Swap(true) {
		return err
	}
	c.acceptor.finish(c)
	c.ack = nil
	if err := c.sendSealed(mirrorproto.Reliable, greeting); err != nil {
		return err
	}
	if closed := c.release(); closed {
		c.drop(errClosed)
	}
	return nil
}

// abandon ends a handshake, and does nothing to an open connection.
func (c *serverConn) abandon(why error) {
	if !c.open.Load() {
		c.drop(why)
	}
}

func (c *serverConn) drop(why error) {
	c.dropped.Store(true)
	_ = c.fail(why)
}

// Close lets the handshake go on if there are last words to deliver, for a few peers a second.
func (c *serverConn) Close() {
	c.mu.Lock()
	wasClosed, released, hasLastWords := c.closed, c.released, len(c.held) > 0
	c.closed = true
	c.mu.Unlock()
	switch {
	case wasClosed:
	case released:
		c.inner.Close()
	case c.open.Load(): // release is under way, and will close
	case hasLastWords && c.acceptor.mayBidFarewell():
	default:
		c.abandon(errClosed)
	}
}

func (c *serverConn) isClosed() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.closed
}

func (c *serverConn) Closed(err error) {
	c.acceptor.finish(c)
	if leftAtOurKey := c.ack != nil && err == nil; leftAtOurKey {
		err = fmt.Errorf("encryption: the client left during the handshake: if it pins a key, it must trust the fingerprint %s",
			c.acceptor.key.Fingerprint())
	}
	c.handler.Closed(c.end(err))
}
