package kcp2k

import (
	"errors"
	"fmt"
	"net"
	"net/netip"
	"sync"
	"sync/atomic"

	"github.com/gasmirror/gasmirror/mirrorproto"
	"github.com/gasmirror/gasmirror/mirrorproto/internal/loopback"
)

// Listener accepts kcp2k clients. Any goroutine may call its methods.
type Listener struct {
	sockets []socket
	accept  mirrorproto.Accept
	hub     *hub
	running sync.WaitGroup // the hub, and a reader for each socket

	turnedAway atomic.Int32

	closeOnce sync.Once
	closeErr  error
}

// Listen serves clients on the UDP address addr, and calls accept for each that
// has echoed its cookie. The host localhost, or none, serves both IPv4 and IPv6.
func Listen(addr string, accept mirrorproto.Accept, opts Options) (*Listener, error) {
	opts = opts.withDefaults()
	if err := opts.check(); err != nil {
		return nil, fmt.Errorf("kcp2k: %w", err)
	}
	sockets, err := loopback.Listen(addr, func(addr string) (socket, net.Addr, error) {
		s, err := net.ListenPacket("udp", addr)
		if err != nil {
			return nil, nil, err
		}
		udp := s.(*net.UDPConn)
		enlargeBuffers(udp)
		return batch(udp), udp.LocalAddr(), nil
	})
	if err != nil {
		return nil, fmt.Errorf("kcp2k: %w", err)
	}
	return serve(sockets, accept, opts), nil
}

func serve(sockets []socket, accept mirrorproto.Accept, opts Options) *Listener {
	l := &Listener{sockets: sockets, accept: accept, hub: newHub(opts)}
	l.running.Go(l.hub.run)
	for _, s := range sockets {
		l.running.Go(func() { l.read(s) })
	}
	return l
}

// Addr returns the address being listened on; for localhost, the IPv4 one.
func (l *Listener) Addr() net.Addr { return l.sockets[0].LocalAddr() }

// Close stops listening, closes every connection and waits until each handler's
// Closed has returned, so neither a handler nor accept may call it. Peers get
// two seconds to take what was sent. Calling it again is harmless.
func (l *Listener) Close() error {
	l.closeOnce.Do(func() {
		l.hub.close()
		for _, s := range l.sockets {
			l.closeErr = errors.Join(l.closeErr, s.Close())
		}
		l.running.Wait()
	})
	return l.closeErr
}

func (l *Listener) read(s socket) {
	buf := make([]byte, readBuffer)
	for {
		n, from, err := s.ReadFromUDPAddrPort(buf)
		if errors.Is(err, net.ErrClosed) {
			return
		}
		// Any other error is about one datagram: Windows reports oversized ones.
		d, ok := parseDatagram(buf[:max(n, 0)])
		if err != nil || !ok {
			continue
		}
		if c := l.hub.find(from); c != nil {
			c.calls.Lock()
			c.input(d)
			c.calls.Unlock()
		} else if stamp, ok := d.hello(); ok {
			// The address may be forged, so a hello gets one answer and no more.
			// If that is lost, the peer says hello again.
			_, _ = s.WriteToUDPAddrPort(appendWelcome(buf[:0], l.hub.handshakes.offer(from), stamp), from)
		} else if l.hub.handshakes.redeem(from, d.cookie) && !d.isDisconnect() {
			l.admit(s, from, d)
		}
	}
}

func (l *Listener) admit(s socket, from netip.AddrPort, echo datagram) {
	c := newConn(l.hub, s, from, l.accept)
	c.resume(echo.cookie)
	c.calls.Lock()
	defer c.calls.Unlock()
	if l.hub.add(c) {
		c.handler = l.accept(c)
		c.linger(&l.turnedAway)
		c.input(echo)
	}
}
