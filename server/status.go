package server

import (
	"time"

	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/logs/watch"
	"github.com/gasmirror/gasmirror/server/internal/tally"
)

// stallLimit is how long a room may go without a tick before it counts as stuck.
const stallLimit = 10 * time.Second

// Status is how a server stands at one moment.
type Status struct {
	Rooms, MaxRooms int
	// Seats is how many players a new room takes.
	Seats int
	// Players includes those who may still resume.
	Players int
	// Connections includes the clients that have no player yet.
	Connections int
	Draining    bool
	// Stalled names the rooms that have not finished a tick for 10 seconds, as when a hook blocks.
	Stalled []string
}

// Status waits for no room.
func (s *Server) Status() Status {
	rooms, now := s.Rooms(), s.now()
	status := Status{Rooms: len(rooms), MaxRooms: s.config.Limits.Rooms, Seats: s.Game().Seats, Draining: s.draining.Load()}
	for _, r := range rooms {
		status.Players += watch.Players(r)
		if now-time.Duration(r.tickedAt.Load()) > stallLimit {
			status.Stalled = append(status.Stalled, r.name)
		}
	}
	for i := range s.counters.shards {
		c := &s.counters.shards[i]
		closed := c.closed.Load() // first, so that the difference is never negative
		status.Connections += int(c.opened.Load() - closed)
	}
	return status
}

// tap is embedded under this name, so that it is not part of Server's API.
type tap = tally.Tap

func (s *Server) sumCounters() tally.Totals {
	t := tally.Totals{Verdicts: map[string]uint64{}, Drops: map[string]uint64{}, Limits: s.limiter.counts()}
	for i := range s.counters.shards {
		c := &s.counters.shards[i]
		for bucket := range c.ticks {
			t.Ticks[bucket] += c.ticks[bucket].Load()
		}
		t.TickTime += time.Duration(c.tickTime.Load())
		t.LateTicks += c.lateTicks.Load()
		t.Received += c.received.Load()
		t.Sent += c.sent.Load()
		t.Connections += c.opened.Load()
		t.RoomsEnded += c.roomsEnded.Load()
		t.RoomsFailed += c.roomsFailed.Load()
		for kind, name := range dropNames {
			t.Drops[name] += c.drops[kind].Load()
		}
		for reason := core.OK; reason <= core.LastReason; reason++ {
			if n := c.verdicts[reason].Load(); n > 0 || reason <= core.Declined { // the rest seldom answer a request
				t.Verdicts[gas.Reason(reason).String()] += n
			}
		}
	}
	if s.logs != nil {
		stats := s.logs.Stats()
		t.LogGaps, t.LogLostTicks = uint64(stats.Gaps), uint64(stats.LostTicks)
	}
	return t
}
