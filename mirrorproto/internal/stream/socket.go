package stream

import (
	"errors"
	"net"
	"os"
	"sync"
	"time"

	"github.com/gasmirror/gasmirror/internal/limit"
	"github.com/gasmirror/gasmirror/mirrorproto/internal/burst"
)

// Socket is a TCP connection below TLS and framing. Once a [Conn] has it, a
// Write never waits: the kernel takes what it can at once, and the rest goes to
// a bounded outbox, with a goroutine that lasts only until that is empty.
type Socket struct {
	net.Conn
	intake
	direct direct
	owner  *Conn // nil during the handshake

	flusher sync.WaitGroup

	mu       sync.Mutex
	outbox   []byte // the flusher runs while it holds anything
	bursts   burst.Allowance
	finished bool // the stream is to end after the outbox
}

func NewSocket(conn net.Conn) *Socket {
	s := &Socket{Conn: conn}
	s.direct.open(conn)
	return s
}

// SetWriteDeadline applies only to the handshake. After it, the flusher sets its own.
func (s *Socket) SetWriteDeadline(t time.Time) error {
	if s.owner != nil {
		return nil
	}
	return s.Conn.SetWriteDeadline(t)
}

func (s *Socket) Write(b []byte) (int, error) {
	if s.owner == nil {
		return s.Conn.Write(b)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	rest := b
	if len(s.outbox) == 0 {
		rest = b[s.direct.tryWrite(b):]
	}
	switch most := s.bursts.Limit(s.owner.config.MaxOutboxBytes, len(s.outbox), len(b)); {
	case len(rest) == 0:
		return len(b), nil
	case len(s.outbox)+len(rest) > most:
		return len(b) - len(rest), limit.Outbox.Errorf("outbox is full: over %d bytes wait for the peer", most)
	case len(s.outbox) == 0:
		s.flusher.Go(s.flush)
	}
	s.outbox = append(s.outbox, rest...)
	return len(b), nil
}

// flush leaves the outbox as it is after a failure, so that nothing more is written.
func (s *Socket) flush() {
	wait := s.owner.config.WriteTimeout
	for chunk := s.next(0); len(chunk) > 0; chunk = s.next(len(chunk)) {
		_ = s.Conn.SetWriteDeadline(time.Now().Add(wait)) // fails only if the write does
		if _, err := s.Conn.Write(chunk); err != nil {
			if err = fault(err, "write stalled", wait); errors.Is(err, os.ErrDeadlineExceeded) {
				err = limit.NotReading.Errorf("%w", err)
			}
			s.owner.end(err)
			return
		}
	}
}

// next takes what was written off the outbox, and returns what is to follow.
func (s *Socket) next(written int) []byte {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.outbox = s.outbox[written:]; len(s.outbox) == 0 {
		s.outbox = nil
		s.endStream()
	}
	return s.outbox[:min(len(s.outbox), MaxBatch)]
}

// finish ends the stream once the outbox is empty.
func (s *Socket) finish() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.finished = true
	s.endStream()
}

func (s *Socket) endStream() {
	if tcp, ok := s.Conn.(interface{ CloseWrite() error }); ok && s.finished && len(s.outbox) == 0 {
		_ = tcp.CloseWrite() // an error means that the peer has gone
	}
}
