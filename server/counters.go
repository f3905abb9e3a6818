package server

import (
	"errors"
	"slices"
	"sync/atomic"
	"time"

	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/server/internal/tally"
)

// counterShards spreads the counting, so that processors seldom write to the same memory.
type counterShards struct {
	shards [16]counters
	last   atomic.Uint32
}

func (c *counterShards) next() *counters { return &c.shards[c.last.Add(1)%uint32(len(c.shards))] }

// counters only ever grow. Each room and each connection adds to one shard.
type counters struct {
	opened, closed atomic.Uint64 // connections
	received, sent atomic.Uint64 // bytes
	drops          [dropKinds]atomic.Uint64

	ticks                   [len(tally.TickBounds) + 1]atomic.Uint64
	tickTime                atomic.Int64
	lateTicks               atomic.Uint64
	verdicts                [core.LastReason + 1]atomic.Uint64
	roomsEnded, roomsFailed atomic.Uint64
}

// countTick follows a tick that began at start, which was behind its time by that much.
func (r *Room) countTick(start, behind time.Duration) {
	c, end := r.counters, r.server.now()
	r.tickedAt.Store(int64(end))
	bucket, _ := slices.BinarySearch(tally.TickBounds[:], end-start)
	c.ticks[bucket].Add(1)
	c.tickTime.Add(int64(end - start))
	if behind >= r.rules().Duration(1) {
		c.lateTicks.Add(1)
	}
	if r.sent > 0 {
		c.sent.Add(uint64(r.sent))
		r.sent = 0
	}
	for i := range r.events {
		if ev := &r.events[i]; ev.Kind == gas.Accepted || ev.Kind == gas.Refused {
			c.verdicts[ev.Reason].Add(1)
		}
	}
}

func (c *counters) countEnd(why error) {
	if c.roomsEnded.Add(1); errors.Is(why, errFailed) {
		c.roomsFailed.Add(1)
	}
}

// dropKind sorts the reasons for which a client is lost, for the metrics.
type dropKind uint8

const (
	droppedProtocol dropKind = iota // what it sent makes no sense
	droppedRefused                  // no place for it, or it does not fit the game
	droppedLogin
	droppedLimit
	droppedSlow // it stopped reading
	droppedLost // its transport failed or timed out
	droppedKicked
	droppedReplaced
	dropKinds
)

var dropNames = [dropKinds]string{
	droppedProtocol: "protocol", droppedRefused: "refused", droppedLogin: "login", droppedLimit: "limit",
	droppedSlow: "slow", droppedLost: "lost", droppedKicked: "kicked", droppedReplaced: "replaced",
}

type dropError struct {
	error
	kind dropKind
}

func (e dropError) Unwrap() error { return e.error }

// because gives err a kind, unless it is nil or has one. Its text stays the same.
func because(kind dropKind, err error) error {
	if _, ok := errors.AsType[dropError](err); ok || err == nil {
		return err
	}
	return dropError{error: err, kind: kind}
}

func (c *counters) countDrop(why error) {
	e, _ := errors.AsType[dropError](why)
	c.drops[e.kind].Add(1)
}
