// Package tally lets package admin read a server's counters, with no public API on it.
package tally

import "time"

// TickBounds are the upper ends of the tick time's buckets. A further bucket takes the rest.
var TickBounds = [...]time.Duration{
	25 * time.Microsecond, 50 * time.Microsecond, 100 * time.Microsecond, 250 * time.Microsecond, 500 * time.Microsecond,
	time.Millisecond, 2500 * time.Microsecond, 5 * time.Millisecond, 10 * time.Millisecond, 25 * time.Millisecond,
	50 * time.Millisecond, 100 * time.Millisecond, 250 * time.Millisecond, time.Second,
}

// Totals count from the server's start. The maps have a fixed set of keys.
type Totals struct {
	Ticks                   [len(TickBounds) + 1]uint64 // by bucket, not cumulative
	TickTime                time.Duration
	LateTicks               uint64
	Received, Sent          uint64 // bytes
	Connections             uint64
	Verdicts, Drops, Limits map[string]uint64
	LogGaps, LogLostTicks   uint64
	RoomsFailed, RoomsEnded uint64
}

// Server is a *server.Server.
type Server interface{ totals() Totals }

// Tap is embedded in a server, so it has no exported field or method.
type Tap struct{ read func() Totals }

// NewTap takes a function that any goroutine may call.
func NewTap(read func() Totals) Tap { return Tap{read} }

func (t *Tap) totals() Totals { return t.read() }

// Read sums a server's counters.
func Read(s Server) Totals { return s.totals() }
