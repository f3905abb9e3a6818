package encryption

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"time"

	"github.com/gasmirror/gasmirror/mirrorproto"
)

// ErrUntrusted is wrapped by the error of a [Dial] whose server has none of the pinned keys.
var ErrUntrusted = errors.New("the server's key is not trusted")

var errPlainServer = errors.New("the server does not encrypt on this port")

// Dial makes a connection by calling connect, which is to dial a transport with the Accept that it is given, and encrypts it.
// The server must have a key with one of the fingerprints. With none any key will do, also that of someone in between.
//
// It calls accept before it returns, and only once the server has proved its key. ctx bounds only the handshake, as do 5 s.
func Dial(ctx context.Context, connect func(mirrorproto.Accept) error, accept mirrorproto.Accept, fingerprints ...string) (mirrorproto.Conn, error) {
	key, err := GenerateKey()
	if err != nil {
		return nil, fmt.Errorf("encryption: %w", err)
	}
	return dialWith(ctx, key, connect, accept, fingerprints)
}

func dialWith(ctx context.Context, key *Key, connect func(mirrorproto.Accept) error, accept mirrorproto.Accept, pins []string) (mirrorproto.Conn, error) {
	c := &clientConn{key: key, accept: accept, acked: make(chan struct{}), settled: make(chan struct{})}
	for _, text := range pins {
		pin, err := ParseFingerprint(text)
		if err != nil {
			return nil, fmt.Errorf("encryption: cannot pin %.80q: %w", text, err)
		}
		c.pins = append(c.pins, pin)
	}
	err := connect(func(inner mirrorproto.Conn) mirrorproto.Handler {
		c.inner = inner
		return c
	})
	if err != nil {
		return nil, err
	}
	if err := c.shakeHands(ctx); err != nil {
		return nil, err
	}
	return withTicks(c, c.inner), nil
}

// clientConn is the client's end, and the handler of inner. It is in one of these states, and only moves down:
//
//   - Waiting for the ack, while Dial repeats start.
//   - Waiting for data, while Dial repeats fin. It has a cipher.
//   - Settled: either it is released and has a handler, or it has failed and has a cause.
type clientConn struct {
	conn
	key     *Key
	pins    []string
	accept  mirrorproto.Accept
	acked   chan struct{}
	settled chan struct{}

	// The receiver's own.
	handler mirrorproto.Handler
	dropped bool
}

// shakeHands sends all of the handshake from one goroutine, since a start that follows fin would break a stock server.
func (c *clientConn) shakeHands(ctx context.Context) error {
	ctx, cancel := context.WithTimeoutCause(ctx, defaultTimeout,
		fmt.Errorf("the handshake took over %v: %w", defaultTimeout, os.ErrDeadlineExceeded))
	defer cancel()
	repeat := time.NewTicker(repeatInterval)
	defer repeat.Stop()
	packet, acked := append([]byte{opStart}, c.key.public...), c.acked
	for {
		_ = c.inner.Send(mirrorproto.Unreliable, packet) // Closed tells of a failure
		select {
		case <-repeat.C:
		case <-acked:
			packet, acked = []byte{opFin}, nil
		case <-ctx.Done():
			c.abandon(context.Cause(ctx))
			return c.outcome()
		case <-c.settled:
			return c.outcome()
		}
	}
}

func (c *clientConn) outcome() error {
	<-c.settled
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.released {
		return nil
	}
	return c.cause
}

// abandon ends a handshake, and does nothing once that is settled.
func (c *clientConn) abandon(why error) {
	c.mu.Lock()
	unsettled := !c.released && !c.closed
	if unsettled {
		c.closed, c.cause = true, fmt.Errorf("encryption: %w", why)
	}
	c.mu.Unlock()
	if unsettled {
		c.inner.Close()
		close(c.settled)
	}
}

func (c *clientConn) Receive(ch mirrorproto.Channel, packet []byte) {
	if c.dropped {
		return
	}
	err := c.take(ch, packet)
	c.dropped = err != nil
	switch {
	case err == nil:
	case c.handler == nil:
		c.abandon(err)
	default:
		_ = c.fail(err)
	}
}

func (c *clientConn) take(ch mirrorproto.Channel, packet []byte) error {
	switch isAck := len(packet) == 1+saltSize+publicKeySize && packet[0] == opAck; {
	case isAck:
		return c.takeAck(packet[1:1+saltSize], packet[1+saltSize:])
	case c.cipher == nil: // no data can overtake the ack, since it follows our fin
		return errPlainServer
	case len(packet) == 0 || packet[0] != opData:
		return errors.New("received a packet of no known kind")
	}
	return c.deliver(ch, packet, c.takeBatch)
}

func (c *clientConn) takeAck(salt, publicKey []byte) (err error) {
	if err := c.countHandshakePacket(); err != nil || c.cipher != nil {
		return err
	}
	if found := fingerprint(publicKey); len(c.pins) > 0 && !slices.Contains(c.pins, found) {
		return fmt.Errorf("%w: its fingerprint is %s", ErrUntrusted, found)
	}
	if c.cipher, err = agree(c.key, publicKey, salt); err != nil {
		return err
	}
	close(c.acked)
	return nil
}

func (c *clientConn) takeBatch(ch mirrorproto.Channel, batch []byte) {
	if c.handler == nil {
		c.mu.Lock()
		abandoned := c.closed
		c.released = !abandoned
		c.mu.Unlock()
		if abandoned {
			return
		}
		c.handler = c.accept(withTicks(c, c.inner))
		close(c.settled)
	}
	if !bytes.Equal(batch, greeting) {
		c.handler.Receive(ch, batch)
	}
}

func (c *clientConn) Close() {
	c.mu.Lock()
	c.closed = true
	c.mu.Unlock()
	c.inner.Close()
}

func (c *clientConn) Closed(err error) {
	switch {
	case c.handler != nil:
		c.handler.Closed(c.end(err))
	case c.cipher == nil:
		c.abandon(cmp.Or(err, errors.New("the server hung up on the handshake: it does not encrypt on this port, or takes no more clients")))
	default:
		c.abandon(cmp.Or(err, errors.New("the server hung up during the handshake")))
	}
}
