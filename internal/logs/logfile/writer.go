package logfile

import (
	"bytes"
	"errors"
	"io"
	"sync"
	"sync/atomic"
	"time"
)

// A Writer holds minBuffer and room for bufferedAppends of the largest Append so far, so that the bound suits a crowd
// as well as a duel. Memory is taken only as it is needed.
const (
	minBuffer       = 256 << 10
	bufferedAppends = 8
	maxSpans        = 4096
)

var errSlow = errors.New("writing is too slow")

// Writer takes one room's records. One goroutine calls its methods, which wait for nothing unless it came from NewWriter.
//
// It is broken at first and whenever its buffer overflows, and then drops all but a keyframe that fits, which mends it.
// Close makes it closed, and the flush after that abandoned. A watcher that leaves, or a torn write, abandons it too.
type Writer struct {
	mu      sync.Mutex // never held during compression or I/O
	filling batch
	largest int
	last    uint32 // the tick of the latest Append
	started bool
	closed  bool
	broken  bool // data is dropped until a keyframe
	losing  bool // a gap has been counted, and no keyframe written since

	wantsKey  atomic.Bool
	abandoned atomic.Bool
	hurry     func() // flushes, or asks for a flush ahead of time
	onLoss    func(cause error, ticks int, newGap bool)
	path      string

	stream stream // belongs to whoever flushes

	ticksPerChunk uint32 // set if Append itself flushes
}

// batch is what a room has handed over between two flushes.
type batch struct {
	data  []byte
	spans []span
}

// continues reports whether an Append of a kind belongs to the last span.
func (b *batch) continues(kind Kind) bool {
	if len(b.spans) == 0 || kind == Key {
		return false
	}
	inGap := b.spans[len(b.spans)-1].kind == Gap
	return inGap == (kind == Gap)
}

// span is a chunk to be.
type span struct {
	kind        Kind
	first, last uint32
	ticks       int // that began in it
	size        int
}

func newWriter(dst io.Writer, head []byte) *Writer {
	w := &Writer{broken: true, hurry: func() {}, onLoss: func(error, int, bool) {}, stream: stream{dst: dst, head: head}}
	w.wantsKey.Store(true)
	return w
}

// NewWriter returns a Writer that needs no clock or goroutine: Append writes to dst every ticksPerChunk ticks, and Close
// writes the rest. A write of which dst takes nothing leaves a gap; one of which it takes a part ends the log there.
func NewWriter(dst io.Writer, head []byte, ticksPerChunk int) *Writer {
	w := newWriter(dst, head)
	p := newPacker()
	w.hurry = func() { w.flush(p) }
	w.ticksPerChunk = uint32(max(ticksPerChunk, 1))
	return w
}

// WantsKey reports whether the next Append should be a keyframe: at the start, and after a loss.
func (w *Writer) WantsKey() bool { return w.wantsKey.Load() }

// Abandoned reports whether nothing more will be written, as when the watcher has left.
func (w *Writer) Abandoned() bool { return w.abandoned.Load() }

// Path is the file of a Writer that came from a Folder.
func (w *Writer) Path() string { return w.path }

// Append copies whole records of a tick, which is never less than the one before. If key is set they begin with a
// keyframe, and begin a chunk. What does not fit is dropped, as is all from there to the next keyframe.
func (w *Writer) Append(tick uint32, key bool, data []byte) {
	w.mu.Lock()
	if w.closed {
		w.mu.Unlock()
		return
	}
	pressing := w.add(tick, key, data)
	due := w.ticksPerChunk > 0 && tick-w.filling.spans[0].first >= w.ticksPerChunk-1
	w.mu.Unlock()
	if pressing || due {
		w.hurry()
	}
}

// add reports whether the buffer is over half full.
func (w *Writer) add(tick uint32, key bool, data []byte) bool {
	b := &w.filling
	ticks := 0
	if !w.started || tick != w.last {
		ticks = 1
	}
	w.started, w.last = true, tick
	w.largest = max(w.largest, len(data))
	limit := min(minBuffer+bufferedAppends*w.largest, MaxBody)

	kind := Ticks
	if key {
		kind = Key
		w.wantsKey.Store(false)
	}
	awaitsKey := w.broken && !key
	full := len(b.data)+len(data) > limit || len(b.spans) >= maxSpans
	w.broken = awaitsKey || full
	if w.broken {
		kind, data = Gap, nil
		w.lose(errSlow, ticks)
	}
	if !b.continues(kind) {
		b.spans = append(b.spans, span{kind: kind, first: tick})
	}
	s := &b.spans[len(b.spans)-1]
	s.last = tick
	s.ticks += ticks
	s.size += len(data)
	b.data = append(b.data, data...)
	return len(b.data) > limit/2
}

// lose is called with mu held.
func (w *Writer) lose(cause error, ticks int) {
	w.onLoss(cause, ticks, !w.losing)
	w.losing = true
}

// Close ends the log. What is buffered is still written.
func (w *Writer) Close() {
	w.mu.Lock()
	w.closed = true
	w.mu.Unlock()
	w.hurry()
}

func signal(c chan<- struct{}) {
	select {
	case c <- struct{}{}:
	default:
	}
}

// urgent reports whether the Writer should be flushed ahead of its turn.
func (w *Writer) urgent() bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.closed || len(w.filling.data) > minBuffer/2
}

// flush writes what the room has handed over, and reports whether the log is finished. One goroutine calls it at a time.
func (w *Writer) flush(p *packer) (finished bool) {
	s := &w.stream
	if s.finished {
		return true
	}
	w.mu.Lock()
	emptied := batch{s.batch.data[:0], s.batch.spans[:0]}
	s.batch, w.filling = w.filling, emptied
	closed := w.closed
	w.mu.Unlock()

	lost := s.write(p, closed)

	w.mu.Lock()
	defer w.mu.Unlock()
	if lost > 0 || s.gapped && !w.losing { // a keyframe can be lost without a tick
		w.lose(s.err, lost)
	}
	w.losing = s.gapped || w.losing && w.broken
	// Asking only here costs a room one keyframe per flush while the trouble lasts, not one per tick.
	if w.broken || s.gapped {
		w.wantsKey.Store(true)
	}
	if s.finished {
		w.closed = true
		w.abandoned.Store(true)
	}
	return s.finished
}

// stream turns batches into chunks, and keeps the log well formed whatever writes fail.
type stream struct {
	dst      io.Writer
	head     []byte
	batch    batch
	offset   int64
	err      error
	finished bool
	gap
}

// gap is the lost ticks that the log does not yet mark. The mark waits for the keyframe or the end that follows it.
type gap struct {
	gapped      bool
	first, last uint32
}

func (g *gap) extend(s span) {
	if !g.gapped {
		g.gapped, g.first = true, s.first
	}
	g.last = s.last
}

func (g *gap) mark(p *packer) {
	if g.gapped {
		p.chunk(Gap, g.first, g.last, nil)
		g.gapped = false
	}
}

// write sends the batch in one write, and returns how many ticks it lost beyond those that the room had dropped.
func (s *stream) write(p *packer, end bool) (lost int) {
	p.begin(s.offset, s.head)
	after, data, held := s.gap, s.batch.data, 0
	for _, span := range s.batch.spans {
		switch {
		case span.kind == Gap:
			after.extend(span)
		case span.kind == Ticks && after.gapped:
			after.extend(span)
			lost += span.ticks
		default:
			after.mark(p)
			p.chunk(span.kind, span.first, span.last, data[:span.size])
			held += span.ticks
		}
		data = data[span.size:]
	}
	if s.send(p, after, end) {
		return lost
	}
	for _, span := range s.batch.spans {
		s.extend(span)
	}
	if end && !s.finished {
		// The two marks alone are small enough to fit most full disks, in the file's last block.
		p.begin(s.offset, s.head)
		s.send(p, s.gap, true)
		s.finished = true
	}
	return lost + held
}

// send writes what p holds, after which g is the gap that is still to be marked.
func (s *stream) send(p *packer, g gap, end bool) bool {
	if end {
		g.mark(p)
		p.chunk(kindEnd, 0, 0, nil)
	}
	if len(p.out) > 0 {
		if n, err := s.dst.Write(p.out); err != nil {
			// Whatever followed part of a chunk would read as damage. Left alone, it is a torn end.
			s.err, s.finished = err, n > 0
			return false
		}
	}
	s.offset += int64(len(p.out))
	s.gap, s.head, s.finished = g, nil, end
	return true
}

// pipePeriod is how far a watcher that keeps up is behind its room.
const pipePeriod = 100 * time.Millisecond

// NewPipe returns a Writer and the log that it writes, for a live watcher. Compression happens in Read, which waits for
// the room; a watcher that falls behind gets a gap. Close may be called during a Read, and abandons the Writer.
func NewPipe(head []byte) (*Writer, io.ReadCloser) {
	p := &pipe{wake: make(chan struct{}, 1), closed: make(chan struct{})}
	p.stop = sync.OnceFunc(func() { close(p.closed) })
	p.w = newWriter(&p.ready, head)
	p.w.hurry = func() { signal(p.wake) }
	return p.w, p
}

type pipe struct {
	w            *Writer
	packer       *packer
	ready        bytes.Buffer
	finished     bool
	wake, closed chan struct{}
	stop         func()
}

func (p *pipe) Read(b []byte) (int, error) {
	for p.ready.Len() == 0 && !p.finished {
		if p.packer == nil {
			p.packer = newPacker() // not in NewPipe, which a room may call
		} else {
			select {
			case <-p.closed:
				return 0, io.ErrClosedPipe
			case <-p.wake:
			case <-time.After(pipePeriod):
			}
		}
		p.finished = p.w.flush(p.packer)
	}
	return p.ready.Read(b)
}

func (p *pipe) Close() error {
	p.w.abandoned.Store(true)
	p.stop()
	return nil
}
