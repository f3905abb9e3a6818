//go:build unix

package main

import (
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
	window, intervalMillis             = 4096, 10
)

const handshakeTimeout = 15 * time.Second

// polled is a kcp2k client that reads as a frame starts and writes as it ends, as
// Mirror's does. That of package kcp2k wakes for each datagram, and differs by revision.
type polled struct {
	fd       int
	kcp      *kcp.KCP
	cookie   [4]byte
	accept   mirrorproto.Accept
	handler  mirrorproto.Handler // nil until the server's hello
	closed   bool
	segments []byte // for the frame's reliable datagram
	in, out  []byte
}

// dialled gives each client its own loopback address, so that none gets the datagrams of an earlier one with its port.
var dialled atomic.Uint32

func dialPolled(address string, accept mirrorproto.Accept) (*polled, error) {
	c := &polled{accept: accept, in: make([]byte, mtu)}
	if err := c.connect(address); err != nil {
		return nil, err
	}
	c.kcp = kcp.NewKCP(0, func(segments []byte, size int) { c.gather(segments[:size]) })
	c.kcp.SetMtu(mtu - headerSize)
	c.kcp.NoDelay(noDelay, intervalMillis, fastResend, noCongestion)
	c.kcp.WndSize(window, window)
	c.kcp.Send([]byte{hello})
	for start := time.Now(); time.Since(start) < handshakeTimeout; {
		c.flush()
		time.Sleep(intervalMillis * time.Millisecond)
		if err := c.read(); err != nil || c.handler != nil {
			return c, err
		}
	}
	return nil, fmt.Errorf("no answer from %s", address)
}

// connect does without package net, whose poller would wake for each datagram.
func (c *polled) connect(address string) error {
	server, err := netip.ParseAddrPort(address)
	if err != nil {
		return err
	}
	if c.fd, err = syscall.Socket(syscall.AF_INET, syscall.SOCK_DGRAM, 0); err != nil {
		return err
	}
	n := dialled.Add(1)
	return errors.Join(
		syscall.SetNonblock(c.fd, true),
		syscall.Bind(c.fd, &syscall.SockaddrInet4{Addr: [4]byte{127, 1 + byte(n>>16), byte(n >> 8), byte(n)}}),
		syscall.Connect(c.fd, &syscall.SockaddrInet4{Addr: server.Addr().As4(), Port: int(server.Port())}))
}

func (c *polled) read() error {
	for {
		n, err := syscall.Read(c.fd, c.in[:mtu])
		if errors.Is(err, syscall.EAGAIN) {
			return nil
		}
		if err != nil {
			return err
		}
		count("datagrams down", 1)
		switch {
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
}

func (c *polled) takeMessages() {
	for size := c.kcp.PeekSize(); size > 0; size = c.kcp.PeekSize() {
		if size > len(c.in) {
			c.in = make([]byte, size)
		}
		c.kcp.Recv(c.in[:size])
		switch c.in[0] {
		case hello:
			c.handler = c.accept(c)
		case data:
			c.handler.Receive(mirrorproto.Reliable, c.in[1:size])
		}
	}
}

// gather holds segments until the frame ends: kcp-go also flushes while it reads, and Mirror does not.
func (c *polled) gather(segments []byte) {
	if len(c.segments)+len(segments) > mtu-headerSize {
		c.writeSegments()
	}
	c.segments = append(c.segments, segments...)
}

func (c *polled) flush() {
	c.kcp.Update()
	c.writeSegments()
}

func (c *polled) writeSegments() {
	if len(c.segments) > 0 {
		c.write(reliable, nil, c.segments)
		c.segments = c.segments[:0]
	}
}

func (c *polled) write(channel byte, kind, body []byte) {
	c.out = append(c.out[:0], channel)
	c.out = append(c.out, c.cookie[:]...)
	c.out = append(c.out, kind...)
	c.out = append(c.out, body...)
	_, _ = syscall.Write(c.fd, c.out) // a failure is a lost datagram
	count("datagrams up", 1)
}

func (c *polled) Send(ch mirrorproto.Channel, batch []byte) error {
	switch {
	case c.closed:
		return syscall.EBADF
	case ch == mirrorproto.Reliable:
		c.out = append(c.out[:0], data)
		c.out = append(c.out, batch...)
		c.kcp.Send(c.out)
	default:
		c.write(unreliable, []byte{bareData}, batch)
	}
	return nil
}

func (c *polled) Close() {
	if c.closed {
		return
	}
	c.closed = true
	time.Sleep(intervalMillis * time.Millisecond) // KCP flushes no sooner
	c.flush()
	c.write(unreliable, []byte{bareGoodbye}, nil)
	c.handler.Closed(syscall.Close(c.fd))
}

func (*polled) Limits(mirrorproto.Channel) mirrorproto.Limits {
	return mirrorproto.Limits{MaxBatch: mtu - headerSize - 1, Threshold: mtu - headerSize - 1}
}

func (*polled) Multiplexed() bool  { return false }
func (*polled) RemoteAddr() string { return "" }
