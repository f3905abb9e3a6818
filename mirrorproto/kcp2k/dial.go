package kcp2k

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"os"
	"time"

	"github.com/gasmirror/gasmirror/mirrorproto"
)

// maxServerDatagrams is a second's worth at a gigabit. A server's busiest ticks pass what a client may send.
const maxServerDatagrams = 100_000

// Dial connects to a server at HOST:PORT, with the default Options. It calls
// accept before it returns. ctx bounds only the handshake; the connection lasts
// until either side closes it.
func Dial(ctx context.Context, addr string, accept mirrorproto.Accept) (mirrorproto.Conn, error) {
	s, err := new(net.Dialer).DialContext(ctx, "udp", addr)
	if err != nil {
		return nil, fmt.Errorf("kcp2k: %w", err)
	}
	udp := s.(*net.UDPConn)
	enlargeBuffers(udp)
	return greet(ctx, connected{udp}, udp.RemoteAddr().(*net.UDPAddr).AddrPort(), accept)
}

// connected is a socket that hears only its server, and learns if no one is there.
type connected struct{ *net.UDPConn }

func (s connected) WriteToUDPAddrPort(b []byte, _ netip.AddrPort) (int, error) { return s.Write(b) }

// greet shakes hands over udp, and closes it when the connection has ended.
func greet(ctx context.Context, udp udpConn, server netip.AddrPort, accept mirrorproto.Accept) (mirrorproto.Conn, error) {
	h := newHub(&plainSocket{udpConn: udp}, Options{MaxDatagramsPerSecond: maxServerDatagrams}.withDefaults())
	accepted, over := make(chan struct{}), make(chan struct{})
	c := newConn(h, server, func(c mirrorproto.Conn) mirrorproto.Handler {
		defer close(accepted)
		return accept(c)
	})
	h.add(c)
	c.push(kindHello, nil)
	c.schedule(atOnce)
	h.start(c.take, c.abandon)
	go func() {
		_ = h.close()
		close(over)
	}()

	defer context.AfterFunc(ctx, func() { c.abandon(ctx.Err()) })()
	defer time.AfterFunc(h.opts.HandshakeTimeout, func() {
		c.abandon(fmt.Errorf("no answer from %s in %v: %w", server, h.opts.HandshakeTimeout, os.ErrDeadlineExceeded))
	}).Stop()
	select {
	case <-accepted:
	case <-over:
		if c.handler == nil {
			return nil, cmp.Or(c.cause, errors.New("kcp2k: the server refused the connection"))
		}
	}
	return c, nil
}

// abandon ends a handshake. It does nothing to an open connection, where an
// error of the socket may be forged, or overtake the server's last words.
func (c *conn) abandon(cause error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.state == greeting {
		c.end(cause)
	}
}

func (c *conn) take(p packet) {
	if d, ok := parseDatagram(p.data); ok {
		c.calls.Lock()
		defer c.calls.Unlock()
		c.input(d, p.arrived)
	}
}
