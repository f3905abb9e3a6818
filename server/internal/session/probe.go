package session

import (
	"net/netip"
	"sync/atomic"
	"time"

	"github.com/gasmirror/gasmirror/internal/limit"
	"github.com/gasmirror/gasmirror/mirrorproto"
	"github.com/gasmirror/gasmirror/server/internal/link"
)

// A client on a stream is pinged after probeEvery, and has probeSeconds to answer.
const (
	probeEvery   = 10 * time.Second
	probeSeconds = 20
)

// probe finds a client that talks but does not listen. The buffers of a TCP stream would hide that for
// minutes, at the rate of an ordinary game. Seconds of silence do not count: a lost link is for the transport to time out.
type probe struct {
	needed   bool
	answered atomic.Bool

	dueAt    time.Duration
	patience int   // seconds left for a pong; 0 if none is awaited
	received int64 // bytes, a second ago
}

func isStream(conn mirrorproto.Conn) bool {
	_, err := netip.ParseAddrPort(conn.RemoteAddr())
	return conn.Multiplexed() && err == nil
}

// hear takes a ping or pong, on the reader's goroutine. A client is spared the answer to a ping
// that waits behind a burst: meanwhile the transport sees for itself whether it reads.
func (p *probe) hear(m link.Message, conn mirrorproto.Conn) {
	elastic, isElastic := conn.(mirrorproto.Elastic)
	if p.needed && (m.ID == mirrorproto.IDPong || isElastic && elastic.Stretched()) {
		p.answered.Store(true)
	}
}

// pause calls off the ping in hand.
func (p *probe) pause() { p.dueAt, p.patience = 0, 0 }

func (p *probe) tick(now time.Duration, received int64, l *link.Link) error {
	switch awaited := p.patience > 0; {
	case !p.needed:
		return nil
	case p.dueAt == 0 || awaited && p.answered.Load():
		p.dueAt, p.patience = now+probeEvery, 0
		return nil
	case now < p.dueAt:
		return nil
	case !awaited:
		p.patience = probeSeconds
		p.answered.Store(false)
		l.Ping()
	case received != p.received:
		p.patience--
	}
	p.dueAt, p.received = now+time.Second, received
	if p.patience == 0 {
		return limit.NotReading.Errorf("it has stopped reading: no answer to a ping in %d s", probeSeconds)
	}
	return nil
}
