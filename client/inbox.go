package client

import (
	"cmp"
	"fmt"
	"sync"
	"time"

	"github.com/gasmirror/gasmirror/mirrorproto"
)

const (
	// maxInbox bounds the bytes that arrive before a frame takes them over. It holds the largest rules and snapshot.
	maxInbox = 32 << 20
	// arrivalSize is what a batch takes besides its bytes.
	arrivalSize = 24
)

var errOverflow = fmt.Errorf("the client's frames fell behind by over %d MiB, and its inbox overflowed", maxInbox>>20)

// inbox takes batches from the transport's goroutine to the client's.
type inbox struct {
	now func() time.Duration

	mu      sync.Mutex
	filling batches
	closed  error

	// The client's own.
	reading batches
	read    int   // how many of them
	ended   error // what follows them, if the connection is over
}

type batches struct {
	bytes []byte
	list  []arrival
}

type arrival struct {
	at         time.Duration
	start, end int // in bytes
}

func (b *inbox) Receive(_ mirrorproto.Channel, batch []byte) {
	b.mu.Lock()
	defer b.mu.Unlock()
	start := len(b.filling.bytes)
	if start+len(batch)+arrivalSize*len(b.filling.list) > maxInbox {
		b.closed = cmp.Or(b.closed, errOverflow)
	}
	if b.closed == nil {
		b.filling.bytes = append(b.filling.bytes, batch...)
		b.filling.list = append(b.filling.list, arrival{at: b.now(), start: start, end: len(b.filling.bytes)})
	}
}

func (b *inbox) Closed(err error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.closed = cmp.Or(b.closed, err, ErrDisconnected)
}

// refill takes over what has arrived, once all that it took before has been read.
func (b *inbox) refill() {
	if b.behind() {
		return
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	b.filling, b.reading = batches{bytes: b.reading.bytes[:0], list: b.reading.list[:0]}, b.filling
	b.read, b.ended = 0, b.closed
}

// behind reports whether next has a batch.
func (b *inbox) behind() bool { return b.read < len(b.reading.list) }

func (b *inbox) next() (arrived time.Duration, batch []byte) {
	a := b.reading.list[b.read]
	b.read++
	return a.at, b.reading.bytes[a.start:a.end]
}
