// Package telepathy is Mirror's Telepathy transport: batches on a TCP stream,
// each behind its big-endian 32-bit length. The wire does not name the channel,
// so every batch is received as [mirrorproto.Reliable].
package telepathy

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"sync"
	"time"

	"github.com/gasmirror/gasmirror/mirrorproto"
	"github.com/gasmirror/gasmirror/mirrorproto/internal/loopback"
	"github.com/gasmirror/gasmirror/mirrorproto/internal/stream"
)

const dialTimeout = 5 * time.Second

// Options tune a Listener. A zero field takes its default.
type Options struct {
	// IdleTimeout drops a peer that completes no batch for this long. The
	// default is 30 s.
	IdleTimeout time.Duration
	// WriteTimeout drops a peer that takes this long to accept 16 KiB. The
	// default is 5 s.
	WriteTimeout time.Duration
	// MaxOutboxBytes drops a peer when more than this waits to be written to
	// it. It grows for a burst; see [mirrorproto.Elastic]. The default is 1 MiB,
	// and the memory is taken only while it is needed.
	MaxOutboxBytes int
	// Logger is warned when connections cannot be accepted. The default is slog.Default.
	Logger *slog.Logger
}

func (o Options) stream() stream.Config {
	return stream.Config{
		Transport:      "telepathy",
		IdleTimeout:    cmp.Or(o.IdleTimeout, 30*time.Second),
		WriteTimeout:   cmp.Or(o.WriteTimeout, 5*time.Second),
		MaxOutboxBytes: cmp.Or(o.MaxOutboxBytes, 1<<20),
	}
}

// Listener accepts Telepathy clients. Any goroutine may call its methods.
type Listener struct {
	sockets   []net.Listener
	accepting sync.WaitGroup
	conns     stream.Group
}

// Listen serves clients on the TCP address addr, and calls accept for each. The
// host localhost, or none, serves both IPv4 and IPv6.
func Listen(addr string, accept mirrorproto.Accept, opts Options) (*Listener, error) {
	config := opts.stream()
	if err := config.Check(); err != nil {
		return nil, fmt.Errorf("telepathy: %w", err)
	}
	sockets, err := loopback.Listen("tcp", addr, net.Listen, net.Listener.Addr)
	if err != nil {
		return nil, fmt.Errorf("telepathy: %w", err)
	}
	l := &Listener{sockets: sockets}
	for _, socket := range sockets {
		listening := stream.Patient(socket, cmp.Or(opts.Logger, slog.Default()))
		l.accepting.Go(func() {
			for {
				conn, err := listening.Accept()
				if err != nil {
					return
				}
				l.conns.Serve(newConn(conn, config), accept)
			}
		})
	}
	return l, nil
}

// Addr returns the address being listened on; for localhost, the IPv4 one.
func (l *Listener) Addr() net.Addr { return l.sockets[0].Addr() }

// Close stops listening, closes every connection and waits until each handler's
// Closed has returned, so neither a handler nor accept may call it. Peers get
// two seconds to take what was sent. Calling it again is harmless.
func (l *Listener) Close() (err error) {
	for _, socket := range l.sockets {
		if failed := socket.Close(); !errors.Is(failed, net.ErrClosed) {
			err = errors.Join(err, failed)
		}
	}
	l.accepting.Wait()
	l.conns.Close()
	return err
}

// Dial connects to a server at HOST:PORT, with the default Options. It calls
// accept before it returns. ctx bounds only the connecting; the connection
// lasts until either side closes it.
func Dial(ctx context.Context, addr string, accept mirrorproto.Accept) (mirrorproto.Conn, error) {
	dialer := net.Dialer{Timeout: dialTimeout}
	socket, err := dialer.DialContext(ctx, "tcp", addr)
	if err != nil {
		return nil, fmt.Errorf("telepathy: %w", err)
	}
	c := newConn(socket, Options{}.stream())
	go c.Run(accept(c))
	return c, nil
}
