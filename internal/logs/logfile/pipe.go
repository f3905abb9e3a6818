package logfile

import (
	"bytes"
	"io"
	"sync"
	"time"
)

// pipePeriod is how far a watcher that keeps up is behind its room.
const pipePeriod = 100 * time.Millisecond

// NewPipe returns a Writer and the log that it writes, for a live watcher. Compression happens in Read, which waits for
// the room; a watcher that falls behind gets a gap. Close may be called during a Read, and abandons the Writer.
func NewPipe(head []byte) (*Writer, io.ReadCloser) {
	p := &pipe{wake: make(chan struct{}, 1), closed: make(chan struct{})}
	p.stop = sync.OnceFunc(func() { close(p.closed) })
	p.w = newWriter(&p.ready, head)
	p.w.wake = p.wake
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
