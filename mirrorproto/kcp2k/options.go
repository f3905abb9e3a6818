// Package kcp2k is Mirror's default transport: UDP, with KCP for the reliable
// channel and bare datagrams for the unreliable one.
//
// A listener's peers share its goroutines, so accept and Receive must not block.
// Its connections are [mirrorproto.Polled]: see there for how a server saves most wake-ups.
package kcp2k

import (
	"cmp"
	"errors"
	"fmt"
	"time"
)

const (
	// updateInterval paces acknowledgements and retransmissions, unless a tick is coming.
	updateInterval = 10 * time.Millisecond
	// retryInterval follows a write that found the socket's buffer full.
	retryInterval = time.Millisecond
	// sweepInterval is how often every peer is checked for pings and timeouts.
	sweepInterval = 100 * time.Millisecond
	pingInterval  = time.Second
	// minOutage is a silence after which what was lost is put down to a link that was down, and not to a full one.
	minOutage = 500 * time.Millisecond
	// closeTimeout bounds the wait for the last batches to be acknowledged.
	closeTimeout = 2 * time.Second
	// maxTurnedAway bounds the peers that accept has closed, and that get closeTimeout to hear why.
	maxTurnedAway = 256
)

// Options tune a Listener. A zero field takes its default.
type Options struct {
	// HandshakeTimeout is how long a peer has to echo its cookie, which
	// expires within twice that. The default is 5 s.
	HandshakeTimeout time.Duration
	// IdleTimeout drops a peer that completes no message, or acknowledges
	// nothing that waits, for this long. The default is 10 s.
	IdleTimeout time.Duration
	// MaxOutboxBytes drops a peer when more than this waits for its
	// acknowledgement, with each batch rounded up to whole segments of 1171
	// bytes. It grows for a burst; see [mirrorproto.Elastic]. The default is
	// 4 MiB, and the memory is taken only while it is needed.
	MaxOutboxBytes int
	// MaxDatagramsPerSecond drops a peer that sends more, of any kind, once it
	// has used up ten seconds' worth. The default is 2000.
	MaxDatagramsPerSecond int
}

func (o Options) withDefaults() Options {
	return Options{
		HandshakeTimeout:      cmp.Or(o.HandshakeTimeout, 5*time.Second),
		IdleTimeout:           cmp.Or(o.IdleTimeout, 10*time.Second),
		MaxOutboxBytes:        cmp.Or(o.MaxOutboxBytes, 4<<20),
		MaxDatagramsPerSecond: cmp.Or(o.MaxDatagramsPerSecond, 2000),
	}
}

func (o Options) check() error {
	switch {
	case o.HandshakeTimeout < 0:
		return errors.New("HandshakeTimeout is negative")
	case o.IdleTimeout < 0:
		return errors.New("IdleTimeout is negative")
	case o.MaxDatagramsPerSecond < 0:
		return errors.New("MaxDatagramsPerSecond is negative")
	case o.MaxOutboxBytes < maxMessage:
		return fmt.Errorf("MaxOutboxBytes is %d, too small for a message of %d", o.MaxOutboxBytes, maxMessage)
	}
	return nil
}
