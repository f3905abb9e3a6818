package server

import (
	"net/netip"
	"sync/atomic"
	"time"

	"github.com/gasmirror/gasmirror/internal/limit"
	"github.com/gasmirror/gasmirror/mirrorproto"
	"github.com/gasmirror/gasmirror/server/internal/inbox"
)

const (
	// savedUp is how much of a rate a client may use at once.
	savedUp = 10 * time.Second
	// A client on a stream is pinged after probeEvery, and has probeSeconds to answer.
	probeEvery   = 10 * time.Second
	probeSeconds = 20
)

// quota is what one connection has used of Config.Limits.
type quota struct {
	source   netip.Prefix
	reserved bool // guarded by the limiter's lock
	probed   bool // it is on a TCP stream
	ponged   atomic.Bool

	// The reader's own.
	messages, bytes limit.Bucket

	// The room's own.
	casts    limit.Bucket
	probeAt  time.Duration
	patience int   // seconds left for a pong; 0 if none is awaited
	heard    int64 // bytes, a second ago
}

func perSecond(count int) limit.Rate {
	return limit.Rate{Count: count, Period: time.Second, Burst: savedUp}
}

func isIP(address string) bool {
	_, err := netip.ParseAddrPort(address)
	return err == nil
}

func (c *connection) chargeBatch(now time.Duration, size int) {
	if most := c.server.config.Limits.BytesPerSecond; !c.gone.Load() && !c.quota.bytes.Take(perSecond(most), now, size) {
		c.drop(limit.ByteRate.Errorf("it sent more than %d bytes a second", most))
	}
}

func (c *connection) charge(m inbox.Message) error {
	switch l := &c.server.config.Limits; {
	case len(m.Body) > l.MessageBytes:
		return limit.MessageSize.Errorf("it sent a message of %d bytes: the limit is %d", len(m.Body), l.MessageBytes)
	case !c.quota.messages.Take(perSecond(l.MessagesPerSecond), m.Arrived, 1):
		return limit.MessageRate.Errorf("it sent more than %d messages a second", l.MessagesPerSecond)
	case m.ID == mirrorproto.IDPong:
		c.quota.ponged.Store(true)
	}
	return nil
}

// allowCast charges one request, at the time of the tick.
func (p *Player) allowCast() bool {
	s, now := p.room.server, time.Duration(p.out.Time*float64(time.Second))
	allowed := p.connection.quota.casts.Take(perSecond(s.config.Limits.CastsPerSecond), now, 1)
	if !allowed {
		s.limiter.passed[limit.CastRate].Add(1)
	}
	return allowed
}

// probe drops a client that talks but does not listen. The buffers of a TCP
// stream would hide that for minutes, at the rate of an ordinary game. Seconds
// of silence do not count: a lost link is for the transport to time out.
func (p *Player) probe(now time.Duration) {
	q := &p.connection.quota
	switch {
	case !q.probed || !p.ready: // Mirror reads nothing while it loads a scene
	case q.probeAt == 0 || q.patience > 0 && q.ponged.Load():
		q.probeAt, q.patience = now+probeEvery, 0
	case now < q.probeAt:
	case q.patience == 0:
		q.probeAt, q.patience, q.heard = now+time.Second, probeSeconds, p.connection.received.Load()
		q.ponged.Store(false)
		if err := p.ping(); err != nil {
			p.connection.drop(err)
		}
	default:
		heard := p.connection.received.Load()
		if heard != q.heard {
			q.patience--
		}
		if q.probeAt, q.heard = now+time.Second, heard; q.patience == 0 {
			p.connection.drop(limit.NotReading.Errorf("it has stopped reading: no answer to a ping in %d s", probeSeconds))
		}
	}
}
