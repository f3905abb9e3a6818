package simpleweb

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

	"github.com/gorilla/websocket"

	"github.com/gasmirror/gasmirror/mirrorproto"
)

const (
	readBufferSize = 512  // bytes; holds a few ticks of a client's traffic
	smallOutbox    = 1024 // capacity in bytes that is kept without being needed
	lengthSize     = 2    // precedes each batch in the outbox
)

// Whole-batch buffers are borrowed for one message at a time, so a connection
// at rest holds none.
var (
	writeBuffers sync.Pool
	// The spare byte lets a read reach the end of a message of maxBatch bytes.
	readBuffers = sync.Pool{New: func() any { return new([maxBatch + 1]byte) }}
)

var (
	errClosed = fmt.Errorf("simpleweb: %w", net.ErrClosed)
	errEmpty  = errors.New("received an empty message")
	errText   = errors.New("received a text message")
)

// conn runs on two goroutines: run reads and calls the handler, and writeLoop
// empties the outbox.
type conn struct {
	ws    *websocket.Conn
	opts  Options
	wake  chan struct{} // tells the writer that the outbox or ending changed
	muted atomic.Bool   // this side ended the connection and wants no more batches

	mu      sync.Mutex
	outbox  []byte
	unsent  int         // bytes of batches in outbox or being written
	ending  bool        // Send is refused
	cause   error       // why; nil for a goodbye
	cutTime *time.Timer // closes the socket, whatever the two loops are waiting for
}

func newConn(ws *websocket.Conn, opts Options) *conn {
	ws.SetReadLimit(maxBatch)
	// By default gorilla answers with a pong, or with a Close that may be empty.
	ws.SetPingHandler(func(string) error { return nil })
	ws.SetCloseHandler(func(int, string) error { return nil })
	return &conn{ws: ws, opts: opts, wake: make(chan struct{}, 1)}
}

func (c *conn) Limits(mirrorproto.Channel) mirrorproto.Limits {
	return mirrorproto.Limits{MaxBatch: maxBatch, Threshold: maxBatch}
}

func (c *conn) Multiplexed() bool { return true }

func (c *conn) RemoteAddr() string { return c.ws.RemoteAddr().String() }

func (c *conn) Send(_ mirrorproto.Channel, batch []byte) error {
	if len(batch) == 0 {
		return errors.New("simpleweb: cannot send an empty batch")
	}
	if len(batch) > maxBatch {
		return fmt.Errorf("simpleweb: batch is %w: %d bytes, limit %d", mirrorproto.ErrTooLarge, len(batch), maxBatch)
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.ending {
		return errClosed
	}
	if c.unsent+len(batch) > c.opts.MaxOutboxBytes {
		c.endLocked(fmt.Errorf("outbox is full: over %d bytes wait for the peer", c.opts.MaxOutboxBytes))
		return c.cause
	}
	c.unsent += len(batch)
	c.outbox = binary.LittleEndian.AppendUint16(c.outbox, uint16(len(batch)))
	c.outbox = append(c.outbox, batch...)
	c.wakeWriter()
	return nil
}

func (c *conn) Close() {
	c.muted.Store(true)
	c.end(nil)
}

// end starts the shutdown: orderly if cause is nil, else at once. The first
// call decides.
func (c *conn) end(cause error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.endLocked(cause)
}

func (c *conn) endLocked(cause error) {
	if c.ending {
		return
	}
	c.ending = true
	grace := closeTimeout
	if cause != nil {
		c.cause = fmt.Errorf("simpleweb: %w", cause)
		c.muted.Store(true)
		grace = 0
	}
	c.cutTime = time.AfterFunc(grace, func() { _ = c.ws.Close() })
	c.wakeWriter()
}

func (c *conn) wakeWriter() {
	select {
	case c.wake <- struct{}{}:
	default:
	}
}

// run serves the connection until it has ended and h has been told.
func (c *conn) run(h mirrorproto.Handler) {
	var writer sync.WaitGroup
	writer.Go(c.writeLoop)
	var err error
	for err == nil {
		err = c.receive(h)
	}
	c.end(c.readFault(err))
	writer.Wait()
	// Both fields are final once end has returned.
	c.cutTime.Stop()
	_ = c.ws.Close()
	h.Closed(c.cause)
}

// receive reads one message. Reading goes on after a local Close, because
// closing a socket with unread input resets it, which can lose the last batches.
func (c *conn) receive(h mirrorproto.Handler) error {
	// This fails only on a closed socket, which the read reports.
	_ = c.ws.SetReadDeadline(time.Now().Add(c.opts.IdleTimeout))
	kind, message, err := c.ws.NextReader()
	if err != nil {
		return err
	}
	if kind != websocket.BinaryMessage {
		return errText
	}
	buf := readBuffers.Get().(*[maxBatch + 1]byte)
	defer readBuffers.Put(buf)
	size := 0
	for err == nil {
		var n int
		n, err = message.Read(buf[size:])
		size += n
	}
	switch {
	case !errors.Is(err, io.EOF):
		return err
	case size == 0:
		return errEmpty
	case !c.muted.Load():
		h.Receive(mirrorproto.Reliable, buf[:size:size])
	}
	return nil
}

func (c *conn) writeLoop() {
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
			// ErrCloseSent means that the reader refused a frame and has the cause.
			if !errors.Is(err, websocket.ErrCloseSent) {
				c.end(c.writeFault(err))
			}
			return
		}
		if ending {
			c.sayGoodbye()
			return
		}
		if spare = batches; cap(spare) > max(smallOutbox, 4*len(spare)) {
			spare = nil
		}
	}
}

func (c *conn) write(batches []byte) error {
	for len(batches) > 0 {
		size := int(binary.LittleEndian.Uint16(batches))
		_ = c.ws.SetWriteDeadline(time.Now().Add(c.opts.WriteTimeout)) // never fails
		// NextWriter could end in an empty frame, which disconnects native clients.
		if err := c.ws.WriteMessage(websocket.BinaryMessage, batches[lengthSize:][:size]); err != nil {
			return err
		}
		batches = batches[lengthSize+size:]
		c.mu.Lock()
		c.unsent -= size
		c.mu.Unlock()
	}
	return nil
}

// sayGoodbye sends a Close frame for browsers, and ends the TCP stream for
// native clients, which ignore that frame. Errors mean that the peer has gone.
func (c *conn) sayGoodbye() {
	frame := websocket.FormatCloseMessage(websocket.CloseNormalClosure, "")
	_ = c.ws.WriteControl(websocket.CloseMessage, frame, time.Now().Add(closeTimeout))
	if stream, ok := c.ws.NetConn().(interface{ CloseWrite() error }); ok {
		_ = stream.CloseWrite()
	}
}

// readFault explains a failed read, or returns nil if the peer just left.
func (c *conn) readFault(err error) error {
	var timeout net.Error
	switch {
	case peerLeft(err):
		return nil
	case errors.Is(err, websocket.ErrReadLimit):
		return fmt.Errorf("received a message %w: limit %d bytes", mirrorproto.ErrTooLarge, maxBatch)
	case errors.As(err, &timeout) && timeout.Timeout():
		return fmt.Errorf("peer was idle for %v: %w", c.opts.IdleTimeout, os.ErrDeadlineExceeded)
	}
	return err
}

// writeFault explains a failed write, or returns nil if the peer just left.
func (c *conn) writeFault(err error) error {
	var timeout net.Error
	switch {
	case peerLeft(err):
		return nil
	case errors.As(err, &timeout) && timeout.Timeout():
		return fmt.Errorf("write stalled for %v: %w", c.opts.WriteTimeout, os.ErrDeadlineExceeded)
	}
	return err
}

// peerLeft reports whether err is an ordinary goodbye. A native client closes
// its socket with no Close frame, which is a reset if it had unread input.
func peerLeft(err error) bool {
	var op *net.OpError
	if errors.As(err, &op) {
		const windowsAborted, windowsReset = syscall.Errno(10053), syscall.Errno(10054)
		return errors.Is(op, syscall.ECONNRESET) || errors.Is(op, syscall.EPIPE) ||
			errors.Is(op, windowsAborted) || errors.Is(op, windowsReset)
	}
	return websocket.IsCloseError(err, websocket.CloseNormalClosure, websocket.CloseGoingAway,
		websocket.CloseNoStatusReceived, websocket.CloseAbnormalClosure)
}
