package main

import (
	"encoding/binary"
	"math/bits"

	"github.com/google/uuid"

	"github.com/gasmirror/gasmirror/gas"
)

// call is Call in Replay.cs.
type call int64

const (
	callRun call = iota
	callNew
	callReceive
	callFlush
	callRequestAudit
	callSetEnabled
	callSetSeen
	callUpdate
	callAppendEvents
	callActivate
	callStop
	callMove
	callPlace
	callSuspend
	callGoodbye
	callAbandon
	callSetNow
	callWalk
	callWalkTo
	callHalt
	callShown
	callFlushUnreliable
	callRelease
	callCancel
)

// trace is one run's record, in signed varints. Each call has its kind, its
// client, its arguments, its results, and bits that say which dumps follow.
type trace struct {
	bytes   []byte
	clients int64
	// close dumps after every call, and explain also writes dumps out in full.
	close, explain bool

	hashing bool
	hash    uint64
}

func newTrace(r *run, explain bool) *trace {
	t := &trace{bytes: make([]byte, 0, 1<<18), close: r.close || explain, explain: explain}
	t.put(int64(callRun))
	t.raw([]byte(r.name))
	t.raw([]byte(r.again))
	t.put(bit(explain))
	return t
}

// put writes numbers, or within a dump adds them to its hash.
func (t *trace) put(values ...int64) {
	if !t.hashing {
		for _, v := range values {
			t.bytes = binary.AppendVarint(t.bytes, v)
		}
		return
	}
	hash := t.hash
	for _, v := range values {
		// Each step is one to one, so a single wrong field always shows.
		hash = bits.RotateLeft64(hash^uint64(v), 27) * 0x9e3779b97f4a7c15
	}
	t.hash = hash
}

func (t *trace) dump(write func()) {
	t.hashing, t.hash = !t.explain, 1
	write()
	if t.hashing {
		t.hashing = false
		t.put(int64(t.hash))
	}
}

func (t *trace) raw(b []byte) {
	t.put(int64(len(b)))
	t.bytes = append(t.bytes, b...)
}

func (t *trace) text(s string) {
	if !t.hashing {
		t.raw([]byte(s))
		return
	}
	for _, r := range s {
		t.put(int64(r))
	}
	t.put(0)
}

func (t *trace) vec(v gas.Vec) { t.put(int64(v.X), int64(v.Y), int64(v.Z)) }

func (t *trace) guid(id uuid.UUID) {
	t.put(int64(binary.BigEndian.Uint64(id[:])), int64(binary.BigEndian.Uint64(id[8:])))
}

func bit(b bool) int64 {
	if b {
		return 1
	}
	return 0
}
