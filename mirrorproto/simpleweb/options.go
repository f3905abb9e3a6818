// Package simpleweb is Mirror's SimpleWeb transport: one batch per binary
// WebSocket message, with both channels on the same stream. The wire does not
// name the channel, so every batch is received as [mirrorproto.Reliable].
//
// Mirror's native client is stricter than RFC 6455, so this package never sends
// a ping, pong, text or empty frame. Mirror's own messages keep a connection alive.
package simpleweb

import (
	"cmp"
	"errors"
	"fmt"
	"time"
)

const (
	// maxBatch is Mirror's limit in bytes; a larger message disconnects a client.
	maxBatch = 16384
	// closeTimeout bounds a goodbye: the last flush and the wait for the peer.
	closeTimeout = 2 * time.Second
)

// Options tune a Listener. A zero field takes its default.
type Options struct {
	// HandshakeTimeout bounds the HTTP upgrade. The default is 5 s.
	HandshakeTimeout time.Duration
	// IdleTimeout drops a peer that completes no batch for this long. The
	// default is 20 s.
	IdleTimeout time.Duration
	// WriteTimeout drops a peer that takes this long to accept one batch. The
	// default is 5 s.
	WriteTimeout time.Duration
	// MaxOutboxBytes drops a peer when more than this waits to be written to
	// it. It must hold the largest burst, such as a join. The default is 1 MiB,
	// and the memory is taken only while it is needed.
	MaxOutboxBytes int
}

func (o Options) withDefaults() Options {
	return Options{
		HandshakeTimeout: cmp.Or(o.HandshakeTimeout, 5*time.Second),
		IdleTimeout:      cmp.Or(o.IdleTimeout, 20*time.Second),
		WriteTimeout:     cmp.Or(o.WriteTimeout, 5*time.Second),
		MaxOutboxBytes:   cmp.Or(o.MaxOutboxBytes, 1<<20),
	}
}

func (o Options) check() error {
	switch {
	case o.HandshakeTimeout < 0:
		return errors.New("HandshakeTimeout is negative")
	case o.IdleTimeout < 0:
		return errors.New("IdleTimeout is negative")
	case o.WriteTimeout < 0:
		return errors.New("WriteTimeout is negative")
	case o.MaxOutboxBytes < maxBatch:
		return fmt.Errorf("MaxOutboxBytes is %d, too small for a batch of %d", o.MaxOutboxBytes, maxBatch)
	}
	return nil
}
