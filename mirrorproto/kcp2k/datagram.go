package kcp2k

import (
	"encoding/binary"

	"github.com/xtaci/kcp-go/v5"
)

// Sizes in bytes.
const (
	maxDatagram   = 1200
	headerSize    = 5 // channel and cookie
	segmentHeader = kcp.IKCP_OVERHEAD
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

// parseDatagram refuses oversized datagrams too, on which kcp-go would panic.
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

// hello reports whether d opens a connection, and the sender's KCP clock if so.
func (d datagram) hello() (stamp uint32, ok bool) {
	b, u32 := d.body, binary.LittleEndian.Uint32
	if d.channel != channelReliable || d.cookie != 0 || len(b) <= segmentHeader {
		return 0, false
	}
	conversation, command, fragment, number, size := u32(b), b[4], b[5], u32(b[12:]), u32(b[20:])
	isFirstMessage := conversation == 0 && command == kcp.IKCP_CMD_PUSH && fragment == 0 && number == 0
	return u32(b[8:]), isFirstMessage && size == 1 && b[segmentHeader] == kindHello
}

// segment is one numbered 0, as in a handshake.
type segment struct {
	command  byte
	stamp    uint32
	received uint32 // how many of the peer's segments have arrived
	data     []byte
}

func (s segment) appendTo(b []byte) []byte {
	const conversation, fragment, number = 0, 0, 0
	le := binary.LittleEndian
	b = le.AppendUint32(b, conversation)
	b = append(b, s.command, fragment)
	b = le.AppendUint16(b, window)
	b = le.AppendUint32(b, s.stamp)
	b = le.AppendUint32(b, number)
	b = le.AppendUint32(b, s.received)
	b = le.AppendUint32(b, uint32(len(s.data)))
	return append(b, s.data...)
}

// appendWelcome answers a hello of at least 30 bytes with 54: its
// acknowledgement and our own hello.
func appendWelcome(b []byte, cookie, helloStamp uint32) []byte {
	b = appendHeader(b, channelReliable, cookie)
	b = segment{command: kcp.IKCP_CMD_ACK, stamp: helloStamp, received: 1}.appendTo(b)
	return segment{command: kcp.IKCP_CMD_PUSH, stamp: kcpClock(), received: 1, data: []byte{kindHello}}.appendTo(b)
}
