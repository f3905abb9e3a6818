package kcp2k

import (
	"encoding/binary"
	"time"
)

// window is in segments, each way. It holds two of the largest messages, and
// bounds what a peer can make us keep. Mirror's larger window yields to it.
const window = 512

// KCP's commands.
const (
	commandPush       = 81
	commandAck        = 82
	commandAskWindow  = 83
	commandTellWindow = 84
)

// segment is KCP's unit. A reliable datagram holds one or more.
type segment struct {
	command  byte
	fragment byte   // how many more segments its message has
	window   uint16 // how many the sender has room for; ours always say the same
	stamp    stamp  // when a push was sent, which its acknowledgement echoes
	number   uint32 // of a push, or of the one that is acknowledged
	received uint32 // how many of the peer's segments have arrived in a row
	data     []byte
}

// parseSegment reads the first segment of b.
func parseSegment(b []byte) (s segment, rest []byte, ok bool) {
	if len(b) < segmentHeader {
		return segment{}, nil, false
	}
	le := binary.LittleEndian
	conversation, size, rest := le.Uint32(b), le.Uint32(b[20:]), b[segmentHeader:]
	s = segment{
		command: b[4], fragment: b[5], window: le.Uint16(b[6:]),
		stamp: stamp(le.Uint32(b[8:])), number: le.Uint32(b[12:]), received: le.Uint32(b[16:]),
	}
	known := s.command >= commandPush && s.command <= commandTellWindow
	if conversation != 0 || !known || size > uint32(len(rest)) {
		return segment{}, nil, false
	}
	s.data = rest[:size]
	return s, rest[size:], true
}

func (s segment) appendTo(b []byte) []byte {
	const conversation = 0
	le := binary.LittleEndian
	b = le.AppendUint32(b, conversation)
	b = append(b, s.command, s.fragment)
	b = le.AppendUint16(b, window)
	b = le.AppendUint32(b, uint32(s.stamp))
	b = le.AppendUint32(b, s.number)
	b = le.AppendUint32(b, s.received)
	b = le.AppendUint32(b, uint32(len(s.data)))
	return append(b, s.data...)
}

// stamp is a time in milliseconds, which wraps around.
type stamp uint32

var epoch = time.Now()

func stampOf(t time.Time) stamp { return stamp(t.Sub(epoch).Milliseconds()) }

func (s stamp) since(earlier stamp) time.Duration {
	return time.Duration(int32(s-earlier)) * time.Millisecond
}
