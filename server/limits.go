package server

import (
	"cmp"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"

	"github.com/gasmirror/gasmirror/internal/limit"
	"github.com/gasmirror/gasmirror/internal/net/wire"
	"github.com/gasmirror/gasmirror/mirrorproto"
	"github.com/gasmirror/gasmirror/server/internal/inbox"
)

// Limits bound what clients may use. A zero field takes its default. A client
// may save up ten seconds' worth of each rate, for the burst after a stall.
type Limits struct {
	// Connections bounds the clients of all transports together. The default is 10,000.
	Connections int
	// ConnectionsPerAddress bounds those of one IPv4 address or IPv6 /64, other
	// than loopback. It may also open only this many a minute, after a burst of
	// twice as many, and hold only this many seats, with those in grace. The default is 64.
	ConnectionsPerAddress int
	// GuessesPerMinute bounds the failed logins of one address, loopback too. It gets this many
	// at once. Its further logins wait their turn, or are refused if that is over 10 s away. The default is 12.
	GuessesPerMinute int
	// Rooms bounds the rooms that are open at once. The default is 1000. One address may open half
	// of them by its clients' wishes, or all if ConnectionsPerAddress is as high as Connections.
	Rooms int
	// MessageBytes drops a client that sends a larger message body. The default
	// is 16 KiB, and the most is 256 KiB.
	MessageBytes int
	// MessagesPerSecond drops a client that sends more. The default is 1000.
	MessagesPerSecond int
	// BytesPerSecond drops a client that sends more. The default is 64 KiB.
	BytesPerSecond int
	// CastsPerSecond bounds a client's requests to start or stop an ability.
	// Further ones get the verdict gas.QueueFull. The default is 60.
	CastsPerSecond int
}

// limiter is the server's state for Config.Limits. Only a connection's start and end take its lock.
type limiter struct {
	passed   [limit.Kinds]atomic.Uint64 // how often a client went past each
	logs     [dropKinds]limit.Log       // apart, so that a flood of one kind hides no other
	overruns limit.Log                  // which a client can cause with each cast
	guesses  limit.Guesses

	mu        sync.Mutex
	open      int
	addresses limit.Addresses
}

func (s *Server) setUpLimits() error {
	l := &s.config.Limits
	for _, field := range []struct {
		name   string
		value  *int
		preset int
	}{
		{"Connections", &l.Connections, 10_000},
		{"ConnectionsPerAddress", &l.ConnectionsPerAddress, 64},
		{"GuessesPerMinute", &l.GuessesPerMinute, limit.DefaultGuesses},
		{"Rooms", &l.Rooms, 1000},
		{"MessageBytes", &l.MessageBytes, 16 << 10},
		{"MessagesPerSecond", &l.MessagesPerSecond, 1000},
		{"BytesPerSecond", &l.BytesPerSecond, 64 << 10},
		{"CastsPerSecond", &l.CastsPerSecond, 60},
	} {
		if *field.value < 0 {
			return fmt.Errorf("Config.Limits.%s is negative", field.name)
		}
		*field.value = cmp.Or(*field.value, field.preset)
	}
	if most := inbox.MaxBytes / 2; l.MessageBytes > most {
		return fmt.Errorf("Config.Limits.MessageBytes is over %d", most)
	}
	s.limiter.addresses.Most = l.ConnectionsPerAddress
	s.limiter.guesses.PerMinute = l.GuessesPerMinute
	return nil
}

// counts returns how often a client went past each limit, by its label.
func (l *limiter) counts() map[string]uint64 {
	counts := map[string]uint64{}
	for kind := limit.None + 1; kind < limit.Kinds; kind++ {
		counts[kind.String()] = l.passed[kind].Load()
	}
	return counts
}

// Refused logs and counts a peer that a transport has turned away before
// Accept, as the server does its own. It is for simpleweb.Options.Refused.
func (s *Server) Refused(address string, why error) {
	s.reportDrop(s.counters.next(), address, because(droppedRefused, why))
}

// reportDrop counts every drop, and logs as many as cannot fill a disk.
func (s *Server) reportDrop(counts *counters, address string, why error) {
	kind := limit.KindOf(why)
	if e, _ := errors.AsType[dropError](why); e.kind == droppedLost && errors.Is(why, mirrorproto.ErrTooLarge) {
		kind = limit.MessageSize // its transport refused it
	} else if errors.Is(why, ErrFull) {
		kind = limit.Rooms
	}
	switch kind {
	case limit.None:
	case limit.Outbox, limit.NotReading:
		why = dropError{why, droppedSlow}
	default:
		why = dropError{why, droppedLimit}
	}
	s.limiter.passed[kind].Add(1)
	counts.countDrop(why)
	e, _ := errors.AsType[dropError](why)
	s.limiter.logs[e.kind].Warn(s.config.Logger, s.now(), "client dropped", "address", address, "reason", fmt.Sprintf("%.500s", why))
}

// admit gives a new connection its place, or turns it away.
func (c *connection) admit() bool {
	err := c.reserve()
	if err != nil {
		// Waiting for a hello would cost what the limit is there to save. A
		// client that does not know this message disconnects, as it must anyway.
		_ = c.sendNow(func(out *mirrorproto.Outbox) error { return wire.Refuse(out, err.Error()) })
		c.drop(err)
	}
	return err == nil
}

func (c *connection) reserve() error {
	s, l, address := c.server, &c.server.limiter, c.conn.RemoteAddr()
	c.quota.source, c.quota.probed = limit.Source(address), c.conn.Multiplexed() && isIP(address)
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.open >= s.config.Limits.Connections {
		return limit.Connections.Errorf("the server is full")
	}
	if err := l.addresses.Take(c.quota.source, s.now()); err != nil {
		return err
	}
	l.open++
	c.quota.reserved = true
	return nil
}

// release frees the place once the transport has let go of the connection.
func (c *connection) release() {
	l := &c.server.limiter
	l.mu.Lock()
	defer l.mu.Unlock()
	if c.quota.reserved {
		l.open--
		l.addresses.Release(c.quota.source)
	}
}
