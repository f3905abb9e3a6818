package server

import (
	"errors"
	"sync/atomic"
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
