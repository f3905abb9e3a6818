package kcp2k

import (
	"errors"
	"fmt"
	"net"
	"sync"
	"sync/atomic"

	"github.com/gasmirror/gasmirror/mirrorproto"
	"github.com/gasmirror/gasmirror/mirrorproto/internal/loopback"
)

// Listener accepts kcp2k clients. Any goroutine may call its methods.
type Listener struct {
	hubs       []*hub // one for each socket
	accept     mirrorproto.Accept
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
	conns, err := loopback.Listen("udp", addr, net.ListenPacket, net.PacketConn.LocalAddr)
	if err != nil {
		return nil, fmt.Errorf("kcp2k: %w", err)
	}
	var sockets []socket
	for _, c := range conns {
		udp := c.(*net.UDPConn)
		enlargeBuffers(udp)
		sockets = append(sockets, listenerSocket(udp))
	}
	return serve(sockets, accept, opts), nil
}

func serve(sockets []socket, accept mirrorproto.Accept, opts Options) *Listener {
	l := &Listener{accept: accept}
	for _, s := range sockets {
		h := newHub(s, opts)
		l.hubs = append(l.hubs, h)
		// An error is about one datagram: Windows reports oversized ones.
		h.start(func(p packet) { l.take(h, p) }, func(error) {})
	}
	return l
}

// Addr returns the address being listened on; for localhost, the IPv4 one.
func (l *Listener) Addr() net.Addr { return l.hubs[0].socket.LocalAddr() }

// Close stops listening, closes every connection and waits until each handler's
// Closed has returned, so neither a handler nor accept may call it. Peers get
// two seconds to take what was sent. Calling it again is harmless.
func (l *Listener) Close() error {
	l.closeOnce.Do(func() {
		for _, h := range l.hubs {
			h.closePeers()
		}
		for _, h := range l.hubs {
			l.closeErr = errors.Join(l.closeErr, h.close())
		}
	})
	return l.closeErr
}

func (l *Listener) take(h *hub, p packet) {
	d, ok := parseDatagram(p.data)
	if !ok {
		return
	}
	if c := h.find(p.addr); c != nil {
		c.calls.Lock()
		defer c.calls.Unlock()
		c.input(d, p.arrived)
	} else if stamp, ok := d.hello(); ok {
		// The address may be forged, so a hello gets one answer and no more.
		// If that is lost, the peer says hello again.
		welcome := appendWelcome(p.data[:0], h.handshakes.offer(p.addr), stamp)
		h.socket.write([]packet{{addr: p.addr, data: welcome}})
	} else if h.handshakes.redeem(p.addr, d.cookie) && !d.isDisconnect() {
		l.admit(h, p, d)
	}
}

func (l *Listener) admit(h *hub, p packet, echo datagram) {
	c := newConn(h, p.addr, l.accept)
	c.resume(echo.cookie)
	c.calls.Lock()
	defer c.calls.Unlock()
	if h.add(c) {
		c.handler = l.accept(c)
		c.linger(&l.turnedAway)
		c.input(echo, p.arrived)
	}
}
