package client

import (
	"cmp"
	"errors"
	"sync"
	"time"

	"github.com/gasmirror/gasmirror/mirrorproto"
)

// maxInbox bounds what waits for the next frame. It holds the largest rules and snapshot.
const maxInbox = 32 << 20

// inbox takes batches from the transport's goroutine to the client's.
type inbox struct {
	now func() time.Duration

	mu             sync.Mutex
	filling, spare batches
	closed         error
}

type batches struct {
	bytes []byte
	list  []arrival
}

type arrival struct {
	at  time.Duration
	end int // in bytes
}

func (b *inbox) Receive(_ mirrorproto.Channel, batch []byte) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if len(b.filling.bytes)+len(batch) > maxInbox {
		b.closed = cmp.Or(b.closed, errors.New("the client ran no frame for too long, and its inbox overflowed"))
	}
	if b.closed == nil {
		b.filling.bytes = append(b.filling.bytes, batch...)
		b.filling.list = append(b.filling.list, arrival{at: b.now(), end: len(b.filling.bytes)})
	}
}

func (b *inbox) Closed(err error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.closed = cmp.Or(b.closed, err, ErrDisconnected)
}

// drain passes on what has arrived, and then reports the end of the connection.
func (b *inbox) drain(receive func(at time.Duration, batch []byte) error) (closed, err error) {
	b.mu.Lock()
	b.filling, b.spare = batches{bytes: b.spare.bytes[:0], list: b.spare.list[:0]}, b.filling
	closed = b.closed
	b.mu.Unlock()
	start := 0
	for _, a := range b.spare.list {
		if err := receive(a.at, b.spare.bytes[start:a.end]); err != nil {
			return nil, err
		}
		start = a.end
	}
	return closed, nil
}
