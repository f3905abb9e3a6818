// Package tally holds a server's counters, and lets package admin read them with no public API on the server.
package tally

import (
	"slices"
	"sync/atomic"
	"time"

	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/limit"
	"github.com/gasmirror/gasmirror/internal/logs/logfile"
)

// TickBounds are the upper ends of the tick time's buckets. A further bucket takes the rest.
var TickBounds = [...]time.Duration{
	25 * time.Microsecond, 50 * time.Microsecond, 100 * time.Microsecond, 250 * time.Microsecond, 500 * time.Microsecond,
	time.Millisecond, 2500 * time.Microsecond, 5 * time.Millisecond, 10 * time.Millisecond, 25 * time.Millisecond,
	50 * time.Millisecond, 100 * time.Millisecond, 250 * time.Millisecond, time.Second,
}

// Cause sorts the reasons for which a client is lost.
type Cause uint8

const (
	Protocol Cause = iota // what it sent makes no sense
	Refused               // no place for it, or it does not fit the game
	Login
	Limit
	Slow // it stopped reading
	Lost // its transport failed or timed out
	Kicked
	Replaced
	Causes
)

var causeNames = [Causes]string{
	Protocol: "protocol", Refused: "refused", Login: "login", Limit: "limit",
	Slow: "slow", Lost: "lost", Kicked: "kicked", Replaced: "replaced",
}

// Counters only ever grow. Any goroutine may use them.
type Counters struct {
	Opened, Closed atomic.Uint64 // connections
	Received, Sent atomic.Uint64 // bytes
	Drops          [Causes]atomic.Uint64
	Limits         [limit.Kinds]atomic.Uint64 // how often a client went past each

	Ticks                   [len(TickBounds) + 1]atomic.Uint64 // by bucket, not cumulative
	TickTime                atomic.Int64                       // nanoseconds
	LateTicks               atomic.Uint64
	Verdicts                [core.LastReason + 1]atomic.Uint64
	RoomsEnded, RoomsFailed atomic.Uint64

	// Logs counts for itself. It is nil if there are none.
	Logs *logfile.Folder
}

// CountTick counts one tick of one room, with its verdicts.
func (c *Counters) CountTick(took time.Duration, late bool, events []gas.Event) {
	bucket, _ := slices.BinarySearch(TickBounds[:], took)
	c.Ticks[bucket].Add(1)
	c.TickTime.Add(int64(took))
	if late {
		c.LateTicks.Add(1)
	}
	for i := range events {
		if ev := &events[i]; ev.Kind == gas.Accepted || ev.Kind == gas.Refused {
			c.Verdicts[ev.Reason].Add(1)
		}
	}
}

// DropsByName returns the drops under their labels.
func (c *Counters) DropsByName() map[string]uint64 {
	counts := map[string]uint64{}
	for cause, name := range causeNames {
		counts[name] = c.Drops[cause].Load()
	}
	return counts
}

// LimitsByName returns the limits under their labels.
func (c *Counters) LimitsByName() map[string]uint64 {
	counts := map[string]uint64{}
	for kind := limit.None + 1; kind < limit.Kinds; kind++ {
		counts[kind.String()] = c.Limits[kind].Load()
	}
	return counts
}

// VerdictsByName leaves out the reasons that seldom answer a request, until one has.
func (c *Counters) VerdictsByName() map[string]uint64 {
	counts := map[string]uint64{}
	for reason := core.OK; reason <= core.LastReason; reason++ {
		if n := c.Verdicts[reason].Load(); n > 0 || reason <= core.Declined {
			counts[gas.Reason(reason).String()] = n
		}
	}
	return counts
}

// Server is a *server.Server.
type Server interface{ counters() *Counters }

// Tap is embedded in a server, so it has no exported field or method.
type Tap struct{ held *Counters }

// NewTap returns the tap of a server with those counters.
func NewTap(c *Counters) Tap { return Tap{c} }

func (t Tap) counters() *Counters { return t.held }

// Of returns a server's counters.
func Of(s Server) *Counters { return s.counters() }
