package kcp2k

import (
	"encoding/binary"
	"time"
)

// Sizes in bytes.
const (
	maxDatagram   = 1200
	headerSize    = 5 // channel and cookie
	segmentHeader = 24
	maxSegment    = maxDatagram - headerSize - segmentHeader
	maxMessage    = 254 * maxSegment // a kind and a batch
	maxReliable   = maxMessage - 1
	maxUnreliable = maxDatagram - headerSize - 1
)

// The first byte of a datagram.
const (
	channelReliable   = 1
	channelUnreliable = 2
)

// The first byte of a message.
const (
	kindHello      = 1
	kindPing       = 2
	kindReliable   = 3
	kindUnreliable = 4
	kindDisconnect = 5
)

type datagram struct {
	channel byte
	cookie  uint32
	body    []byte // never empty
}

func parseDatagram(b []byte) (d datagram, ok bool) {
	if len(b) <= headerSize || len(b) > maxDatagram {
		return datagram{}, false
	}
	known := b[0] == channelReliable || b[0] == channelUnreliable
	return datagram{channel: b[0], cookie: binary.LittleEndian.Uint32(b[1:]), body: b[headerSize:]}, known
}

func appendHeader(b []byte, channel byte, cookie uint32) []byte {
	return binary.LittleEndian.AppendUint32(append(b, channel), cookie)
}

func (d datagram) isDisconnect() bool {
	return d.channel == channelUnreliable && d.body[0] == kindDisconnect
}

// hello reports whether d opens a connection, and its stamp if so.
func (d datagram) hello() (stamp, bool) {
	if d.channel != channelReliable || d.cookie != 0 {
		return 0, false
	}
	s, _, _ := parseSegment(d.body)
	isFirstMessage := s.command == commandPush && s.fragment == 0 && s.number == 0
	return s.stamp, isFirstMessage && len(s.data) == 1 && s.data[0] == kindHello
}

// appendWelcome answers a hello of at least 30 bytes with 54: its
// acknowledgement and our own hello.
func appendWelcome(b []byte, cookie uint32, hello stamp) []byte {
	b = appendHeader(b, channelReliable, cookie)
	b = segment{command: commandAck, stamp: hello, received: 1}.appendTo(b)
	return segment{command: commandPush, stamp: stampOf(time.Now()), received: 1, data: []byte{kindHello}}.appendTo(b)
}
