package client

import (
	"time"

	"github.com/gasmirror/gasmirror/mirrorproto"
)

const baselineInterval = time.Second

// hybridSync is what an object keeps for its hybrid transforms, in both directions.
type hybridSync struct {
	receivedTick uint8
	receivedAt   float64 // the stamp of the last delta

	sentTick     uint8
	nextBaseline time.Duration
	// The components that have moved in this frame, and since the last baseline.
	moved, dirty uint64
}

// takeHybrid follows Mirror: a delta counts only on top of the last baseline, and in order.
func (o *Object) takeHybrid(m *mirrorproto.UnreliableBaseline, isBaseline bool) error {
	h, sentAt := &o.hybrid, o.client.batchTime
	switch {
	case isBaseline:
		h.receivedTick = m.BaselineTick
	case m.BaselineTick != h.receivedTick || sentAt <= h.receivedAt:
		return nil
	default:
		h.receivedAt = sentAt
	}
	return o.takeState(m.State, isBaseline)
}

// sendHybrid sends a delta of what has moved, or once a second a baseline of what has changed.
func (o *Object) sendHybrid(now time.Duration) error {
	h, netID := &o.hybrid, uint32(o.id)
	moved := h.moved
	h.moved, h.dirty = 0, h.dirty|moved
	switch {
	case h.dirty != 0 && now >= h.nextBaseline:
		state := o.writeHybrid(h.dirty, true)
		h.dirty, h.nextBaseline = 0, now+baselineInterval
		h.sentTick++
		return mirrorproto.Post(o.client.out, mirrorproto.Reliable, mirrorproto.UnreliableBaseline{BaselineTick: h.sentTick, NetID: netID, State: state})
	case moved != 0:
		state := o.writeHybrid(moved, false)
		return mirrorproto.Post(o.client.out, mirrorproto.Unreliable, mirrorproto.UnreliableDelta{BaselineTick: h.sentTick, NetID: netID, State: state})
	}
	return nil
}

func (o *Object) writeHybrid(mask uint64, initial bool) []byte {
	w := o.client.writer()
	mirrorproto.WriteState(w, mask, func(index int) {
		t := o.components[index].(*networkTransform)
		t.sent.Write(w, *t.pose, initial)
	})
	return w.Bytes()
}
