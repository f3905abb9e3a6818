package mirrorproto

import (
	"errors"
	"sync"
	"time"
)

// Channel is one of Mirror's two delivery classes.
type Channel uint8

// The channels, numbered as in Mirror.
const (
	Reliable   Channel = 0
	Unreliable Channel = 1
)

// Limits are a transport's sizes for one channel, in bytes.
type Limits struct {
	// MaxBatch is the largest batch that the transport carries.
	MaxBatch int
	// Threshold is the size past which a batch takes no further message.
	Threshold int
}

// MaxMessage returns the size of the largest message, id and body together.
func (l Limits) MaxMessage() int {
	return l.MaxBatch - timestampSize - varUintSize(uint64(l.MaxBatch))
}

// Conn is the sending half of a connection. Any goroutine may call its methods.
type Conn interface {
	// Send queues a copy of batch and never blocks. It fails once the
	// connection is closed, and when the bounded outbox is full, in which case
	// the connection closes itself with that cause.
	Send(ch Channel, batch []byte) error
	// Close ends the connection after flushing what was sent, within a
	// deadline. It never blocks and may be called more than once.
	Close()
	// Limits returns the sizes that batches on ch must keep to.
	Limits(ch Channel) Limits
	// Multiplexed reports whether both channels share one stream, so that
	// callers may merge them into one batch.
	Multiplexed() bool
	// RemoteAddr returns the peer's address.
	RemoteAddr() string
}

// Elastic is a Conn whose outbox grows for a burst: a frame that is far larger than
// usual, such as a game's rules. A wrapper of a Conn should pass these methods on.
type Elastic interface {
	// Stretch announces that the next bytes to be sent are one burst. Until it has
	// drained, the outbox may pass its limit by four times the largest such burst.
	Stretch(bytes int)
	// Stretched reports whether a burst has yet to drain.
	Stretched() bool
}

// Polled is a Conn on a shared socket, whose transport can keep to its user's ticks, and so
// wake once for each and not for each packet. A wrapper of a Conn should pass these methods on.
type Polled interface {
	// Poller returns what reads and writes for this connection. Many share one, and it is comparable.
	Poller() Poller
	// Arrived returns when the batch being delivered reached this machine. Call it in Receive.
	Arrived() time.Time
}

// Poller reads and writes for the connections of one socket, and never waits for it. While calls
// of Poll keep coming, what arrives may wait for the next, and what is sent for the next Flush.
// When they stop, the transport goes on by itself. Any goroutine but a handler's may call it.
type Poller interface {
	// Poll passes what has arrived to the handlers, and reports whether the socket is still open. Call it before a tick.
	Poll() (open bool)
	// Flush writes what was sent, together with acknowledgements. Call it after a tick.
	Flush()
}

// Paced is a Conn with a stream of its own, which can be read once for each of its
// user's ticks. A wrapper of a Conn should pass these methods on.
type Paced interface {
	// Fetch has what has arrived passed to the handler, and counts that in done. While
	// calls keep coming, what arrives may wait for the next. Call it before a tick.
	Fetch(done *sync.WaitGroup)
	// Arrived returns when the last of the batches that were read together reached this machine. Call it in Receive.
	Arrived() time.Time
}

// Handler is the receiving half of a connection. Calls for one connection
// never overlap.
type Handler interface {
	// Receive delivers one batch, which is valid only during the call.
	Receive(ch Channel, batch []byte)
	// Closed is called exactly once, after the last Receive, and never from
	// inside Send or Close. err is nil for an ordinary goodbye or a local Close.
	Closed(err error)
}

// Accept returns the handler for a new connection. It may already use the
// connection, and calls for different connections may overlap.
type Accept func(Conn) Handler

// encryptionStart is the opcode of EncryptionTransport's first packet, and the DER that comes before a point of P-256.
// No batch begins so, since its timestamp would be 1e-105 s.
const encryptionStart = "\x02\x30\x59\x30\x13\x06\x07\x2a\x86\x48\xce\x3d\x02\x01\x06\x08\x2a\x86\x48\xce\x3d\x03\x01\x07\x03\x42\x00"

var errEncrypted = errors.New("the client uses Mirror's EncryptionTransport, and this port does not encrypt: see gasmirror serve --encrypt")

// StartsEncryption reports whether a packet is no batch, but the first of a client with Mirror's EncryptionTransport.
func StartsEncryption(packet []byte) bool {
	const pointSize = 65
	return len(packet) == len(encryptionStart)+pointSize && string(packet[:len(encryptionStart)]) == encryptionStart
}
