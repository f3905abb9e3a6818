// Package stream is what the transports over TCP share: the bounded outbox,
// the timeouts and the order of a shutdown.
package stream

import (
	"errors"
	"fmt"
	"io"
	"math"
	"net"
	"os"
	"sync"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/gasmirror/gasmirror/mirrorproto"
)

const (
	// MaxBatch is Mirror's limit in bytes; a larger message disconnects a client.
	MaxBatch = 16384
	// LengthSize is the size of the big-endian length that Telepathy puts before a batch.
	LengthSize = 4
	// ReadBufferSize holds a few ticks of a client's traffic.
	ReadBufferSize = 512
	// CloseTimeout bounds a goodbye: the last flush and the wait for the peer.
	CloseTimeout = 2 * time.Second

	// idleSlack is the share of the idle timeout by which it may come late, so that few reads move the deadline.
	idleSlack = 16
)

// Buffer holds one batch, with room for its length or for a read to reach its end.
type Buffer [MaxBatch + LengthSize]byte

// Buffers lends a *Buffer for one message at a time, so a connection at rest holds none.
var Buffers = sync.Pool{New: func() any { return new(Buffer) }}

// Framing is one transport's way to put batches on a [Socket]. One goroutine
// calls Read. Calls of the rest never overlap.
type Framing interface {
	// Read passes the next batch to deliver. io.EOF is the peer's goodbye.
	Read(deliver func(batch []byte)) error
	// Write sends one batch.
	Write(batch []byte) error
	// Goodbye follows the last write, before the stream is ended.
	Goodbye()
}

// Config is the part of a transport's options that a Conn uses.
type Config struct {
	Transport                 string // starts each error
	IdleTimeout, WriteTimeout time.Duration
	MaxOutboxBytes            int
}

func (c Config) Check() error {
	switch {
	case c.IdleTimeout < 0:
		return errors.New("IdleTimeout is negative")
	case c.WriteTimeout < 0:
		return errors.New("WriteTimeout is negative")
	case c.MaxOutboxBytes < MaxBatch:
		return fmt.Errorf("MaxOutboxBytes is %d, too small for a batch of %d", c.MaxOutboxBytes, MaxBatch)
	}
	return nil
}

// Conn has one goroutine, Run, which reads and calls the handler. Senders write for themselves.
type Conn struct {
	socket  *Socket
	framing Framing
	config  Config
	readErr error       // the reader's own
	muted   atomic.Bool // this side ended the connection and wants no more batches

	mu      sync.Mutex
	ending  bool        // Send is refused
	cause   error       // why; nil for a goodbye
	cutTime *time.Timer // closes the socket, whatever its reader and flusher are waiting for
}

// New returns a connection over socket, which lies below TLS if there is any,
// so that closing it never waits.
func New(socket *Socket, framing Framing, config Config) *Conn {
	socket.owner = &Conn{socket: socket, framing: framing, config: config}
	return socket.owner
}

func (c *Conn) Limits(mirrorproto.Channel) mirrorproto.Limits {
	return mirrorproto.Limits{MaxBatch: MaxBatch, Threshold: MaxBatch}
}

func (c *Conn) Multiplexed() bool { return true }

func (c *Conn) RemoteAddr() string { return c.socket.RemoteAddr().String() }

func (c *Conn) Send(_ mirrorproto.Channel, batch []byte) error {
	if len(batch) == 0 {
		return fmt.Errorf("%s: cannot send an empty batch", c.config.Transport)
	}
	if len(batch) > MaxBatch {
		return fmt.Errorf("%s: batch is %w: %d bytes, limit %d", c.config.Transport, mirrorproto.ErrTooLarge, len(batch), MaxBatch)
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.ending {
		return fmt.Errorf("%s: %w", c.config.Transport, net.ErrClosed)
	}
	if err := c.framing.Write(batch); err != nil {
		c.endLocked(err)
	}
	return c.cause
}

func (c *Conn) Stretch(bytes int) {
	c.socket.mu.Lock()
	defer c.socket.mu.Unlock()
	c.socket.bursts.Announce(bytes)
}

func (c *Conn) Stretched() bool {
	c.socket.mu.Lock()
	defer c.socket.mu.Unlock()
	return c.socket.bursts.Lasts(c.config.MaxOutboxBytes, len(c.socket.outbox))
}

func (c *Conn) Close() {
	c.muted.Store(true)
	c.end(nil)
}

// end starts the shutdown: orderly if cause is nil, else at once. The first
// call decides.
func (c *Conn) end(cause error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.endLocked(cause)
}

func (c *Conn) endLocked(cause error) {
	if c.ending {
		return
	}
	c.ending = true
	grace := CloseTimeout
	if cause != nil {
		c.cause = fmt.Errorf("%s: %w", c.config.Transport, cause)
		c.muted.Store(true)
		grace = 0
	} else {
		c.framing.Goodbye()
		c.socket.finish()
	}
	c.socket.stopResting()
	c.cutTime = time.AfterFunc(grace, func() { _ = c.socket.Close() })
}

// Run serves the connection until it has ended and h has been told. Reading
// goes on after a local Close, because closing a socket with unread input
// resets it, which can lose the last batches.
func (c *Conn) Run(h mirrorproto.Handler) {
	c.read(h, math.MaxInt64)
	c.socket.endFetch()
	c.end(fault(c.readErr, "peer was idle", c.config.IdleTimeout))
	c.socket.flusher.Wait()
	// Both fields are final once end has returned.
	c.cutTime.Stop()
	_ = c.socket.Close()
	h.Closed(c.cause)
}

// read passes on that many batches, unless reading fails.
func (c *Conn) read(h mirrorproto.Handler, batches int64) {
	deliver := func(batch []byte) {
		c.socket.delivered(len(batch))
		if !c.muted.Load() {
			h.Receive(mirrorproto.Reliable, batch)
		}
	}
	var renewed time.Time
	slack := c.config.IdleTimeout / idleSlack
	for ; c.readErr == nil && batches > 0; batches-- {
		if time.Since(renewed) >= slack {
			renewed = time.Now()
			// This fails only on a closed socket, which the read reports.
			_ = c.socket.SetReadDeadline(renewed.Add(c.config.IdleTimeout).Add(slack))
		}
		c.readErr = c.framing.Read(deliver)
	}
}

// fault explains a failed read or write, or returns nil if the peer just left.
func fault(err error, late string, limit time.Duration) error {
	var timeout net.Error
	switch {
	case peerLeft(err):
		return nil
	case errors.As(err, &timeout) && timeout.Timeout():
		return fmt.Errorf("%s for %v: %w", late, limit, os.ErrDeadlineExceeded)
	}
	return err
}

// peerLeft reports whether err is an ordinary goodbye. A native client just
// closes its socket, which is a reset if it had unread input.
func peerLeft(err error) bool {
	const windowsAborted, windowsReset = syscall.Errno(10053), syscall.Errno(10054)
	return errors.Is(err, io.EOF) || errors.Is(err, syscall.ECONNRESET) || errors.Is(err, syscall.EPIPE) ||
		errors.Is(err, windowsAborted) || errors.Is(err, windowsReset)
}
