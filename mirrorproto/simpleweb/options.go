// Package simpleweb is Mirror's SimpleWeb transport: one batch per binary
// WebSocket message, with both channels on the same stream. The wire does not
// name the channel, so every batch is received as [mirrorproto.Reliable].
//
// Mirror's native client is stricter than RFC 6455, so this package never sends
// a ping, pong, text or empty frame. Mirror's own messages keep a connection alive.
package simpleweb

import (
	"cmp"
	"crypto/tls"
	"errors"
	"log/slog"
	"slices"
	"time"

	"github.com/gasmirror/gasmirror/mirrorproto/internal/stream"
)

// Options tune a Listener. A zero field takes its default.
type Options struct {
	// HandshakeTimeout bounds the HTTP upgrade. The default is 5 s.
	HandshakeTimeout time.Duration
	// MaxHandshakes bounds the sockets that have yet to finish TLS and the
	// upgrade. A further one closes the oldest. The default is 4096.
	MaxHandshakes int
	// MaxHandshakesPerAddress bounds those of one IPv4 address or IPv6 /64,
	// other than loopback, which may also begin only this many a minute after a
	// burst of twice as many. A further one is closed. The default is 128.
	MaxHandshakesPerAddress int
	// Refused is told of each socket that those two limits close, and must not
	// block. Pass the server's Refused, which logs and counts. The default warns Logger.
	Refused func(address string, why error)
	// IdleTimeout drops a peer that completes no batch for this long. The
	// default is 20 s.
	IdleTimeout time.Duration
	// WriteTimeout drops a peer that takes this long to accept one batch. The
	// default is 5 s.
	WriteTimeout time.Duration
	// MaxOutboxBytes drops a peer when more than this waits to be written to
	// it. It grows for a burst; see [mirrorproto.Elastic]. The default is 1 MiB,
	// and the memory is taken only while it is needed.
	MaxOutboxBytes int
	// TLS, if set, makes the listener speak wss:// instead of ws://.
	TLS *tls.Config
	// Origins are the web pages that may connect, such as
	// "https://play.example.com", or "*" for all. Native clients always may, as do pages
	// from the listener's own host and port, and pages on loopback that connect by loopback.
	Origins []string
	// Logger is warned of refused origins, and of failed accepts and TLS
	// handshakes, each about once a second at most. The default is slog.Default.
	Logger *slog.Logger
}

func (o Options) withDefaults() Options {
	o.HandshakeTimeout = cmp.Or(o.HandshakeTimeout, 5*time.Second)
	o.IdleTimeout = cmp.Or(o.IdleTimeout, 20*time.Second)
	o.WriteTimeout = cmp.Or(o.WriteTimeout, 5*time.Second)
	o.MaxOutboxBytes = cmp.Or(o.MaxOutboxBytes, 1<<20)
	o.Origins = slices.Clone(o.Origins)
	o.Logger = cmp.Or(o.Logger, slog.Default())
	o.MaxHandshakes = cmp.Or(o.MaxHandshakes, 4096)
	o.MaxHandshakesPerAddress = cmp.Or(o.MaxHandshakesPerAddress, 128)
	if o.Refused == nil {
		w := &warner{log: o.Logger}
		o.Refused = func(address string, why error) {
			w.warn("simpleweb: closed a socket", "address", address, "reason", why.Error())
		}
	}
	return o
}

func (o Options) check() error {
	switch c := o.TLS; {
	case o.HandshakeTimeout < 0:
		return errors.New("HandshakeTimeout is negative")
	case o.MaxHandshakes < 0 || o.MaxHandshakesPerAddress < 0:
		return errors.New("MaxHandshakes or MaxHandshakesPerAddress is negative")
	case c != nil && len(c.Certificates) == 0 && c.GetCertificate == nil && c.GetConfigForClient == nil:
		return errors.New("TLS has no certificate")
	}
	for _, origin := range o.Origins {
		if err := checkOrigin(origin); err != nil {
			return err
		}
	}
	return o.stream().Check()
}

func (o Options) stream() stream.Config {
	return stream.Config{
		Transport: "simpleweb", IdleTimeout: o.IdleTimeout, WriteTimeout: o.WriteTimeout, MaxOutboxBytes: o.MaxOutboxBytes,
	}
}
