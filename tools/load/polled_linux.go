package main

import (
	"context"
	"errors"
	"fmt"
	"net/netip"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/xtaci/kcp-go/v5"

	"github.com/gasmirror/gasmirror/mirrorproto"
)

// From kcp2k's wire. A datagram starts with its channel and the cookie, and a message with its kind.
const (
	headerSize, mtu                    = 5, 1200
	reliable, unreliable               = 1, 2
	hello, data, bareData, bareGoodbye = 1, 3, 4, 5
	noDelay, fastResend, noCongestion  = 1, 2, 1
	kcpWindow, kcpInterval             = 512, 10 * time.Millisecond
)

// polled is a kcp2k client that touches its socket only in frames, as Unity's does.
// That of package kcp2k wakes for each datagram, and a thousand of those leave the server too little.
type polled struct {
	fd      int
	kcp     *kcp.KCP
	cookie  [4]byte
	handler mirrorproto.Handler
	greeted bool
	closed  bool
	in, out []byte
}

// dialled gives each client its own loopback address, so that none gets the datagrams of an earlier one with its port.
var dialled atomic.Uint32

func dialPolled(ctx context.Context, address string, accept mirrorproto.Accept) (poller, error) {
	server, err := netip.ParseAddrPort(address)
	if err != nil {
		return nil, err
	}
	c := &polled{in: make([]byte, mtu)}
	if c.fd, err = syscall.Socket(syscall.AF_INET, syscall.SOCK_DGRAM|syscall.SOCK_NONBLOCK|syscall.SOCK_CLOEXEC, 0); err != nil {
		return nil, err
	}
	c.kcp = kcp.NewKCP(0, func(segments []byte, size int) { c.write(reliable, nil, segments[:size]) })
	c.kcp.SetMtu(mtu - headerSize)
	c.kcp.NoDelay(noDelay, int(kcpInterval/time.Millisecond), fastResend, noCongestion)
	c.kcp.WndSize(kcpWindow, kcpWindow)
	c.kcp.Send([]byte{hello})
	n := dialled.Add(1)
	err = errors.Join(
		syscall.Bind(c.fd, &syscall.SockaddrInet4{Addr: [4]byte{127, 1 + byte(n>>16), byte(n >> 8), byte(n)}}),
		syscall.Connect(c.fd, &syscall.SockaddrInet4{Addr: server.Addr().As4(), Port: int(server.Port())}))
	for deadline := time.Now().Add(patience); err == nil && !c.greeted; err = errors.Join(ctx.Err(), c.read()) {
		c.flush()
		if time.Sleep(time.Millisecond); time.Now().After(deadline) {
			err = fmt.Errorf("no answer from %s", address)
			break
		}
	}
	if err != nil {
		return nil, errors.Join(err, syscall.Close(c.fd))
	}
	c.handler = accept(c)
	return c, nil
}

func (c *polled) write(channel byte, kind, body []byte) {
	c.out = append(append(append(append(c.out[:0], channel), c.cookie[:]...), kind...), body...)
	_, _ = syscall.Write(c.fd, c.out) // a failure is a lost datagram
}

func (c *polled) flush() { c.kcp.Update() }

func (c *polled) read() error {
	for !c.closed {
		n, err := syscall.Read(c.fd, c.in[:mtu])
		switch {
		case errors.Is(err, syscall.EAGAIN):
			return nil
		case err != nil:
			return err
		case n <= headerSize:
		case c.in[0] == reliable:
			c.cookie = [4]byte(c.in[1:])
			c.kcp.Input(c.in[headerSize:n], kcp.IKCP_PACKET_REGULAR, false)
			c.takeMessages()
		case c.in[headerSize] == bareGoodbye:
			return errors.New("the server said goodbye")
		case c.handler != nil:
			c.handler.Receive(mirrorproto.Unreliable, c.in[headerSize+1:n])
		}
	}
	return nil
}

func (c *polled) takeMessages() {
	for size := c.kcp.PeekSize(); size > 0 && (c.handler != nil || !c.greeted); size = c.kcp.PeekSize() {
		if size > len(c.in) {
			c.in = make([]byte, size)
		}
		c.kcp.Recv(c.in[:size])
		if c.greeted = true; c.in[0] == data {
			c.handler.Receive(mirrorproto.Reliable, c.in[1:size])
		}
	}
}

func (c *polled) Send(ch mirrorproto.Channel, batch []byte) error {
	if c.closed {
		return syscall.EBADF
	} else if ch == mirrorproto.Reliable {
		c.kcp.Send(append(append(c.out[:0], data), batch...))
	} else {
		c.write(unreliable, []byte{bareData}, batch)
	}
	return nil
}

func (c *polled) Close() {
	if !c.closed {
		time.Sleep(kcpInterval) // KCP flushes no sooner
		c.flush()
		c.write(unreliable, []byte{bareGoodbye}, nil)
		c.closed = true
		c.handler.Closed(syscall.Close(c.fd))
	}
}

func (*polled) Limits(mirrorproto.Channel) mirrorproto.Limits {
	return mirrorproto.Limits{MaxBatch: mtu - headerSize - 1, Threshold: mtu - headerSize - 1}
}

func (*polled) Multiplexed() bool  { return false }
func (*polled) RemoteAddr() string { return "" }
