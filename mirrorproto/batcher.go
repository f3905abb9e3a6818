package mirrorproto

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"slices"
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
	if err := b.checkSize(id, idSize+len(body)); err != nil {
		return err
	}
	b.open()
	b.insertHeader(b.out.Len(), seconds, id, len(body))
	b.out.Raw(body)
	return nil
}

// addMessage is like Add for a message that encodes itself. It is a
// generic function because a method would move each m to the heap.
func addMessage[M Message](b *batcher, seconds float64, m M) error {
	b.open()
	start := b.out.Len()
	m.Encode(&b.out)
	bodySize := b.out.Len() - start
	err := b.checkSize(m.ID(), idSize+bodySize)
	if b.out.err != nil {
		err = fmt.Errorf("message %d: %w", m.ID(), b.out.err)
	}
	if err != nil {
		b.out = Writer{buf: b.out.buf[:start]}
		return err
	}
	b.insertHeader(start, seconds, m.ID(), bodySize)
	return nil
}

// Len returns the number of bytes queued, framing included.
func (b *batcher) Len() int {
	if b.queue == nil {
		return 0
	}
	return b.out.Len()
}

// onlyBatch returns what is queued, and reports whether that is exactly one batch.
func (b *batcher) onlyBatch() (batch []byte, ok bool) {
	if b.queue == nil {
		return nil, false
	}
	return b.out.buf, len(b.starts) == 1
}

// absorb adds the messages of a batch with that timestamp to the last one here, and reports whether they belong and fit.
func (b *batcher) absorb(batch []byte, seconds float64) bool {
	if b.Len() == 0 || seconds != b.seconds {
		return false
	}
	messages := batch[timestampSize:]
	lastSize := b.out.Len() - b.starts[len(b.starts)-1]
	if lastSize+len(messages) > b.threshold() {
		return false
	}
	b.out.Raw(messages)
	return true
}

func (b *batcher) threshold() int { return min(b.limits.Threshold, b.limits.MaxBatch) }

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
	if cap(b.out.buf) <= maxSpareBuffer {
		b.out.Reset()
		b.starts = b.starts[:0]
		queues.Put(b.queue)
	}
	b.queue = nil
}

func (b *batcher) checkSize(id uint16, size int) error {
	if limit := b.limits.MaxMessage(); size > limit {
		return fmt.Errorf("message %d is %w: %d bytes, limit %d", id, ErrTooLarge, size, limit)
	}
	return nil
}

// insertHeader frames the last message, whose body begins at offset at.
func (b *batcher) insertHeader(at int, seconds float64, id uint16, bodySize int) {
	var scratch [timestampSize + 9 + idSize]byte
	header := scratch[:0]
	size := idSize + bodySize
	end := at + varUintSize(uint64(size)) + size
	if len(b.starts) == 0 || seconds != b.seconds || end-b.starts[len(b.starts)-1] > b.threshold() {
		b.starts = append(b.starts, at)
		b.seconds = seconds
		header = binary.LittleEndian.AppendUint64(header, math.Float64bits(seconds))
	}
	header = appendVarUint(header, uint64(size))
	header = binary.LittleEndian.AppendUint16(header, id)
	b.out.buf = slices.Insert(b.out.buf, at, header...)
}
