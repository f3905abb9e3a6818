package mirrorproto

import (
	"errors"
	"fmt"
	"sync"
)

// ErrTooLarge is wrapped by the errors for a message or batch that is over its
// transport's limit.
var ErrTooLarge = errors.New("too large for the transport")

// maxSpareBuffer is the most capacity in bytes that is kept for reuse.
const maxSpareBuffer = 64 << 10

// batcher packs the messages for one connection and channel into batches. Like
// Mirror, it starts a new batch when the timestamp changes or when a message
// would take the batch past the threshold; a larger message travels alone.
type batcher struct {
	limits Limits
	*queue // nil while it is empty
}

type queue struct {
	out     Writer  // the batches, end to end
	starts  []int   // where each batch begins in out
	seconds float64 // the last batch's timestamp
	body    Writer  // of the message that is being encoded
}

// queues lends a *queue until the next Flush, so a connection at rest holds none, and the one at hand is in the cache.
var queues = sync.Pool{New: func() any { return new(queue) }}

func (b *batcher) open() {
	if b.queue == nil {
		b.queue = queues.Get().(*queue)
	}
}

// Add queues a copy of a message, stamped with the sender's clock in seconds.
// A message over the limit gives ErrTooLarge and leaves the queue as it was.
func (b *batcher) Add(seconds float64, id uint16, body []byte) error {
	size := idSize + len(body)
	if limit := b.limits.MaxMessage(); size > limit {
		return fmt.Errorf("message %d is %w: %d bytes, limit %d", id, ErrTooLarge, size, limit)
	}
	b.open()
	if !b.takes(seconds, varUintSize(uint64(size))+size) {
		b.starts = append(b.starts, b.out.Len())
		b.seconds = seconds
		b.out.Float64(seconds)
	}
	b.out.VarUint(uint64(size))
	b.out.Uint16(id)
	b.out.Raw(body)
	return nil
}

// addMessage is like Add for a message that encodes itself. It is a
// generic function because a method would move each m to the heap.
func addMessage[M Message](b *batcher, seconds float64, m M) error {
	b.open()
	b.body.Reset()
	m.Encode(&b.body)
	if err := b.body.Err(); err != nil {
		return fmt.Errorf("message %d: %w", m.ID(), err)
	}
	return b.Add(seconds, m.ID(), b.body.Bytes())
}

// takes reports whether there is a last batch, and it has that timestamp and room for so many more bytes.
func (b *batcher) takes(seconds float64, size int) bool {
	if b.Len() == 0 || seconds != b.seconds {
		return false
	}
	lastSize := b.out.Len() - b.starts[len(b.starts)-1]
	return lastSize+size <= min(b.limits.Threshold, b.limits.MaxBatch)
}

// Len returns the number of bytes queued, framing included.
func (b *batcher) Len() int {
	if b.queue == nil {
		return 0
	}
	return b.out.Len()
}

// Flush passes each batch in order to send, stopping at its first error, and
// then empties the queue. A batch is valid only during that call, and send must
// not use the batcher.
func (b *batcher) Flush(send func(batch []byte) error) error {
	if b.queue == nil {
		return nil
	}
	defer b.reset()
	for i, start := range b.starts {
		end := b.out.Len()
		if i+1 < len(b.starts) {
			end = b.starts[i+1]
		}
		if err := send(b.out.buf[start:end:end]); err != nil {
			return err
		}
	}
	return nil
}

func (b *batcher) reset() {
	if max(cap(b.out.buf), cap(b.body.buf)) <= maxSpareBuffer {
		b.out.Reset()
		b.starts = b.starts[:0]
		queues.Put(b.queue)
	}
	b.queue = nil
}
