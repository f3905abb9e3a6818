package simpleweb

import (
	"context"
	"crypto/tls"
	"fmt"
	"net"

	"github.com/gorilla/websocket"

	"github.com/gasmirror/gasmirror/mirrorproto"
	"github.com/gasmirror/gasmirror/mirrorproto/internal/stream"
)

// Dial connects to a server at a URL such as "ws://127.0.0.1:27777" or a wss://
// one, with the default Options. It calls accept before it returns. ctx bounds
// only the handshake; the connection lasts until either side closes it.
func Dial(ctx context.Context, url string, accept mirrorproto.Accept) (mirrorproto.Conn, error) {
	return DialTLS(ctx, url, accept, nil)
}

// DialTLS is Dial with the settings for a wss:// URL, such as RootCAs that
// trust a test certificate. With nil it trusts the system's authorities.
func DialTLS(ctx context.Context, url string, accept mirrorproto.Accept, config *tls.Config) (mirrorproto.Conn, error) {
	opts := Options{TLS: config}.withDefaults()
	ws, err := handshake(ctx, url, opts)
	if err != nil {
		return nil, fmt.Errorf("simpleweb: dial %s: %w", url, err)
	}
	c := newConn(ws, framing{ws}, opts)
	go c.Run(accept(c))
	return c, nil
}

func handshake(ctx context.Context, url string, opts Options) (*websocket.Conn, error) {
	unwatch := func() bool { return true }
	dialer := websocket.Dialer{
		HandshakeTimeout: opts.HandshakeTimeout,
		ReadBufferSize:   stream.ReadBufferSize,
		WriteBufferSize:  stream.MaxBatch, // a client fragments whatever does not fit
		WriteBufferPool:  &writeBuffers,
		TLSClientConfig:  opts.TLS,
		NetDialContext: func(dialCtx context.Context, network, addr string) (net.Conn, error) {
			socket, err := new(net.Dialer).DialContext(dialCtx, network, addr)
			if err != nil {
				return nil, err
			}
			// gorilla does not notice a cancellation while it waits for the response.
			unwatch = context.AfterFunc(ctx, func() { _ = socket.Close() })
			return stream.NewSocket(socket), nil
		},
	}
	ws, response, err := dialer.DialContext(ctx, url, nil)
	switch {
	case !unwatch():
		return nil, ctx.Err()
	case err != nil && response != nil:
		return nil, fmt.Errorf("%w: server answered %s", err, response.Status)
	}
	return ws, err
}
