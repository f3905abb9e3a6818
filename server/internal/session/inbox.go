package session

import (
	"encoding/binary"
	"iter"
	"math"
	"sync"
	"time"

	"github.com/gasmirror/gasmirror/server/internal/link"
)

// MaxInboxBytes bounds what may wait for one tick. It holds what a stall of ten
// seconds lets through at once, from a client that sends in every frame.
const MaxInboxBytes = 512 << 10

const (
	headBytes = 8 + 8 + 2 + 4
	// keepBytes is the largest buffer that is kept for the next tick.
	keepBytes = 1 << 10
)

// inbox hands a connection's messages from its reader to its room. The zero value is empty.
type inbox struct {
	mu             sync.Mutex
	filling, spare []byte
}

// put copies a message in, and reports whether there was room.
func (b *inbox) put(m link.Message) bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	if len(b.filling)+headBytes+len(m.Body) > MaxInboxBytes {
		return false
	}
	b.filling = binary.LittleEndian.AppendUint64(b.filling, uint64(m.Arrived))
	b.filling = binary.LittleEndian.AppendUint64(b.filling, math.Float64bits(m.SentAt))
	b.filling = binary.LittleEndian.AppendUint16(b.filling, m.ID)
	b.filling = binary.LittleEndian.AppendUint32(b.filling, uint32(len(m.Body)))
	b.filling = append(b.filling, m.Body...)
	return true
}

// drain empties the inbox and yields its messages, whose bodies are valid until the next drain.
func (b *inbox) drain() iter.Seq[link.Message] {
	return func(yield func(link.Message) bool) {
		for rest := b.swap(); len(rest) > 0; {
			end := headBytes + int(binary.LittleEndian.Uint32(rest[18:]))
			m := link.Message{
				Arrived: time.Duration(binary.LittleEndian.Uint64(rest)),
				SentAt:  math.Float64frombits(binary.LittleEndian.Uint64(rest[8:])),
				ID:      binary.LittleEndian.Uint16(rest[16:]),
				Body:    rest[headBytes:end],
			}
			rest = rest[end:]
			if !yield(m) {
				return
			}
		}
	}
}

func (b *inbox) swap() []byte {
	b.mu.Lock()
	defer b.mu.Unlock()
	if cap(b.spare) > keepBytes {
		b.spare = nil
	}
	b.filling, b.spare = b.spare[:0], b.filling
	return b.spare
}
