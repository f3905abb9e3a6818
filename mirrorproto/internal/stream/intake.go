package stream

import (
	"sync"
	"time"

	"github.com/gasmirror/gasmirror/internal/limit"
	"github.com/gasmirror/gasmirror/mirrorproto/internal/pace"
)

const (
	// maxFiller is well above the largest batch and what TLS reads ahead.
	maxFiller = 256 << 10
	// batchOverhead covers the headers of TLS and WebSocket.
	batchOverhead = 128
	// maxFetchReads is how many reads a Fetch waits for, so that a flood holds up no tick.
	maxFetchReads = 8
)

var errFiller = limit.ByteRate.Errorf("received over %d bytes that were no part of a batch", maxFiller)

// intake is the reading side of a [Socket]. Once that is drained, its reader waits in one of two ways:
//
//   - Prompt: in the socket, for the next bytes.
//   - Resting: for the next Fetch, as long as those come steadily.
type intake struct {
	pace     pace.Pace
	mu       sync.Mutex
	resting  bool
	ending   bool
	woken    sync.Cond
	takeOver *time.Timer

	// These are the reader's own, unless it rests.
	fetch   *sync.WaitGroup // that waits for the reader
	reads   int             // since it last rested
	drained bool            // the last read left nothing
	// filler counts the bytes that no batch accounts for, such as WebSocket
	// pings and empty frames, which no handler sees and could limit.
	filler int
}

// Read is called only once all whole batches so far have been passed on, so this is where a reader rests.
func (s *Socket) Read(b []byte) (n int, err error) {
	for n == 0 && err == nil && len(b) > 0 {
		if s.drained || s.reads >= maxFetchReads {
			s.endFetch()
		}
		if s.drained {
			s.direct.setQuiet(s.rest())
		}
		n, err = s.direct.read(s.Conn, b)
		s.reads++
		s.drained = n < len(b)
	}
	if s.filler += n; s.filler > maxFiller {
		return n, errFiller
	}
	return n, err
}

// rest waits for the next Fetch, unless none is to be expected, and reports whether it came.
func (in *intake) rest() bool {
	in.mu.Lock()
	defer in.mu.Unlock()
	if in.ending || !in.pace.Steady() {
		return false
	}
	if in.takeOver == nil {
		in.woken.L = &in.mu
		in.takeOver = time.AfterFunc(pace.TakeOverAfter, func() { in.wake(nil) })
	}
	in.takeOver.Reset(pace.TakeOverAfter)
	in.resting, in.reads = true, 0
	in.woken.Wait()
	return in.fetch != nil
}

// wake ends any rest, and counts that in fetch. With nil, the reader goes on to wait in the socket.
func (in *intake) wake(fetch *sync.WaitGroup) {
	in.mu.Lock()
	defer in.mu.Unlock()
	if !in.resting {
		return
	}
	if fetch != nil {
		fetch.Add(1)
	}
	in.resting, in.fetch = false, fetch
	in.woken.Signal()
}

// stopResting is for a connection that is ending, which no tick will fetch.
func (in *intake) stopResting() {
	in.mu.Lock()
	in.ending = true
	in.mu.Unlock()
	in.wake(nil)
}

func (in *intake) endFetch() {
	if in.fetch != nil {
		in.fetch.Done()
		in.fetch = nil
	}
}

func (in *intake) delivered(bytes int) { in.filler = max(in.filler-2*bytes-batchOverhead, 0) }

// pacedConn is a [mirrorproto.Paced] connection, which needs a system that tells when bytes arrived.
type pacedConn struct{ *Conn }

func (c pacedConn) Fetch(done *sync.WaitGroup) {
	c.socket.pace.Note()
	c.socket.wake(done)
}

func (c pacedConn) Arrived() time.Time { return c.socket.direct.arrived }
