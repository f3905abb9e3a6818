package mirrorproto

import (
	"fmt"
	"math"
)

const (
	timestampSize = 8
	idSize        = 2
)

// BatchReader walks the messages of one batch without allocating:
//
//	r := mirrorproto.ReadBatch(batch)
//	for r.Next() {
//		handle(r.Time(), r.ID(), r.Body())
//	}
//	return r.Err()
type BatchReader struct {
	in      Reader
	err     error
	seconds float64
	count   int
	id      uint16
	body    []byte
}

// ReadBatch returns a reader of batch, which must not change while it is in
// use. A batch that holds only a timestamp is valid and has no messages.
func ReadBatch(batch []byte) BatchReader {
	if len(batch) < timestampSize {
		return BatchReader{err: fmt.Errorf("malformed batch: %d bytes are too few for a timestamp", len(batch))}
	}
	if StartsEncryption(batch) {
		return BatchReader{err: errEncrypted}
	}
	in := Reader{rest: batch}
	seconds := in.Float64()
	if math.IsNaN(seconds) || math.IsInf(seconds, 0) {
		return BatchReader{err: fmt.Errorf("malformed batch: timestamp is %v", seconds)}
	}
	return BatchReader{in: in, seconds: seconds}
}

// Next moves to the next message. It returns false at the end and on error.
func (b *BatchReader) Next() bool {
	b.id, b.body = 0, nil
	if b.in.Len() == 0 {
		return false
	}
	b.count++
	size := b.in.VarUint()
	if b.in.has(size) && size < idSize {
		b.in.Fail(fmt.Errorf("length %d leaves no room for an id", size))
	}
	if err := b.in.Err(); err != nil {
		b.err = fmt.Errorf("malformed batch: message %d: %w", b.count, err)
		return false
	}
	b.id = b.in.Uint16()
	b.body = b.in.Raw(int(size) - idSize)
	return true
}

// Time returns the batch's timestamp: the sender's clock in seconds, always finite.
func (b *BatchReader) Time() float64 { return b.seconds }

// ID returns the current message's id.
func (b *BatchReader) ID() uint16 { return b.id }

// Body returns the current message's body as a view of the batch.
func (b *BatchReader) Body() []byte { return b.body }

// Err returns what was wrong with the batch, once Next has returned false.
func (b *BatchReader) Err() error { return b.err }
