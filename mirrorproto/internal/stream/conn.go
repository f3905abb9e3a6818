// Package stream is what the transports over TCP share: the bounded outbox, its
// writer, the timeouts and the order of a shutdown.
package stream

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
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
	// LengthSize is the size of the big-endian length before each batch in the outbox.
	LengthSize = 4
	// ReadBufferSize holds a few ticks of a client's traffic.
	ReadBufferSize = 512
	// CloseTimeout bounds a goodbye: the last flush and the wait for the peer.
	CloseTimeout = 2 * time.Second

	smallOutbox = 1024 // capacity in bytes that is kept without being needed
)

// Buffer holds one batch. The spare byte lets a read reach the end of the largest.
type Buffer [MaxBatch + 1]byte

// Buffers lends a *Buffer for one message at a time, so a connection at rest holds none.
var Buffers = sync.Pool{New: func() any { return new(Buffer) }}

// ErrReaderKnows is a write's failure whose cause the reading side will report.
var ErrReaderKnows = errors.New("the reader has the cause")

// Framing is one transport's way to put batches on a socket. One goroutine
// calls Read, and another the rest.
type Framing interface {
	// Read passes the next batch to deliver. io.EOF is the peer's goodbye.
	Read(deliver func(batch []byte)) error
	// Write sends the start of outbox, which is batches behind their lengths,
	// and returns how many of its bytes are dealt with.
	Write(outbox []byte, deadline time.Time) (int, error)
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

// Conn runs on two goroutines: Run reads and calls the handler, and writeLoop
// empties the outbox.
type Conn struct {
	socket  net.Conn
	framing Framing
	config  Config
	wake    chan struct{} // tells the writer that the outbox or ending changed
	muted   atomic.Bool   // this side ended the connection and wants no more batches

	mu      sync.Mutex
	outbox  []byte
	unsent  int         // bytes in outbox or being written
	ending  bool        // Send is refused
	cause   error       // why; nil for a goodbye
	cutTime *time.Timer // closes the socket, whatever the two loops are waiting for
}

// New returns a connection over socket, which lies below TLS if there is any,
// so that closing it never waits.
func New(socket net.Conn, framing Framing, config Config) *Conn {
	return &Conn{socket: socket, framing: framing, config: config, wake: make(chan struct{}, 1)}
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
	if c.unsent+len(batch) > c.config.MaxOutboxBytes {
		c.endLocked(fmt.Errorf("outbox is full: over %d bytes wait for the peer", c.config.MaxOutboxBytes))
		return c.cause
	}
	c.unsent += LengthSize + len(batch)
	c.outbox = binary.BigEndian.AppendUint32(c.outbox, uint32(len(batch)))
	c.outbox = append(c.outbox, batch...)
	c.wakeWriter()
	return nil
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
	}
	c.cutTime = time.AfterFunc(grace, func() { _ = c.socket.Close() })
	c.wakeWriter()
}

func (c *Conn) wakeWriter() {
	select {
	case c.wake <- struct{}{}:
	default:
	}
}

// Run serves the connection until it has ended and h has been told. Reading
// goes on after a local Close, because closing a socket with unread input
// resets it, which can lose the last batches.
func (c *Conn) Run(h mirrorproto.Handler) {
	var writer sync.WaitGroup
	writer.Go(c.writeLoop)
	deliver := func(batch []byte) {
		if !c.muted.Load() {
			h.Receive(mirrorproto.Reliable, batch)
		}
	}
	var err error
	for err == nil {
		// This fails only on a closed socket, which the read reports.
		_ = c.socket.SetReadDeadline(time.Now().Add(c.config.IdleTimeout))
		err = c.framing.Read(deliver)
	}
	c.end(fault(err, "peer was idle", c.config.IdleTimeout))
	writer.Wait()
	// Both fields are final once end has returned.
	c.cutTime.Stop()
	_ = c.socket.Close()
	h.Closed(c.cause)
}

func (c *Conn) writeLoop() {
	var spare []byte
	for range c.wake {
		c.mu.Lock()
		batches, ending, cause := c.outbox, c.ending, c.cause
		c.outbox = spare[:0]
		c.mu.Unlock()
		if cause != nil {
			return
		}
		if err := c.write(batches); err != nil {
			if !errors.Is(err, ErrReaderKnows) {
				c.end(fault(err, "write stalled", c.config.WriteTimeout))
			}
			return
		}
		if ending {
			c.framing.Goodbye()
			if tcp, ok := c.socket.(interface{ CloseWrite() error }); ok {
				_ = tcp.CloseWrite() // an error means that the peer has gone
			}
			return
		}
		if spare = batches; cap(spare) > max(smallOutbox, 4*len(spare)) {
			spare = nil
		}
	}
}

func (c *Conn) write(batches []byte) error {
	for len(batches) > 0 {
		n, err := c.framing.Write(batches, time.Now().Add(c.config.WriteTimeout))
		if err != nil {
			return err
		}
		batches = batches[n:]
		c.mu.Lock()
		c.unsent -= n
		c.mu.Unlock()
	}
	return nil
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
