package kcp2k

import (
	"bytes"
	"slices"
	"time"
)

// KCP as Mirror sets it up: no delay, fast resend and no congestion window. It is here and not from kcp-go,
// which keeps 17 KB for a peer and 1.5 KB for each segment in flight, and cannot be told to send now.
const (
	firstTimeout = 200 * time.Millisecond
	minTimeout   = 30 * time.Millisecond
	maxRoundTrip = time.Minute
	// fastResend is how often later segments are acknowledged before an earlier one counts as lost.
	fastResend = 2
	// firstPeerWindow is KCP's default, and holds until the peer has told its own.
	firstPeerWindow = 128
	// smallWindow is the capacity in bytes that is kept without being needed.
	smallWindow = 1024
)

// sendWindow holds segments until the peer has acknowledged them and all before them.
// Segment numbers wrap around, so only their differences are compared.
type sendWindow struct {
	first      uint32 // the number of segments[0]
	segments   []unacknowledged
	sent       int          // how many of them have left at least once
	data       bytes.Buffer // theirs, end to end
	peerWindow int
	roundTrip  roundTrip
}

type unacknowledged struct {
	size     uint16
	fragment byte
	arrived  bool // but one before it has not
	skipped  uint8
	resends  uint16
	sentAt   stamp
}

// push queues a message.
func (w *sendWindow) push(kind byte, body []byte) {
	w.data.WriteByte(kind)
	w.data.Write(body)
	for left := 1 + len(body); left > 0; left -= maxSegment {
		w.segments = append(w.segments, unacknowledged{size: uint16(min(left, maxSegment)), fragment: byte((left - 1) / maxSegment)})
	}
}

// flush emits the segments that count as lost, and the new ones that the peer has room for.
// One may always be under way, which finds out when a window that was full has opened.
func (w *sendWindow) flush(now stamp, emit func(segment)) {
	room := min(max(w.peerWindow, 1), window, len(w.segments))
	timeout, data := w.roundTrip.timeout(), w.data.Bytes()
	for i := range max(room, w.sent) {
		s := &w.segments[i]
		own := data[:s.size]
		data = data[s.size:]
		overdue := now.since(s.sentAt) >= timeout+time.Duration(s.resends)*timeout/2
		switch {
		case i == w.sent:
			w.sent++
		case s.arrived:
			continue
		case overdue:
			s.resends++
		case s.skipped < fastResend:
			continue
		}
		s.sentAt, s.skipped = now, 0
		emit(segment{command: commandPush, fragment: s.fragment, stamp: now, number: w.first + uint32(i), data: own})
	}
}

// forgetLosses takes back the longer waits that earlier losses have earned.
func (w *sendWindow) forgetLosses() {
	for i := range w.segments[:w.sent] {
		w.segments[i].resends = 0
	}
}

// release lets go of the segments before that number, and reports whether there were any.
func (w *sendWindow) release(number uint32) bool {
	count := number - w.first
	if count == 0 || count > uint32(w.sent) {
		return false
	}
	for _, s := range w.segments[:count] {
		w.data.Next(int(s.size))
	}
	w.segments = slices.Delete(w.segments, 0, int(count))
	w.first = number
	w.sent -= int(count)
	if afterBurst := w.data.Cap() > max(smallWindow, 8*w.data.Len()); afterBurst {
		w.data = *bytes.NewBuffer(bytes.Clone(w.data.Bytes()))
		w.segments = append([]unacknowledged(nil), w.segments...)
	}
	return true
}

// acknowledge takes in that one segment has arrived. If it is still here, an earlier one has not.
func (w *sendWindow) acknowledge(ack segment, arrived stamp) {
	w.roundTrip.add(arrived.since(ack.stamp))
	index := ack.number - w.first
	if index >= uint32(w.sent) || w.segments[index].arrived {
		return
	}
	w.segments[index].arrived = true
	for i := range index {
		if s := &w.segments[i]; ack.stamp.since(s.sentAt) >= 0 {
			s.skipped = min(s.skipped+1, fastResend)
		}
	}
}

// roundTrip is the estimate of RFC 6298.
type roundTrip struct {
	measured          bool
	smooth, variation time.Duration
}

func (r *roundTrip) add(sample time.Duration) {
	switch {
	case sample < 0 || sample > maxRoundTrip:
	case !r.measured:
		*r = roundTrip{measured: true, smooth: sample, variation: sample / 2}
	default:
		r.variation += ((sample - r.smooth).Abs() - r.variation) / 4
		r.smooth += (sample - r.smooth) / 8
	}
}

func (r *roundTrip) timeout() time.Duration {
	if !r.measured {
		return firstTimeout
	}
	return max(r.smooth+max(4*r.variation, updateInterval), minTimeout)
}

// receiveWindow puts segments in order. It holds nothing while they arrive that way.
type receiveWindow struct {
	next    uint32             // the number of the first that has not arrived
	early   map[uint32]segment // those after it
	message []byte             // the fragments so far
}

// admit returns the segments that a push lets through, in order, and reports whether to acknowledge it.
// It appends them to ready, and they may share the push's bytes.
func (w *receiveWindow) admit(push segment, ready []segment) (_ []segment, acknowledge bool) {
	switch ahead := int32(push.number - w.next); {
	case ahead >= window:
		return ready, false
	case ahead < 0: // our acknowledgement was lost or late
		return ready, true
	case ahead > 0:
		if w.early == nil {
			w.early = map[uint32]segment{}
		}
		push.data = bytes.Clone(push.data)
		w.early[push.number] = push
		return ready, true
	}
	for found := true; found; push, found = w.early[w.next] {
		ready = append(ready, push)
		delete(w.early, w.next)
		w.next++
	}
	if len(w.early) == 0 {
		w.early = nil
	}
	return ready, true
}

// assemble takes the next segment, and returns its message so far and whether that is whole.
func (w *receiveWindow) assemble(s segment) (message []byte, whole bool) {
	whole = s.fragment == 0
	if whole && len(w.message) == 0 {
		return s.data, true
	}
	w.message = append(w.message, s.data...)
	message = w.message
	if whole {
		w.message = nil
	}
	return message, whole
}
