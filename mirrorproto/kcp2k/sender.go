package kcp2k

import (
	"encoding/binary"
	"net/netip"
	"slices"
)

const (
	lengthSize = 2
	// maxQueue bounds the bytes of a channel that wait for the socket. Any more are lost, as they would be in the kernel.
	maxQueue = 2 * window * maxDatagram
	// smallQueue is the capacity in bytes that is kept without being needed.
	smallQueue = 512
)

// queue holds a peer's datagrams of one channel for the writer, each behind its length.
type queue struct {
	bytes []byte
	last  int // where the last one's length is
}

// begin starts a datagram, unless the queue is full.
func (q *queue) begin(channel byte, cookie uint32) bool {
	if len(q.bytes) >= maxQueue {
		return false
	}
	q.last = len(q.bytes)
	q.bytes = binary.LittleEndian.AppendUint16(q.bytes, headerSize)
	q.bytes = appendHeader(q.bytes, channel, cookie)
	return true
}

// fits reports whether there is a last datagram with room for more bytes.
func (q *queue) fits(more int) bool { return len(q.bytes) > 0 && q.lastSize()+more <= maxDatagram }

func (q *queue) lastSize() int { return len(q.bytes) - q.last - lengthSize }

// extend makes the last datagram reach to the end of bytes, which are the queue's with more appended.
func (q *queue) extend(bytes []byte) {
	q.bytes = bytes
	binary.LittleEndian.PutUint16(q.bytes[q.last:], uint16(q.lastSize()))
}

func (q *queue) reset() {
	q.bytes = q.bytes[:0]
	if cap(q.bytes) > smallQueue {
		q.bytes = nil
	}
}

// sender gathers the datagrams of many peers, so that few system calls write them.
type sender struct {
	socket  socket
	packets []packet
	bytes   []byte // behind packets
}

// take empties q.
func (s *sender) take(q *queue, to netip.AddrPort) {
	start := len(s.bytes)
	s.bytes = append(s.bytes, q.bytes...)
	q.reset()
	for rest := s.bytes[start:]; len(rest) > 0; {
		end := lengthSize + int(binary.LittleEndian.Uint16(rest))
		s.packets = append(s.packets, packet{addr: to, data: rest[lengthSize:end]})
		rest = rest[end:]
	}
}

// flush reports whether all is written. If not, the socket's buffer is full, and the rest is kept.
func (s *sender) flush() bool {
	for len(s.packets) > 0 {
		written := s.socket.write(s.packets)
		if written == 0 {
			return false
		}
		s.packets = slices.Delete(s.packets, 0, written)
	}
	s.bytes = s.bytes[:0]
	return true
}
