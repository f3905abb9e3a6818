package kcp2k

import (
	"net"
	"net/netip"
	"time"
)

const (
	// socketBuffer is Mirror's choice. The kernel may grant less.
	socketBuffer = 7 << 20
	// readBuffer is larger than any valid datagram, so that a cut one stays invalid.
	readBuffer = maxDatagram + 1
	// batchSize is the most datagrams in one read or write.
	batchSize = 64
)

type packet struct {
	addr    netip.AddrPort
	data    []byte
	arrived time.Time
}

// socket moves datagrams. Reads do not overlap.
type socket interface {
	// capacity returns the bytes of its receive buffer if it is pollable, and else 0.
	// A pollable socket can read and write without waiting, and tells when each packet arrived.
	capacity() int
	// read returns up to batchSize packets, which are valid until its next call. It waits for the first
	// if told to, or if it is not pollable. Until it is closed, an error is about one datagram.
	read(wait bool) ([]packet, error)
	// write returns how many of the packets it is done with, which is 0 only while a pollable
	// socket's buffer is full. One that fails is lost; the timeouts notice if that lasts.
	write([]packet) int
	LocalAddr() net.Addr
	Close() error
}

func enlargeBuffers(s *net.UDPConn) {
	// A refusal leaves the system's default, which only loses more of a burst.
	_ = s.SetReadBuffer(socketBuffer)
	_ = s.SetWriteBuffer(socketBuffer)
}

// udpConn is the part of *net.UDPConn in use.
type udpConn interface {
	ReadFromUDPAddrPort(b []byte) (int, netip.AddrPort, error)
	WriteToUDPAddrPort(b []byte, to netip.AddrPort) (int, error)
	LocalAddr() net.Addr
	Close() error
}

// plainSocket works on every system, one datagram at a time.
type plainSocket struct {
	udpConn
	buffer  [readBuffer]byte
	packets [1]packet
}

func (s *plainSocket) read(bool) ([]packet, error) {
	n, from, err := s.ReadFromUDPAddrPort(s.buffer[:])
	if err != nil {
		return nil, err
	}
	s.packets[0] = packet{addr: from, data: s.buffer[:n], arrived: time.Now()}
	return s.packets[:], nil
}

func (s *plainSocket) write(packets []packet) int {
	for _, p := range packets {
		_, _ = s.WriteToUDPAddrPort(p.data, p.addr)
	}
	return len(packets)
}

func (*plainSocket) capacity() int { return 0 }
