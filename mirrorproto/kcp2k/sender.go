package kcp2k

import (
	"encoding/binary"
	"net/netip"
)

// batchSize is the most datagrams in one system call.
const batchSize = 32

type outgoing struct {
	to   netip.AddrPort
	data []byte
}

// batchWriter is a socket that takes up to batchSize datagrams at once.
type batchWriter interface{ writeBatch([]outgoing) }

// sender gathers the datagrams of many peers for their socket. A failed write
// is a lost datagram; the timeouts notice if it lasts.
type sender struct {
	socket  socket
	waiting []outgoing
	bytes   []byte // behind waiting
}

// visit updates c and queues its datagrams. It reports whether they are its last.
func (s *sender) visit(c *conn, when urgency) (last bool) {
	if s.socket != c.socket || len(s.bytes) > batchSize*maxDatagram {
		s.flush()
	}
	if len(s.waiting) == 0 {
		s.socket, s.bytes = c.socket, s.bytes[:0]
	}
	start := len(s.bytes)
	s.bytes, last = c.update(when, s.bytes)
	for rest := s.bytes[start:]; len(rest) > 0; {
		end := lengthSize + int(binary.LittleEndian.Uint16(rest))
		if s.waiting = append(s.waiting, outgoing{to: c.addr, data: rest[lengthSize:end]}); len(s.waiting) == batchSize {
			s.flush()
		}
		rest = rest[end:]
	}
	return last
}

func (s *sender) flush() {
	if batch, ok := s.socket.(batchWriter); ok {
		batch.writeBatch(s.waiting)
	} else {
		for _, d := range s.waiting {
			_, _ = s.socket.WriteToUDPAddrPort(d.data, d.to)
		}
	}
	clear(s.waiting)
	s.waiting = s.waiting[:0]
}
